// What becomes of each run that is due: excluded, lost or measured.
import { InputError } from "../common/errors.js";
import { code } from "../common/words.js";
import { valueOfLost } from "../design/missing.js";
import type { Design, Estimand } from "../design/model.js";
import { metricValues } from "../logs/metric.js";
import { replayReader } from "../logs/run-flags.js";
import type { RunTable } from "../logs/run-table.js";
import { logName } from "../logs/unknown-column.js";
import { type LoggedRuns, type MetricRuns, type Withheld, isPlaced } from "./context.js";
import type { Placement } from "./slots.js";
import { anyOf } from "./table-views.js";
import { areAllPlaced } from "./placed-rows.js";
import { freeRuns } from "./free-runs.js";

type Sorted = Pick<LoggedRuns, "excluded" | "analysed" | "withheld">;

export function sortedOut(
  { analysis }: Design,
  runs: Placement & Pick<LoggedRuns, "rows" | "absent">,
  isFiltered: ((row: number) => boolean) | null,
): Sorted {
  const { table, rows, absent } = runs;
  const [excluded, analysed] = [new Uint8Array(table.size), new Uint8Array(table.size)];
  const withheld = new Map<number, Withheld>();
  const maySetApart = analysis.exclude.length > 0 || isFiltered !== null || table.has("cached");
  if (!maySetApart && rows.length === table.size && areAllPlaced(runs))
    return { excluded, analysed: analysed.fill(1), withheld };
  const isExcluded = anyOf(table, analysis.exclude);
  const isCached = replayReader(table);
  for (const row of rows) {
    if (!isPlaced(runs, row)) continue;
    (isExcluded(row) ? excluded : analysed)[row] = 1;
    if (excluded[row]) continue;
    if (isCached(row)) withheld.set(row, "cached");
    else if (isFiltered?.(row)) withheld.set(row, "filtered");
  }
  // Only what is known of its unit can exclude a run that is not there.
  const filters = analysis.exclude.map((filter) => ({
    columns: filter.columns,
    holds: anyOf(table, [filter]),
  }));
  for (const row of absent) {
    const isKnown = (column: string): boolean => table.value(column, row) !== null;
    (filters.some(({ columns, holds }) => columns.every(isKnown) && holds(row)) ? excluded : analysed)[row] =
      1;
    if (analysed[row]) withheld.set(row, "absent");
  }
  return { excluded, analysed, withheld };
}

/** Rows that are not analysed are NaN, so a crashed run's zero cannot stop a log scale. */
export function metricRuns(
  design: Design,
  { table, armOf, analysed, withheld }: Sorted & Placement,
  estimand: Estimand,
): MetricRuns {
  const isRead = withheld.size === 0 ? analysed : analysed.slice();
  for (const row of withheld.keys()) isRead[row] = 0;
  const values = valuesOf(table, estimand, isRead);
  const free = freeRuns(design, estimand, values, armOf);
  for (const row of free) values[row] = NaN;
  const lost = values.includes(NaN) ? withoutValue(values, analysed) : [];
  if (lost.length > withheld.size && values.every(Number.isNaN))
    throw new InputError(`${logName(table)}: no run has a value for ${code(estimand.metric)}`);

  const given = valueOfLost(estimand);
  // A replay is no failure of its arm: were a cached control counted as failing, any treatment would beat it.
  if (given !== null)
    for (const row of lost)
      if (withheld.get(row) !== "cached") values[row] = estimand.scale === "log" ? Math.log(given) : given;
  return { values, lost, free };
}

/** The metric in rows that are not analysed, and NaN elsewhere. Their cells may be senseless, and then show nothing. */
export function valuesAt(table: RunTable, estimand: Estimand, rows: number[]): Float64Array {
  const isRead = new Uint8Array(table.size);
  for (const row of rows) isRead[row] = 1;
  try {
    return valuesOf(table, estimand, isRead);
  } catch (error) {
    if (error instanceof InputError) return new Float64Array(table.size).fill(NaN);
    throw error;
  }
}

function withoutValue(values: Float64Array, analysed: Uint8Array): number[] {
  const rows: number[] = [];
  for (let row = 0; row < values.length; row++)
    if (Number.isNaN(values[row]) && analysed[row]) rows.push(row);
  return rows;
}

function valuesOf(table: RunTable, estimand: Estimand, isRead: Uint8Array): Float64Array {
  if (!isRead.includes(0)) return metricValues(table, estimand);
  const masked = (values: Float64Array): Float64Array => {
    for (let row = 0; row < values.length; row++) if (!isRead[row]) values[row] = NaN;
    return values;
  };
  const view: RunTable = {
    ...table,
    numbers: (column) => masked(table.numbers(column)),
    value: (column, row) => (isRead[row] ? table.value(column, row) : null),
  };
  return masked(metricValues(view, estimand));
}
