import { InputError } from "../common/errors.js";
import type { Json } from "../common/json.js";
import { LIMITS } from "../common/limits.js";
import { code, figure } from "../common/words.js";
import { divisorColumn } from "../design/measured.js";
import { type MissingSetting, lowerIsBetter, valueOfLost } from "../design/missing.js";
import type { Estimand, Expression } from "../design/model.js";
import { isSpent } from "./attempts.js";
import { judgementScores } from "./judgements.js";
import { rowEvaluator } from "./row-evaluator.js";
import { crashReader, flagReader, isErrorColumn, mayErr } from "./run-flags.js";
import type { RunTable } from "./run-table.js";
import { unknownColumn } from "./unknown-column.js";
import { extremesOf } from "../stats/extremes.js";

export const PLACEHOLDERS = [-1, -99, -999, -9999];
const MAY_BE_NEGATIVE = /delta|diff|change|sav|gain|net|profit|left/i;

export type Metric = Pick<Estimand, "metric" | "formula" | "scale"> &
  Partial<Pick<Estimand, "type" | "per" | "against"> & MissingSetting>;

/** The metric in each run, on the analysis scale. NaN is a missing value. */
export function metricValues(table: RunTable, metric: Metric): Float64Array {
  const values =
    metric.against !== undefined
      ? judgementScores(table, metric.metric, metric.against, winnerReader(table, metric))
      : metric.formula
        ? formulaValues(table, metric.formula)
        : table.numbers(metric.metric);
  const { min, max } = extremesOf(values);
  const placeholder = min < 0 ? placeholderIn(values, metric) : null;
  if (placeholder !== null)
    for (let row = 0; row < values.length; row++) if (values[row] === placeholder) values[row] = NaN;
  if (min <= 0) blankFalseZeros(values, falseZeroReader(table, metric));
  // A number can be at fault only if one of its extremes is.
  if (metric.type === "binary" || problemWith(min, metric) || problemWith(max, metric))
    vet(table, values, metric);
  if (metric.scale === "log")
    for (let row = 0; row < values.length; row++) values[row] = Math.log(values[row]!);
  // Half of a ratio's run would move only one of its totals.
  const isFilled = valueOfLost(metric) !== null;
  divisorValues(table, metric)?.forEach((divisor, row) => {
    if (divisor < 0 || divisor > LIMITS.logNumber)
      throw new InputError(
        `${table.place(row)}: ${code(metric.per!)} is ${figure(divisor, 6)}, but \`per\` needs a count or an amount, from 0 to ${figure(LIMITS.logNumber)}`,
      );
    if (Number.isNaN(divisor) && !isFilled) values[row] = NaN;
  });
  return values;
}

function vet(table: RunTable, values: Float64Array, metric: Metric): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    const problem = !Number.isNaN(value) && problemWith(value, metric);
    if (problem)
      throw new InputError(`${table.place(row)}: ${code(metric.metric)} is ${figure(value, 6)}, ${problem}`);
  }
}

function blankFalseZeros(values: Float64Array, isFalse: ((row: number) => boolean) | null): void {
  if (isFalse)
    for (let row = 0; row < values.length; row++) if (values[row] === 0 && isFalse(row)) values[row] = NaN;
}

/** A run that crashed reports that it spent nothing. A zero that is a failure, as of a pass rate or a score, stands. */
export function falseZeroFlag(metric: Metric): "crash" | "is_error" | null {
  const columns = metric.formula?.columns ?? [metric.metric];
  if (metric.type === "binary" || columns.some(isErrorColumn)) return null;
  if (columns.some(isSpent) || lowerIsBetter(metric)) return "crash";
  return metric.type !== undefined ? "is_error" : null;
}

function falseZeroReader(table: RunTable, metric: Metric): ((row: number) => boolean) | null {
  const beside = falseZeroFlag(metric);
  if (beside === null || (beside === "is_error" && !mayErr(table))) return null;
  return beside === "crash" ? crashReader(table) : flagReader(table, beside);
}

export function mayHavePlaceholder({ metric, formula, range }: Metric): boolean {
  return !formula && isSpent(metric) && !MAY_BE_NEGATIVE.test(metric) && (range?.[0] ?? 0) >= 0;
}

/** No run spends less than nothing, so a -1 among amounts that are otherwise never negative stands for no value. */
function placeholderIn(values: Float64Array, metric: Metric): number | null {
  if (!mayHavePlaceholder(metric)) return null;
  const first = PLACEHOLDERS.find((placeholder) => values.includes(placeholder));
  if (first === undefined) return null;
  return values.every((value) => value === first || !(value < 0)) ? first : null;
}

/** What each run adds to the total that divides the metric's; null if no column does. */
export function divisorValues(table: RunTable, metric: Metric): Float64Array | null {
  const column = divisorColumn(metric);
  return column === null ? null : table.numbers(column);
}

/** Gives each NaN the value that `missing` names, if it names one. */
export function withLostFilled(values: Float64Array, metric: Metric): Float64Array {
  const given = valueOfLost(metric);
  if (given === null) return values;
  const filler = metric.scale === "log" ? Math.log(given) : given;
  return values.map((value) => (Number.isNaN(value) ? filler : value));
}

function problemWith(value: number, { type, scale }: Metric): string | null {
  if (type === "binary" && value !== 0 && value !== 1)
    return "but a binary metric is 0 or 1; for partial credit, use `type: number`";
  if (scale === "log" && value <= 0)
    return "but the log scale needs values above zero; use the linear scale, or leave the cell empty if nothing was recorded";
  return Math.abs(value) > LIMITS.logNumber ? `past the limit of ${figure(LIMITS.logNumber)}` : null;
}

function winnerReader(table: RunTable, { metric, formula }: Metric): (row: number) => Json {
  if (formula) return rowEvaluator(table, formula);
  if (!table.has(metric)) throw unknownColumn(table, metric);
  return (row) => table.value(metric, row);
}

function formulaValues(table: RunTable, formula: Expression): Float64Array {
  const evaluate = rowEvaluator(table, formula);
  return new Float64Array(table.size).map((_, row) => {
    const result = evaluate(row) ?? NaN;
    if (typeof result !== "string") return Number(result);
    throw new InputError(
      `${table.place(row)}: ${code(formula.text)} gives ${code(result)}, which is not a number`,
    );
  });
}
