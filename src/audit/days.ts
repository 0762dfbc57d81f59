// An experiment that runs for a number of days. Each is 24 hours, counted from the log's first run.
import type { Json } from "../common/json.js";
import { earliestTime, latestTime } from "../logs/latest-time.js";
import type { RunTable } from "../logs/run-table.js";
import type { LookReached } from "./context.js";
import { runTimes } from "../logs/run-times.js";
import { areFewStrays } from "./traffic-slips.js";

export const DAY = 864e5;

/** Null if the time is not known to within a day and a time zone, as with 01/02/2027. */
export function momentOf(logged: Json): number | null {
  const [earliest, latest] = [earliestTime(logged), latestTime(logged)];
  return momentIn(earliest ?? NaN, latest ?? NaN);
}

export function momentIn(earliest: number, latest: number): number | null {
  return latest - earliest < 6 * DAY ? earliest : null;
}

/** The rows that have no time, and are not among those that were kept. */
export function undatedAmong(table: RunTable, rows: number[], kept: number[]): number[] {
  const times = runTimes(table);
  if (!times?.earliest.includes(NaN)) return [];
  const undated = new Set(rows.filter((row) => Number.isNaN(times.earliest[row])));
  for (const row of kept) undated.delete(row);
  return [...undated];
}

/** Counted from 1. */
export function dayOf(moment: number, first: number): number {
  return 1 + Math.floor((moment - first) / DAY);
}

/** The rows of the first `days`, and the day that the log has reached. Null unless all but a few runs are dated; those few are left out. */
export function withinDays(
  table: RunTable,
  rows: number[],
  days: number,
): { rows: number[]; day: number } | null {
  const times = runTimes(table);
  if (times === null || rows.length === 0) return null;
  const moments = new Float64Array(table.size);
  let [first, last] = [Infinity, -Infinity];
  let undated = 0;
  for (const row of rows) {
    const moment = momentIn(times.earliest[row]!, times.latest[row]!);
    moments[row] = moment ?? Infinity;
    if (moment === null) {
      if (areFewStrays(++undated, rows.length)) continue;
      return null;
    }
    first = Math.min(first, moment);
    last = Math.max(last, moment);
  }
  return { rows: rows.filter((row) => dayOf(moments[row]!, first) <= days), day: dayOf(last, first) };
}

/** Whatever came by the last day is all that is due. Before it, so is what the days left would bring at the same rate. */
export function dueByDays(
  units: number,
  day: number,
  days: number,
): Pick<LookReached, "look" | "units" | "missed" | "day"> {
  return { look: 1, units: day >= days ? units : Math.ceil((units * days) / day), missed: null, day };
}
