// A slot is one unit under one arm. It has room for `repeats` runs.
import type { Design } from "../design/model.js";
import type { LoggedRuns } from "./context.js";

export type Placement = Pick<LoggedRuns, "table" | "armOf" | "units">;

/** The numbers from 0 up to, but not including, `end`. */
export function upTo(end: number): number[] {
  // oxlint-disable-next-line unicorn/no-new-array -- growing it, or Array.from, is several times slower at a million
  const numbers = new Array<number>(end);
  for (let number = 0; number < end; number++) numbers[number] = number;
  return numbers;
}

export function slotOf({ arms }: Design, { armOf, units }: Placement, row: number): number {
  return units.ofRow[row]! * arms.length + armOf[row]!;
}

/**
 * A number for each run that its slot and repeat tell from all others. Null if the repeats do not tell runs apart,
 * as when several files each count their own from 1, or a retry takes a new number.
 */
export function runKeys(
  design: Design,
  log: Placement,
  rows: number[],
  repeats: number,
): Float64Array | null {
  const numbers = new Map<unknown, number>();
  const keys = new Float64Array(log.table.size);
  const slots = log.units.ids.length * design.arms.length;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const repeat = log.table.value("repeat", row);
    if (repeat === null) return null;
    const number = numbers.get(repeat) ?? numbers.set(repeat, numbers.size).size - 1;
    keys[row] = number * slots + slotOf(design, log, row);
  }
  const isOneCount = log.table.files.length === 1 && numbers.size < repeats;
  return numbers.size === repeats || isOneCount ? keys : null;
}

export function unitsAmong({ units }: Pick<Placement, "units">, rows: number[]): number {
  if (units.isRowEach) return rows.length;
  const seen = new Uint8Array(units.ids.length);
  let found = 0;
  for (const row of rows) {
    const unit = units.ofRow[row]!;
    if (unit >= 0 && !seen[unit]) found += seen[unit] = 1;
  }
  return found;
}
