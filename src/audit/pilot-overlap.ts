// How far a log's runs are the pilot's over again, and how far fresh runs would agree with it anyway.
import { groupBy } from "../common/group-by.js";
import { metricColumns } from "../design/measured.js";
import type { Design } from "../design/model.js";
import { isSpent } from "../logs/attempts.js";
import type { RunTable } from "../logs/run-table.js";
import { type PlacedRuns, isPlaced } from "./context.js";

const MOST_SPENT_COLUMNS = 4;

/** Of some pairs of runs, how many have the same values. */
class Agreement {
  pairs = 0;
  same = 0;

  add(first: string | null | undefined, second: string | null | undefined): boolean {
    if (!first || !second) return false;
    this.pairs++;
    this.same += Number(first === second);
    return first === second;
  }

  get share(): number {
    return this.pairs > 0 ? this.same / this.pairs : 1;
  }
}

export interface Overlap {
  arm: number;
  /** The arm's runs in the results, and those that equal their counterpart. */
  runs: number;
  repeated: number[];
  /** Each run against the pilot's of the same unit and repeat, and against another repeat. */
  counterparts: Agreement;
  repeats: Agreement;
  /** The chance that runs of two different units have the same values. */
  strangers: number;
}

/** What a run gave and what it spent. A fresh run may score as the pilot's did, but seldom takes just as long. */
export function tellingColumns({ estimands }: Design, pilotColumns: readonly string[]): string[] {
  return [
    ...new Set([
      ...estimands.flatMap(metricColumns),
      ...pilotColumns.filter(isSpent).slice(0, MOST_SPENT_COLUMNS),
    ]),
  ];
}

export function sharedColumns(pilot: RunTable, { design, table }: PlacedRuns): string[] {
  return tellingColumns(design, pilot.columns).filter((column) => pilot.has(column) && table.has(column));
}

/** Each arm against the pilot's arm of its name, and against any that the design does not have. */
export function overlapsWith(pilot: RunTable, runs: PlacedRuns): Overlap[] {
  const { design, table, rows, armOf, units } = runs;
  const columns = sharedColumns(pilot, runs);
  const inPilot = new Map(Array.from(pilot.unit.names, (id, unit) => [id, unit]));
  const pilotUnits = Int32Array.from(units.ids, (id) => inPilot.get(id) ?? -1);
  const pilotUnit = (row: number): number => pilotUnits[units.ofRow[row]!]!;
  const shared = rows.filter((row) => isPlaced(runs, row) && pilotUnit(row) >= 0);
  if (columns.length === 0 || shared.length === 0) return [];
  const names = design.arms.map(({ name }) => name);
  const earlier = [
    ...groupBy(pilot.arm.codes.keys(), (row) => pilot.arm.names[pilot.arm.codes[row]!] ?? ""),
  ].map(([name, own]) => ({ name, byUnit: groupBy(own, (row) => pilot.unit.codes[row]!) }));
  return [...groupBy(shared, (row) => armOf[row]!)].flatMap(([arm, own]) => {
    const byUnit = groupBy(own, pilotUnit);
    const size = rows.reduce((total, row) => total + Number(armOf[row] === arm), 0);
    return earlier
      .filter(({ name }) => name === names[arm] || !names.includes(name))
      .map((before) => ({
        arm,
        runs: size,
        ...compared(columns, { table, byUnit }, { table: pilot, ...before }),
      }));
  });
}

interface Side {
  table: RunTable;
  byUnit: Map<number, number[]>;
}

function compared(columns: string[], now: Side, before: Side): Omit<Overlap, "arm" | "runs"> {
  const [counterparts, repeats] = [new Agreement(), new Agreement()];
  const repeated: number[] = [];
  const unitsWith = new Map<string, number>();
  let [units, alike] = [0, 0];
  for (const [unit, rows] of now.byUnit) {
    const pilotRows = before.byUnit.get(unit);
    if (!pilotRows) continue;
    const own = inRepeatOrder(now.table, rows);
    const fresh = own.map((row) => valuesOf(now.table, columns, row));
    const old = inRepeatOrder(before.table, pilotRows).map((row) => valuesOf(before.table, columns, row));
    own.forEach((row, repeat) => {
      if (counterparts.add(fresh[repeat], old[repeat])) repeated.push(row);
      if (repeat < old.length)
        repeats.add(fresh[repeat], old.length > 1 ? old[(repeat + 1) % old.length] : fresh[repeat + 1]);
    });
    const [first] = fresh;
    if (!first) continue;
    const earlier = unitsWith.get(first) ?? 0;
    unitsWith.set(first, earlier + 1);
    alike += earlier;
    units++;
  }
  return { repeated, counterparts, repeats, strangers: units > 1 ? alike / ((units * (units - 1)) / 2) : 1 };
}

function inRepeatOrder(table: RunTable, rows: number[]): number[] {
  const repeatOf = (row: number): number => Number(table.value("repeat", row)) || 0;
  return rows.length > 1 ? rows.toSorted((first, second) => repeatOf(first) - repeatOf(second)) : rows;
}

/** To six digits, as a spreadsheet may have saved them. Null if the run has no value at all. */
export function valuesOf(table: RunTable, columns: string[], row: number): string | null {
  const cells = columns.map((column) => table.value(column, row));
  if (cells.every((cell) => cell === null)) return null;
  return JSON.stringify(
    cells.map((cell) =>
      typeof cell === "number" || typeof cell === "boolean" ? Number(cell).toPrecision(6) : cell,
    ),
  );
}
