// Reads a log for one metric, as `noise`, `power --pilot` and `init --pilot` all do: choosing what the log leaves no
// doubt about, and asking about the rest.
import { InputError } from "../common/errors.js";
import { code } from "../common/words.js";
import { parseExpression } from "../design/expression.js";
import type { Use } from "../design/expression/tree.js";
import { divisorColumn } from "../design/measured.js";
import type { Expression } from "../design/model.js";
import type { ReadOptions, RunTable } from "../logs/run-table.js";
import { namesIn } from "../logs/table/column-names.js";
import { writtenDuration } from "../logs/text/duration.js";
import { logName } from "../logs/unknown-column.js";
import { chooseMetric } from "./choose-metric.js";
import { judgedIn } from "./judged-log.js";
import { withCrossedArms } from "./log-factors.js";
import { metricError, refuseWords } from "./metric-candidates.js";
import type { NoiseOptions } from "./model.js";
import { firstSummarised } from "../logs/arm-summaries.js";

const SUMMARY_NOTE =
  "The table has one row an arm, so it shows no repeats, no pairs and no shape of the values. Each of `n` is taken for a unit of its own.";

export type ReadLogs = (options: ReadOptions) => Promise<RunTable>;

export interface MetricLog {
  table: RunTable;
  metric: string;
  formula: Expression | null;
  /** Of judgements: the arm that they are against. */
  against?: string;
  /** Say how the metric was chosen and read. The table has notes of its own. */
  choices: string[];
}

/** With `skims`, the table has every column of numbers. */
export async function readMetric(read: ReadLogs, options: NoiseOptions, skims = false): Promise<MetricLog> {
  const formula = await expressionFrom("formula", options.formula, "value");
  const named = options.metric ?? formula?.text ?? (options.preference ? "winner" : undefined);
  const divisor = divisorColumn({ per: options.per?.replace(/^run$/i, "run") });
  const keep = [
    ...(formula?.columns ?? (named === undefined ? [] : [named])),
    ...(divisor === null ? [] : [divisor]),
  ];
  const reading = {
    ...(await readingFor(options)),
    keep: [
      ...keep,
      ...[options.factors, options.adjustFor].flatMap((names) => (names ? namesIn(names) : [])),
    ],
  };
  const { stdin, where } = reading;
  // Standard input cannot be read again to list its columns.
  const skim = skims || named === undefined || stdin !== undefined;
  const logged = await read({ ...reading, skim });
  const table = options.factors === undefined ? logged : withCrossedArms(logged, options.factors);
  if (where && table.size === 0) throw new InputError(`${logName(table)}: no run passes ${code(where.text)}`);

  if (table.summed)
    return { table, metric: named ?? firstSummarised(table), formula, choices: [SUMMARY_NOTE] };
  const chosen = named === undefined ? chooseMetric(table) : null;
  const { metric, note } = chosen ?? { metric: named!, note: null };
  if (chosen?.formula)
    return { table, metric, formula: await parseExpression(chosen.formula, "value"), choices: [chosen.note] };
  const first = formula ? 0 : table.unit.codes.findIndex((_, row) => table.value(metric, row) !== null);
  if (table.size === 0 || first < 0)
    throw metricError(skim ? table : await read({ ...reading, skim: true, mixedRepeats: "note" }), metric);
  const cell = formula ? null : table.value(metric, first);
  if (typeof cell === "string" && !options.preference) refuseWords(table, metric);
  const isDuration = typeof cell === "string" && writtenDuration(cell) !== null;
  const notes = [note, isDuration ? `${code(metric)} holds durations, which are read as seconds.` : null];
  const judged = options.preference ? judgedIn(table, metric, options) : { table };
  return { ...judged, metric, formula, choices: notes.filter((each) => each !== null) };
}

export async function readingFor(options: NoiseOptions): Promise<ReadOptions> {
  const { unit, factors, arm = factors, cluster, latest, cwd, stdin, onProgress } = options;
  if (factors !== undefined && arm !== factors) throw new InputError("give `--arm` or `--factors`, not both");
  const where = await expressionFrom("where", options.where, "filter");
  const columns = { unit, arm, outer: cluster };
  const { formula, scale, per, overRepeats, quantile, cap, adjustFor } = options;
  if (
    options.preference &&
    (formula ?? factors ?? scale ?? per ?? overRepeats ?? quantile ?? cap ?? adjustFor) !== undefined
  )
    throw new InputError(
      "--preference reads a column of winners, so it goes with no flag that says how to measure a number",
    );
  const onlyArm = options.preference && arm === undefined ? "judged" : undefined;
  return { onlyArm, cwd, stdin, onProgress, where, latest, columns, copiesOnce: true, mixedRepeats: "ask" };
}

async function expressionFrom(flag: string, text: string | undefined, use: Use): Promise<Expression | null> {
  try {
    return text === undefined ? null : await parseExpression(text, use);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--${flag}: ${error.message}`) : error;
  }
}
