// Each estimand's values in the log, and the claim that they are held to.
import { type AuditContext, type SummedContext, isSummed } from "../audit/context.js";
import { metricRuns } from "../audit/run-values.js";
import { InputError } from "../common/errors.js";
import { code } from "../common/words.js";
import { armsBehind } from "../design/factorial.js";
import { decides } from "../design/model.js";
import type { Figures } from "../generated/lock-file.js";
import type { Procedure } from "../inference/analysis.js";
import { positionOf } from "../inference/contrast.js";
import type { MeasureSetting } from "../inference/measure.js";
import { divisorValues } from "../logs/metric.js";
import { type Claim, analysisOf } from "../planning/analysis-of.js";
import type { Plan } from "../planning/model.js";
import { isInShares, onAnalysisScale } from "../planning/units-of-measure.js";
import { Summary } from "../stats/summary.js";
import type { Measured } from "./compare.js";
import { adjustingOf } from "./covariates.js";
import { seenInSums, summedValues } from "./summed-values.js";

/** `registered` holds the figures of the lock, if the design still matches it. */
export function measure(
  plan: Plan,
  procedure: Procedure,
  runs: AuditContext,
  registered: Figures | null,
): { measured: Measured[]; notes: string[] } {
  const [measured, notes]: [Measured[], string[]] = [[], []];
  for (const planned of plan.estimands) {
    const { estimand, index } = planned;
    try {
      const { direction, margin, threshold } = registered?.estimands[index] ?? planned;
      if (isSummed(runs)) {
        measured.push(fromSums(runs, procedure, { ...planned, direction, margin }));
        continue;
      }
      const { values } = runs.metrics[index] ?? metricRuns(runs.design, runs, estimand);
      // A plan that knew no mean has its threshold as a share of one.
      const claim = {
        ...planned,
        direction,
        margin,
        threshold: isInShares(estimand, planned.mean) ? null : threshold,
      };
      const settled = withObservedMean(runs, claim, values);
      if (settled.threshold !== claim.threshold)
        notes.push(
          `The plan gives no mean for ${code(estimand.metric)}, so its threshold is taken from the reference arm's mean in these runs.`,
        );
      const { notes: remarks, ...adjusting } = adjustingOf(runs, estimand);
      notes.push(...remarks);
      measured.push({
        ...adjusting,
        estimand,
        index,
        analysis: analysisOf(plan.design, procedure, settled, estimand.margin ? seenIn(values) : undefined),
        values,
        divisors:
          divisorValues(runs.table, estimand)?.map((divisor, row) =>
            runs.analysed[row] && !runs.withheld.has(row) ? divisor : NaN,
          ) ?? null,
      });
    } catch (error) {
      if (!(error instanceof InputError) || decides(estimand)) throw error;
      notes.push(
        `The secondary metric ${code(estimand.metric)} is left out: ${error.message.split("\n")[0]}`,
      );
    }
  }
  return { measured, notes };
}

function fromSums(runs: SummedContext, procedure: Procedure, claim: Claim & { index: number }): Measured {
  const { estimand, index } = claim;
  const summed = summedValues(runs, index);
  if (summed.size === 0 && !decides(estimand)) throw new InputError("the sums do not hold it.");
  const seen = estimand.margin ? seenInSums(summed, estimand) : undefined;
  return {
    estimand,
    index,
    analysis: analysisOf(runs.design, procedure, claim, seen),
    adjustedFor: estimand.adjustFor,
    covariates: [],
    values: new Float64Array(),
    divisors: null,
    summed,
  };
}

/** A relative threshold that the plan could not turn into a number. */
function withObservedMean({ design, armOf }: AuditContext, claim: Claim, values: Float64Array): Claim {
  const { estimand } = claim;
  const [first] = design.comparisons;
  const { threshold } = design.analysis;
  if (!first || !threshold || claim.threshold !== null) return claim;
  const references = armsBehind(design, first.reference).map((arm) => positionOf(design, arm));
  const summary = new Summary();
  values.forEach(
    (value, row) => references.includes(armOf[row]!) && !Number.isNaN(value) && summary.add(value),
  );
  const mean = estimand.scale === "log" ? Math.exp(summary.mean) : summary.mean;
  return {
    ...claim,
    threshold: onAnalysisScale(estimand, threshold, mean),
  };
}

export function seenIn(values: Float64Array): MeasureSetting["seen"] {
  const summary = new Summary();
  for (const value of values) if (!Number.isNaN(value)) summary.add(value);
  const isZeroOrOne = values.every((value) => !value || value === 1);
  return { mean: summary.mean, variance: summary.squares / summary.count, isZeroOrOne };
}
