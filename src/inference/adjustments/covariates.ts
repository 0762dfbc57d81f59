// Regression on what was known before assignment (Lin, 2013). Each arm is fitted on its own, and read off at the
// covariates' mean over all the compared arms, so no arm's slope is forced on another.
import { at } from "../../common/at.js";
import { Grouped } from "../../stats/grouped.js";
import { type Intercept, interceptOf } from "../../stats/regression.js";
import { columnTotal, sum } from "../../stats/sum.js";
import { difference } from "../../stats/summary.js";
import type { Adjustment } from "../adjustment.js";
import { type Observations, type Regressed, meansBy } from "../observations.js";
import { wideningFor } from "./parted-slopes.js";
import { regressorsByArm } from "./regressors.js";

export const covariates: Adjustment = { apply: (runs) => runs, needsRuns: false, regress };

/** Values whose plain mean is the adjusted mean, and whose plain error is its HC2 error, widened if the slopes part. */
function regress(observations: Observations): Regressed {
  const fits = fitsOf(observations);
  const count = sum(observations.arms.map(({ size }) => size));
  const intercepts = fits.map(({ intercept }) => intercept);
  const weight = sum(intercepts.map((fit) => fit.weight));
  const widening = wideningFor(
    intercepts.map(({ slopes, pulls }) => ({ slopes, variance: varianceOf(pulls) })),
    (slopes) => sum(intercepts.map((fit) => fit.squaresWith(slopes))) / weight / count,
  );
  const arms = fits.map(({ intercept: { value, pulls }, levelOf }, arm) => {
    const { keys, size } = observations.arms[arm]!;
    const centre = columnTotal(pulls) / size;
    const scatter = squaresAbout(centre, pulls);
    const stretch = scatter > 0 ? Math.sqrt((size * (size - 1) * widening * varianceOf(pulls)) / scatter) : 0;
    for (let row = 0; row < size; row++)
      pulls[row] = levelOf(keys[row]!) + value + stretch * (pulls[row]! - centre);
    return Grouped.ofSingles(keys.subarray(0, size), pulls);
  });
  return {
    arms,
    drifts: fits.map(({ intercept }) => intercept.spread / Math.sqrt(count)),
    freedom: fits.map(({ intercept: { degrees, pulls } }) =>
      pulls.length > 1 ? degrees / (pulls.length - 1) : 1,
    ),
  };
}

/** The share of the observations' variance within arms that the covariates explain, and how many that takes. */
export function explainedShare(observations: Observations): { share: number; columns: number } {
  const spread = (fits: Fit[]): number =>
    sum(fits.map(({ intercept: { pulls } }) => pulls.length ** 2 * varianceOf(pulls)));
  const fits = fitsOf(observations);
  const plain = spread(fitsOf({ ...observations, columns: [] }));
  return {
    share: plain > 0 ? Math.max(0, 1 - spread(fits) / plain) : 0,
    columns: Math.max(...fits.map(({ intercept }) => intercept.rank)),
  };
}

interface Fit {
  intercept: Intercept;
  /** By key: its stratum's mean, which the fit leaves out. */
  levelOf: (key: number) => number;
}

function fitsOf(observations: Observations): Fit[] {
  const { arms, stratumOf, weighsByCount } = observations;
  const weights = weighsByCount ? arms.map((arm) => arm.columns().counts) : null;
  const levels = meansBy(arms, weights, stratumOf, null);
  const regressors = regressorsByArm(observations, weights);
  const levelOf = (key: number): number => levels[stratumOf ? at(stratumOf, key) : 0]!;
  return arms.map(({ keys, means, size }, arm) => {
    const centred = new Float64Array(size);
    for (let row = 0; row < size; row++) centred[row] = difference(means[row]!, levelOf(keys[row]!));
    return { intercept: interceptOf(centred, at(regressors, arm), weights?.[arm] ?? null), levelOf };
  });
}

function varianceOf(pulls: Float64Array): number {
  return squaresAbout(0, pulls);
}

function squaresAbout(centre: number, values: Float64Array): number {
  let total = 0;
  for (let row = 0; row < values.length; row++) total += (values[row]! - centre) ** 2;
  return total;
}
