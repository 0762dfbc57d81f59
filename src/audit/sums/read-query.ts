// The query's output, as groups of units.
import { at } from "../../common/at.js";
import { InputError } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { code, counted, listed } from "../../common/words.js";
import { divisorColumn, metricColumns } from "../../design/measured.js";
import { valueOfLost } from "../../design/missing.js";
import type { Design } from "../../design/model.js";
import { commonestTexts } from "../../logs/covariates.js";
import type { RunTable } from "../../logs/run-table.js";
import { QUERY_MARK, figureIn } from "../../logs/table/summaries.js";
import { logName } from "../../logs/unknown-column.js";
import { type Form, PowerSums, variable } from "../../stats/power-sums.js";
import { sum } from "../../stats/sum.js";
import { LABEL, LOST, type Layout, type SummedMetric, layoutOf, productName } from "./layout.js";
import { FAULTS, type GroupMetric, type RunSpread, type SummedGroup } from "./model.js";

/** The column that a query has if it read the table's errors. */
export const ERRORED = "errored_units";

export function queriedGroups(design: Design, table: RunTable): Map<number, SummedGroup> {
  const layout = layoutOf(design, (_, place) => table.has(`text${place + 1}`));
  const rows = [...table.arm.codes.keys()];
  requireWhole(table, rows, layout);
  const covariates = layout.metrics.map((metric) => covariateForms(table, rows, layout, metric));
  const groups = rows.map((row): SummedGroup => {
    const metrics = design.estimands.map((): GroupMetric | null => null);
    layout.metrics.forEach(
      (metric, place) =>
        (metrics[metric.index] = metricAt(design, table, row, metric, at(covariates, place)(row))),
    );
    return {
      units: figureIn(table, "units", row),
      runs: figureIn(table, "runs", row),
      fault: FAULTS.find((fault) => fault === table.value("fault", row)) ?? null,
      keys: new Map(layout.keys.map((key, place) => [key, labelAt(table, `key${place + 1}`, row)])),
      day: labelAt(table, "first_day", row),
      tenth: table.has("tenth") ? figureIn(table, "tenth", row) : null,
      errored: table.has(ERRORED) ? figureIn(table, ERRORED, row) : 0,
      look: table.has("look") ? figureIn(table, "look", row) : null,
      delivery: design.delivery.map((_, place) => ({
        count: figureIn(table, `delivery${place + 1}_count`, row),
        sum: figureIn(table, `delivery${place + 1}_sum`, row),
      })),
      metrics,
    };
  });
  requireReadable(design, table, layout, groups);
  return new Map(groups.entries());
}

function labelAt(table: RunTable, column: string, row: number): string | null {
  const cell = table.value(column, row);
  return typeof cell === "string" && cell.startsWith(LABEL) ? cell.slice(LABEL.length) : null;
}

/** Rows that were dropped, or two runs of the query in one file, would pass for other results. */
function requireWhole(table: RunTable, rows: number[], { mark }: Layout): void {
  if (rows.some((row) => table.value(QUERY_MARK, row) !== mark))
    throw new InputError(
      `${logName(table)}: these sums were made for another design, or another version of this one\nRun the query that \`ablint sql\` prints now.`,
    );
  const [found, all] = [
    sum(rows.map((row) => figureIn(table, "units", row))),
    figureIn(table, "all_units", 0),
  ];
  if (found !== all)
    throw new InputError(
      `${logName(table)}: its rows hold ${counted(found, "unit")}, and the query found ${counted(all, "unit")}\nGive the whole output of one run of the query.`,
    );
}

function requireReadable(design: Design, table: RunTable, layout: Layout, groups: SummedGroup[]): void {
  const refuse = (fault: string, problem: string): void => {
    const units = sum(groups.filter((group) => group.fault === fault).map((group) => group.units));
    if (units > 0)
      throw new InputError(`${logName(table)}: for ${counted(units, design.inner.name)}, ${problem}`);
  };
  const read = [
    ...layout.metrics.flatMap(({ estimand }) => metricColumns(estimand)),
    ...layout.covariates.flatMap(({ name, isText }) => (isText ? [] : [name])),
  ];
  refuse("cached", "a run was replayed from a cache\nMake those runs again, or analyse the rows.");
  refuse("no time", "a run has no time\nDate every run, and run the query again.");
  refuse(
    "not a number",
    `${listed([...new Set(read)].map(code), "or")} holds what it cannot: text, a binary value other than 0 or 1, or a divisor below zero\n` +
      "A missing value must be NULL. Name a covariate that is text in `ablint sql --text`.",
  );
}

function metricAt(
  design: Design,
  table: RunTable,
  row: number,
  metric: SummedMetric,
  covariates: Form[],
): GroupMetric {
  const { estimand, prefix, variables, order } = metric;
  const read = (name: string): number => figureIn(table, prefix + name, row);
  const tallied = (name: string): number => (table.has(prefix + name) ? read(name) : 0);
  const [units, runs] = [figureIn(table, "units", row), figureIn(table, "runs", row)];
  const isFilled = valueOfLost(estimand) !== null;
  const hasValues = isFilled || read("losses") !== LOST.all;
  const formOf = (number: number): Form => (hasValues ? variable(number, read(`v${number}_centre`)) : [0]);
  const spreadOf = (name: string): RunSpread => ({
    count: dueRuns(design, { units, runs }) - read("lost_runs"),
    least: read(`${name}_least`),
    most: read(`${name}_most`),
    sum: read(`${name}_sum`),
    squares: read(`${name}_squares`),
  });
  return {
    sums: new PowerSums(units, variables, order, (factors) =>
      figureIn(table, productName(metric, factors), row),
    ),
    value: formOf(1),
    divisor: estimand.per === null ? null : formOf(2),
    covariates,
    hasValues,
    lostRuns: read("lost_runs"),
    lostShare: isFilled ? 0 : read("lost_shares") / units,
    cutOffRuns: tallied("cut_off_runs"),
    crashed: { runs: tallied("crashed_runs"), units: tallied("crashed_units") },
    freeUnits: tallied("free_units"),
    uncapped: estimand.cap && read("uncapped") / units,
    spread:
      estimand.type === "number"
        ? { value: spreadOf("y"), divisor: divisorColumn(estimand) === null ? null : spreadOf("x") }
        : null,
  };
}

/** The logged runs, and those of the units' planned repeats that are absent. */
export function dueRuns({ repeats }: Design, { units, runs }: Pick<SummedGroup, "units" | "runs">): number {
  return Math.max(runs, units * repeats);
}

/** By row, the columns that the regression takes: as `regressorsOf` gives them for units. */
function covariateForms(
  table: RunTable,
  rows: number[],
  layout: Layout,
  metric: SummedMetric,
): (row: number) => Form[] {
  const own = [...layout.covariates.entries()].filter(([, { name }]) =>
    metric.estimand.adjustFor.includes(name),
  );
  const texts = own.filter(([, { isText }]) => isText).length;
  const unitsIn = (some: number[]): number => sum(some.map((row) => figureIn(table, "units", row)));
  const columns = own.flatMap(([place, { name, isText }]): ((row: number) => Form)[] => {
    const textAt = (row: number): string | null => labelAt(table, `text${place + 1}`, row);
    const lacks = (row: number): boolean =>
      isText ? textAt(row) === null : figureIn(table, `z${place + 1}_lacking`, row) === 1;
    const known = rows.filter((row) => !lacks(row));
    if (known.length === 0)
      throw new InputError(
        `${logName(table)}: no run has a value for ${code(name)}, which is in \`adjust_for\``,
      );
    const gaps = known.length < rows.length ? [(row: number): Form => [Number(lacks(row))]] : [];
    const number = metric.variables - metric.numeric.length + metric.numeric.indexOf(place) + 1;
    if (!isText) return [() => variable(number, 0), ...gaps];
    const counts = new Map(
      [...groupBy(known, (row) => textAt(row)!)].map(([text, same]) => [text, unitsIn(same)]),
    );
    const indicators = commonestTexts(counts, texts).map((text) => {
      const share = counts.get(text)! / unitsIn(known);
      return (row: number): Form => [lacks(row) ? share : Number(textAt(row) === text)];
    });
    return [...indicators, ...gaps];
  });
  return (row) => columns.map((column) => column(row));
}
