import { InputError } from "../common/errors.js";
import { didYouMean } from "../common/nearest.js";
import { code, listed } from "../common/words.js";
import { type MeasureKeys, isSum, passesOf, poolsRuns } from "../design/measured.js";
import { quantityText } from "../design/quantity-text.js";
import { requirementOf } from "../inference/measures/index.js";
import { usualReference } from "../logs/arm-names.js";
import { type NoiseQuestion, measureNoise, noiseOf, sortedRuns } from "../logs/measure-noise.js";
import { withoutStrays } from "../logs/noise.js";
import type { SortedRuns } from "../logs/measure/arm-runs.js";
import { namesIn, nounOf } from "../logs/table/column-names.js";
import { logName } from "../logs/unknown-column.js";
import { explainedIn } from "../planning/covariate-gain.js";
import { needsRuns, reducedRuns } from "../planning/pilot-noise.js";
import { columnTotal } from "../stats/sum.js";
import { factorialIn } from "./log-factors.js";
import { logScaleFitsBetter } from "./log-scale.js";
import { type MeasureFlags, measureFrom } from "./measure-flags.js";
import type { NoiseOptions, NoiseReport } from "./model.js";
import { inShares, noiseBlock } from "./noise-block.js";
import { readMetric, type MetricLog, type ReadLogs } from "./read-metric.js";
import { spreadOf } from "./spread.js";

/** Measures the noise of one metric in the runs that `read` gives. */
export async function surveyNoise(read: ReadLogs, options: NoiseOptions = {}): Promise<NoiseReport> {
  return reportOn(await readMetric(read, options), options);
}

export function reportOn(
  { table, metric, formula, against, choices }: MetricLog,
  options: MeasureFlags & Pick<NoiseOptions, "cv" | "control" | "factors" | "adjustFor">,
): NoiseReport {
  const { scale = "linear" } = options;
  const measure = measureFrom(options, metric);
  const type =
    against !== undefined
      ? "preference"
      : passesOf(measure)
        ? "binary"
        : needsRuns(measure) || isSum(measure)
          ? "number"
          : undefined;
  const asked = { metric, formula, scale, type, against, ...measure } as const;
  if (table.summed) return onSummaries({ table, metric, formula, choices }, asked, options);
  const single = sortedRuns(table, asked, { keepsValues: needsRuns(measure) });
  const sorted = reducedRuns(
    single,
    asked,
    isSum(measure) || (poolsRuns(measure) && isRagged(single)) ? null : 1,
  );
  if (sorted.arms.every(({ runs }) => runs === 0))
    throw new InputError(
      `${logName(table)}: no arm has ${quantityText(asked)}, which needs ${requirementOf(measure)}`,
    );
  const reference = against ?? referenceOf(sorted, options.control);
  const factorial = options.factors === undefined ? null : factorialIn(table, options.factors, reference);
  const comparisons =
    factorial?.terms ??
    table.arm.names.filter((name) => name !== reference).map((name) => ({ arm: name, reference }));
  const adjustFor = options.adjustFor === undefined ? [] : namesIn(options.adjustFor);
  const explained =
    adjustFor.length > 0 &&
    explainedIn(table, sorted, { ...measure, adjustFor }, table.outer ? "clusters" : "units");
  const figures = { ...noiseOf(sorted, { ...asked, comparisons }), ...(explained && { explained }) };
  const inner = nounOf(table.unit.column, "task");
  const levels = { inner, outer: table.outer && nounOf(table.outer.column, "cluster", inner) };
  const measured = {
    ...figures,
    measure,
    files: table.files,
    levels,
    reference,
    preference: against !== undefined,
    factors: factorial?.factors ?? null,
  };
  const block =
    isSum(measure) || measure.quantile !== null
      ? null
      : noiseBlock(
          passesOf(measure) ? { ...measured, ...noiseOf(single, { ...asked, comparisons }) } : measured,
        );
  return {
    ...measured,
    spread: spreadOf(single, figures.binary),
    logScaleFitsBetter:
      scale === "linear" &&
      against === undefined &&
      sorted === single &&
      logScaleFitsBetter(sorted, table.unit),
    noise: block && options.cv ? inShares(block, measured) : block,
    notes: [...choices, ...table.notes],
  };
}

function onSummaries(
  { table, choices }: MetricLog,
  asked: NoiseQuestion & MeasureKeys,
  { control, cv, adjustFor, factors }: Pick<NoiseOptions, "cv" | "control" | "factors" | "adjustFor">,
): NoiseReport {
  if ((adjustFor ?? factors) !== undefined)
    throw new InputError(`${logName(table)}: it holds sums, and --adjust-for and --factors need the runs`);
  const figures = measureNoise(table, asked);
  const { per, overRepeats, quantile, cap } = asked;
  const measured = {
    ...figures,
    measure: { per, overRepeats, quantile, cap },
    files: table.files,
    levels: { inner: "unit", outer: null },
    reference: referenceOf(figures, control),
    preference: false,
    factors: null,
  };
  const block = noiseBlock(measured);
  return {
    ...measured,
    spread: null,
    logScaleFitsBetter: false,
    noise: block && cv ? inShares(block, measured) : block,
    notes: [...choices, ...table.notes],
  };
}

/** Whether units have all sorts of numbers of runs, as with sessions, and not one number but for a few that were lost. */
function isRagged({ arms }: SortedRuns): boolean {
  return arms.some(({ groups }) => {
    const { counts } = groups.columns();
    return columnTotal(counts) < 0.8 * counts.length * counts.reduce((most, runs) => Math.max(most, runs), 0);
  });
}

function referenceOf(
  { arms }: { arms: { arm: string; runs: number }[] },
  control: string | undefined,
): string {
  const measured = arms.filter(({ runs }) => runs > 0);
  const names = measured.map(({ arm }) => arm);
  const sound = withoutStrays(measured).map(({ arm }) => arm);
  if (control === undefined || names.includes(control)) return control ?? usualReference(sound) ?? sound[0]!;
  throw new InputError(
    `--control: no arm with a value is named ${code(control)}${didYouMean(control, names)}\nThe arms are ${listed(names.map(code))}.`,
  );
}
