// Runs that were stopped at a limit, and what the log says of how long they had run by then.
import type { Json } from "../common/json.js";
import { isSpent } from "./attempts.js";
import type { RunTable } from "./run-table.js";
import { wordsOf } from "./table/name-hints.js";
import { writtenDuration } from "./text/duration.js";
import { metricColumns } from "../design/measured.js";
import { lowerIsBetter } from "../design/missing.js";
import type { Estimand } from "../design/model.js";

const TIME = /^(?:seconds|secs?|ms|minutes|latency|duration|elapsed|runtime|time)$/;
const TIME_LIMIT = /(?:^|_)(?:timeout|time_limit|deadline|max_(?:time|seconds|duration))(?:_[a-z]+)?$/;
const PER_SECOND = new Map([
  ["ms", 1000],
  ["minutes", 1 / 60],
  ["min", 1 / 60],
]);
const DURATION = /(?:\d+(?:\.\d+)? ?(?:ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|[hms])(?![a-z]))+/gi;
const MOST_READ = 500;

/** The usual names for how long a run took or might take, which are worth keeping beside a metric. */
export const TIMING_COLUMNS = [
  "seconds",
  ...["duration", "elapsed", "latency", "runtime", "wall_time", "timeout", "time_limit"].flatMap((name) =>
    ["", "_s", "_sec", "_seconds", "_ms"].map((unit) => name + unit),
  ),
];

export function isTime(column: string): boolean {
  return isSpent(column) && wordsOf(column).some((word) => TIME.test(word));
}

/** How many of a column's units make a second. A name that gives no unit is taken for seconds. */
export function perSecond(column: string): number {
  return PER_SECOND.get(wordsOf(column).find((word) => PER_SECOND.has(word)) ?? "") ?? 1;
}

export function isTimeLimit(name: string): boolean {
  return TIME_LIMIT.test(wordsOf(name).join("_"));
}

/** The seconds in a column or setting such as `timeout_ms: 600000` or `timeout: 10m`; 0 if it has none. */
export function secondsIn(name: string, value: Json): number {
  if (typeof value === "number") return value / perSecond(name);
  if (typeof value !== "string") return 0;
  const durations = value.slice(0, MOST_READ).match(DURATION) ?? [];
  // Beside a limit, `10m` cannot be millions.
  return Math.max(0, ...durations.map((text) => writtenDuration(text.replace(/m$/i, "min"))?.["."] || 0));
}

/** The seconds for which a run that was cut off is known to have run; 0 if its row does not say. */
export function cutOffTimeReader(table: RunTable, texts: string[]): (row: number) => number {
  const amounts = table.columns.filter((column) => isTime(column) || isTimeLimit(column));
  return (row) =>
    Math.max(
      0,
      ...amounts.map((column) => secondsIn(column, table.value(column, row))),
      ...texts
        .map((column) => table.value(column, row))
        .map((cell) => (typeof cell === "string" ? secondsIn("", cell) : 0)),
    );
}

/** Whether it is a mean of what runs spend, and less is better. A quantile heeds only which side of it a run falls on. */
export function mayBeCensored(estimand: Estimand): boolean {
  const { type, quantile, metric } = estimand;
  return (
    type === "number" &&
    quantile === null &&
    lowerIsBetter(estimand) &&
    [metric, ...metricColumns({ ...estimand, per: null })].some(isSpent)
  );
}
