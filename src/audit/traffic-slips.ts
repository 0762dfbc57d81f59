// The slips that any large log of live traffic has. A few cost no verdict; more are left for the audit to report.
import { metricColumns } from "../design/measured.js";
import type { Design } from "../design/model.js";
import { type Slips, isPlaced } from "./context.js";
import type { Placement } from "./slots.js";

/** Times the root of the units. So few, whatever their values, move a rate's z by about a tenth. */
const MOST_STRAYS = 0.05;

const NO_SLIPS: Slips = { copies: [], strays: [] };

/** Only where each unit has one row. */
export function maySlip(design: Design): boolean {
  const isTraffic = design.units === null && design.assignment.level === "inner";
  const hasOneRow = design.repeats === 1 && !design.repeatsVary && design.armRepeats === null;
  return isTraffic && hasOneRow;
}

export function areFewStrays(strays: number, units: number): boolean {
  return strays <= MOST_STRAYS * Math.sqrt(units);
}

export function slipsIn(design: Design, log: Placement, rows: number[]): Slips {
  if (!maySlip(design)) return NO_SLIPS;
  const { table, units, armOf } = log;
  if (rows.length <= units.ids.length && !armOf.includes(-1)) return NO_SLIPS;
  const columns = ["started_at", ...design.estimands.flatMap(metricColumns)];
  const isCopy = (row: number, first: number): boolean =>
    table.value("started_at", row) !== null &&
    columns.every((column) => table.value(column, first) === table.value(column, row));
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
