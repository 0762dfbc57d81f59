// The slips that any large log has. A few cost no verdict; more are left for the audit to report.
import { metricColumns } from "../design/measured.js";
import type { Design } from "../design/model.js";
import { type Slips, isPlaced } from "./context.js";
import { type Placement, slotOf } from "./slots.js";
import { groupBy } from "../common/group-by.js";
import { sum } from "../stats/sum.js";
import { repeatsByArm } from "../design/repeats.js";

/** Times the root of the units. So few, whatever their values, move a rate's z by about a tenth. */
const HARMLESS = 0.05;
/** Up to this share, rows may be left out and counted against the verdict. More are a fault of the logging. */
const MOST_STRAYS = 0.005;

type Found = Omit<Slips, "undated">;
const NO_SLIPS: Found = { copies: [], strays: [] };

/** Only where each unit has one row. */
export function maySlip(design: Design): boolean {
  return design.assignment.level === "inner" && hasOneRowEach(design);
}

function hasOneRowEach({ units, assignment, repeats, repeatsVary, armRepeats }: Design): boolean {
  return units === null && assignment.level !== "run" && repeats === 1 && !repeatsVary && armRepeats === null;
}

export function areHarmless(strays: number, units: number): boolean {
  return strays <= HARMLESS * Math.sqrt(units);
}

export function areFewStrays(strays: number, units: number): boolean {
  return areHarmless(strays, units) || strays <= MOST_STRAYS * units;
}

export function slipsIn(design: Design, log: Placement, rows: number[]): Found {
  if (!hasOneRowEach(design)) return { copies: copiedRuns(design, log, rows), strays: [] };
  const { table, units, armOf } = log;
  if (rows.length <= units.ids.length && !armOf.includes(-1)) return NO_SLIPS;
  const isCopy = copyTest(design, log);
  const firsts = new Int32Array(units.ids.length).fill(-1);
  const copies: number[] = [];
  const strayUnits = new Set<number>();
  let nameless = 0;
  for (const row of rows) {
    const unit = units.ofRow[row]!;
    if (unit === -1) nameless++;
    else if (table.arm.codes[row] === -1) strayUnits.add(unit);
    if (!isPlaced(log, row)) continue;
    const first = firsts[unit]!;
    if (first === -1) firsts[unit] = row;
    else if (armOf[first] === armOf[row] && isCopy(row, first)) copies.push(row);
    else strayUnits.add(unit);
  }
  const strays = strayUnits.size + nameless;
  if (strays === 0 || !areFewStrays(strays, units.ids.length)) return { copies, strays: [] };
  const isStray = (row: number): boolean => units.ofRow[row] === -1 || strayUnits.has(units.ofRow[row]!);
  return { copies: copies.filter((row) => !isStray(row)), strays: rows.filter(isStray) };
}

function copyTest(design: Design, { table }: Placement): (row: number, first: number) => boolean {
  const columns = ["started_at", ...design.estimands.flatMap(metricColumns)];
  return (row, first) =>
    table.value("started_at", row) !== null &&
    columns.every((column) => table.value(column, first) === table.value(column, row));
}

/** Where a unit has several runs: rows beyond its due that say again what an earlier one did. */
function copiedRuns(design: Design, log: Placement, rows: number[]): number[] {
  const { table, units, armOf } = log;
  if (design.repeatsVary || !table.has("started_at")) return [];
  const repeats = repeatsByArm(design);
  const each = design.assignment.level === "run" ? sum(repeats) : Math.min(...repeats);
  if (rows.length <= each * units.ids.length) return [];
  const isCopy = copyTest(design, log);
  const slots = groupBy(
    rows.filter((row) => isPlaced(log, row)),
    (row) => slotOf(design, log, row),
  );
  return [...slots.values()].flatMap((own) => {
    const due = repeats[armOf[own[0]]!]!;
    if (own.length <= due) return [];
    // Where one run is due, the reader numbers a second row as its repeat.
    const runs = groupBy(own, (row) => (due > 1 ? table.value("repeat", row) : 1));
    const copies = [...runs.values()].flatMap(([first, ...rest]) => rest.filter((row) => isCopy(row, first)));
    // More than the surplus are real repeats, from files that each count theirs from 1.
    return copies.length <= own.length - due ? copies : [];
  });
}
