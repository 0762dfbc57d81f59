// Which metric of a log to plan for, on what scale, and a first guess at the change worth detecting.
import { at } from "../common/at.js";
import { InputError } from "../common/errors.js";
import type { Estimand } from "../generated/design-file.js";
import { readRuns } from "../logs/read-runs.js";
import { metricHint } from "../logs/table/name-hints.js";
import { rankedMetrics } from "../survey/choose-metric.js";
import type { NoiseOptions, NoiseReport } from "../survey/model.js";
import { readMetric, readingFor, type MetricLog } from "../survey/read-metric.js";
import { reportOn } from "../survey/survey-noise.js";
import { isMoneyOrTokens } from "../design/averages.js";

export interface PilotChoices extends Pick<
  NoiseOptions,
  "metric" | "scale" | "unit" | "arm" | "cluster" | "control" | "where" | "cwd"
> {
  /** Files, folders or globs of run logs. */
  pilot?: string[];
}

const LOWER_IS_BETTER = /cost|token|second|time|latency|duration|usd|error|fail|violation|hallucinat|_ms$/i;

/** The log as `noise` reads it, so that a design never pools what `noise` would ask about. */
export function readPilotLog(choices: PilotChoices): Promise<MetricLog> {
  return readMetric((options) => readRuns(choices.pilot ?? [], options), choices, true);
}

/** The log's columns of numbers, the likeliest metric first. */
export async function pilotMetrics({ pilot = [], ...choices }: PilotChoices): Promise<string[]> {
  return rankedMetrics(await readRuns(pilot, { ...(await readingFor(choices)), keep: [], skim: true }));
}

/** Times and skewed metrics go on the log scale, if all their values allow it. What is paid for never does. */
export function survey(log: MetricLog, choices: PilotChoices): NoiseReport {
  const noise = reportOn(log, choices);
  if (choices.scale || noise.binary || isSpent(noise) || !(noise.logScaleFitsBetter || isCost(noise.metric)))
    return noise;
  try {
    return reportOn(log, { ...choices, scale: "log" });
  } catch (error) {
    if (error instanceof InputError) return noise;
    throw error;
  }
}

function isCost(metric: string): boolean {
  return LOWER_IS_BETTER.test(metric) || metricHint(metric)?.kind === "cost";
}

function isSpent({ metric }: NoiseReport): boolean {
  return isMoneyOrTokens({ metric, formula: null });
}

export function unsized({ metric, binary, scale }: NoiseReport): Estimand {
  // A number gets no `missing`: under `drop`, an arm that gives up on the hard tasks would look the better.
  if (!binary) return { metric, ...(scale === "log" && { scale }) };
  // A failure is 1 where 1 is bad, whether or not there is an effect to say so.
  return { metric, type: "binary", missing: isCost(metric) ? 1 : "fail" };
}

/** With a first guess at the change worth detecting. `mean` is the control's. */
export function withEffect(noise: NoiseReport, mean: number): Estimand {
  const { metric, binary, scale } = noise;
  const estimand = unsized(noise);
  const falls = isCost(metric);
  const sign = falls ? "-" : "+";
  if (binary) {
    const points = Math.min(10, Math.floor(50 * (falls ? mean : 1 - mean)));
    return points > 0
      ? { ...estimand, effect: `${sign}${points}pp` }
      : { ...estimand, margin: falls ? "+5pp" : "-5pp" };
  }
  // A percentage of a mean near zero would be too small to see at any size.
  const spread = at(noise.arms, 0).sd.overall?.value ?? 0;
  if (scale === "linear" && mean < spread / 4 && !(isSpent(noise) && mean > 0))
    return { ...estimand, effect: Number(sign + ((spread || 1) / 4).toPrecision(1)) };
  return { ...estimand, effect: `${sign}10%` };
}

/** The template's cost and its guardrail each take the chosen metric, a usual column, or else keep their guesses. */
export function cheaperAndNoWorse(
  estimands: Estimand[],
  chosen: Estimand,
  log: MetricLog,
  choices: PilotChoices,
): Estimand[] {
  const metrics = rankedMetrics(log.table);
  const filled: Estimand[] = [];
  for (const estimand of estimands) {
    const { role, type, effect, margin } = estimand;
    const takesCost = role !== "guardrail";
    const takesChosen = takesCost === isCost(chosen.metric);
    const kind = takesCost ? "cost" : "outcome";
    const column = takesChosen ? chosen.metric : metrics.find((name) => metricHint(name)?.kind === kind);
    const scale = takesChosen ? choices.scale : undefined;
    const formula = takesChosen ? log.formula : null;
    const found =
      column === undefined
        ? null
        : {
            ...unsized(survey({ ...log, metric: column, formula }, { ...choices, scale })),
            ...(formula && { formula: formula.text }),
          };
    const change = takesCost
      ? { effect: found?.type ? "-5pp" : effect }
      : { margin: found?.type === type ? margin : "-5%" };
    filled.push(found ? { ...found, role, ...change } : estimand);
  }
  return filled;
}
