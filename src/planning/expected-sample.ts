// The sample that a test can expect. Its own estimator, applied to that, says what the statistic will be like.
import { at } from "../common/at.js";
import { Groups } from "../inference/samples/groups.js";
import { Pairs } from "../inference/samples/pairs.js";
import type { Expectation } from "../inference/small-sample.js";
import { type Moments, varianceOfMean, withShared } from "../inference/variance.js";
import { mostColumns } from "../stats/regression.js";
import { sum } from "../stats/sum.js";
import { Summary } from "../stats/summary.js";
import { savedBy } from "./covariate-gain.js";
import { EFFECT_LEVELS } from "./effect-variance.js";
import type { Layout } from "./model.js";
import { type PlannedArm, type PlannedSample, degreesLeft, isUnpaired } from "./sample.js";

/** `inflation` multiplies every variance. */
export function expectationOf(
  layout: Layout,
  planned: PlannedSample,
  moments: Moments,
  inflation: number,
): Expectation {
  const { arms, repeats, efficiency, sharing, unevenness } = planned;
  const departs = (level: "outer" | "inner"): number =>
    EFFECT_LEVELS[layout].includes(level) ? moments.effectVariances[level] * planned.departureShare : 0;
  const departures = { outer: departs("outer"), inner: departs("inner") };
  // In blocks, the observations are differences between single runs.
  const each = layout === "blocked" ? repeats : 1;
  // Where the weights do not sum to zero, the error in the covariates' mean gives back some of what they save.
  const drift = isUnpaired(layout)
    ? sum(arms.map(({ weight }) => weight)) ** 2 /
      sum(arms.map(({ count }) => count)) /
      sum(arms.map(({ weight, count }) => weight ** 2 / count))
    : 0;
  const varianceOf = (arm: PlannedArm): number => {
    const { side, members, repeats: own } = arm;
    const left = withShared(moments.variances[side], departures, sharing);
    left.outer *= unevenness.inflation;
    const { explained } = moments;
    const saved = explained
      ? savedBy(explained, sharing.outer ? { ...left, outer: 0 } : left, arm, layout !== "clustered")
      : 0;
    return (inflation * (varianceOfMean(left, members, own / each) - (1 - drift) * saved)) / efficiency;
  };
  const summary = (count: number, mean: number, variance: number): Summary =>
    new Summary().addGroup(each * count, mean, (each * count - 1) * variance);

  const sample = isUnpaired(layout)
    ? new Groups(
        arms.map(({ weight }) => weight),
        [arms.map((arm) => summary(arm.count, moments.means[arm.side], varianceOf(arm)))],
      )
    : new Pairs(
        summary(
          at(arms, 0).count,
          sum(arms.map(({ weight, side }) => weight * moments.means[side])),
          sum(arms.map((arm) => arm.weight ** 2 * varianceOf(arm))),
        ),
      );
  // A fitted column costs an arm about two degrees of freedom, once its leverage is allowed for.
  const columns = isUnpaired(layout) ? (moments.explained?.columns ?? 0) : 0;
  const fitted = columns && sum(arms.map(({ count }) => 2 * Math.min(columns, mostColumns(count))));
  const lost =
    freedomOf(sample) -
    Math.max(degreesLeft(layout, planned) - fitted, Math.min(1, degreesLeft(layout, planned)));
  return {
    sample,
    statisticOf(tested) {
      const { estimate, standardError, degrees } = tested.statistic();
      return {
        estimate,
        standardError,
        degrees: degrees * ((1 - lost / freedomOf(tested)) * unevenness.freedom),
      };
    },
  };
}

function freedomOf(sample: Groups | Pairs): number {
  return sample instanceof Pairs
    ? sample.differences.count - 1
    : sum(sample.arms().map(({ count }) => count - 1));
}
