// What many rules ask of the rows, worked out once. At a million rows, each further pass costs a fiftieth of the whole.
import { sortedInto } from "../common/group-by.js";
import { type LoggedRuns, type PlacedRuns, dueRows, isPlaced } from "./context.js";

type Runs = Pick<LoggedRuns, "rows" | "armOf" | "units">;
type PlannedRuns = Runs & Pick<PlacedRuns, "design">;

const sorted = new WeakMap<number[], { armOf: Int32Array; byArm: Int32Array[] }>();

/** By arm, the logged rows that are runs of one of the design's units. They are shared, so never change them. */
export function placedByArm(runs: PlannedRuns): Int32Array[] {
  const { design, rows, armOf } = runs;

  const known = sorted.get(rows);
  if (known?.armOf === armOf) return known.byArm;
  const groupOf = areAllPlaced(runs) ? armOf : armOf.map((arm, row) => (isPlaced(runs, row) ? arm : -1));
  const byArm = sortedInto(design.arms.length, rows.length === armOf.length ? null : rows, groupOf);
  sorted.set(rows, { armOf, byArm });
  return byArm;
}

/** The same with the runs that are absent. */
export function dueRowsByArm(runs: PlannedRuns & Pick<LoggedRuns, "absent">): Int32Array[] {
  return placedByArm({ ...runs, rows: dueRows(runs) });
}

export function areAllPlaced(runs: Runs): boolean {
  const { rows, armOf, units } = runs;
  const hasNoStray = units.known === units.ids.length && isFull(armOf) && isFull(units.ofRow);
  return hasNoStray || rows.every((row) => isPlaced(runs, row));
}

const full = new WeakSet<Int32Array>();

function isFull(codes: Int32Array): boolean {
  return full.has(codes) || (!codes.includes(-1) && Boolean(full.add(codes)));
}

/** Whether every row of the log counts, as a unit of its own. What holds by row then holds by unit. */
export function areUnits(runs: PlannedRuns): boolean {
  const { design, units, rows, armOf } = runs;
  return (
    design.assignment.level !== "outer" &&
    units.isRowEach === true &&
    rows.length === armOf.length &&
    areAllPlaced(runs)
  );
}

/** The rows that are not marked with a 1. */
export function unmarked(rows: Int32Array, marks: Uint8Array): Int32Array {
  return marks.includes(1) ? rows.filter((row) => marks[row] === 0) : rows;
}
