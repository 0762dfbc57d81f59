// The order in which a log's units came, by the time of each one's first run.
import { runTimes } from "../logs/run-times.js";
import { seededRandom, shuffle } from "../stats/random.js";
import { momentIn } from "./days.js";
import type { Placement } from "./slots.js";
import { areFewStrays } from "./traffic-slips.js";

/** The first `count` units, as a 1 for each, and how many of the rest came at the same time as the last of them. */
export type FirstUnits = (count: number) => { isIn: Uint8Array; leftInTie: number };

/** Null unless all but a few runs have a date that can be read only one way. Those few come last. */
export function firstUnitsOf({ table, units }: Placement, rows: number[], seed: number): FirstUnits | null {
  const times = runTimes(table);
  if (times === null) return null;
  const arrivals = new Float64Array(units.ids.length).fill(Infinity);
  let undated = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    // The latest reading rounds up to the second, minute or day, which would tie runs and even reorder them.
    const time = momentIn(times.earliest[row]!, times.latest[row]!);
    if (time === null && !areFewStrays(++undated, units.ids.length)) return null;
    arrivals[units.ofRow[row]!] = Math.min(time ?? Number.MAX_VALUE, arrivals[units.ofRow[row]!]!);
  }
  const sorted = isRising(arrivals) ? arrivals : arrivals.toSorted();
  return (count) => {
    const cutoff = sorted[count - 1]!;
    const isIn = new Uint8Array(arrivals.length);
    const tied: number[] = [];
    let room = count;
    for (let unit = 0; unit < arrivals.length; unit++) {
      if (arrivals[unit] === cutoff) tied.push(unit);
      room -= isIn[unit] = Number(arrivals[unit]! < cutoff);
    }
    // A log may be sorted by arm or by outcome, so its order must not settle a tie.
    tied.sort((first, second) => (units.ids.get(first)! < units.ids.get(second)! ? -1 : 1));
    for (const unit of shuffle(tied, seededRandom(seed, "arrival")).slice(0, room)) isIn[unit] = 1;
    return { isIn, leftInTie: tied.length - room };
  };
}

function isRising(values: Float64Array): boolean {
  for (let index = 1; index < values.length; index++) if (values[index]! < values[index - 1]!) return false;
  return true;
}
