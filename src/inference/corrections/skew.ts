// A small arm that misses a long tail shows a low mean and a low variance at once, which Welch's test takes for a sure
// difference. So, as in a score test, the variance is moved to what it would be if the bound were the truth: it grows
// with the mean at the rate that the pooled third moment gives, and no further than the pooled variance.
import { Groups } from "../samples/groups.js";
import { type SmallSampleCorrection, uncorrected } from "../small-sample.js";

/** A skewness of the estimate below this moves a 2.5% level by under 0.2 points. */
export const HARMLESS = 0.02;

export const skewAllowance: SmallSampleCorrection = {
  ...uncorrected,
  statistic(sample, bound) {
    const plain = sample.statistic();
    if (!(sample instanceof Groups)) return plain;
    const { variance, slope } = pooledShape(sample);
    const own = plain.standardError ** 2;
    const atBound = Math.min(own + slope * (bound - plain.estimate), variance);
    return atBound > own ? { ...plain, standardError: Math.sqrt(atBound) } : plain;
  },
};

/** Beyond doubt: the skewness of a normal sample has a standard error of √(6/n). */
export function isSkewed(count: number, squares: number, cubes: number): boolean {
  return Math.abs(cubes / count / (squares / count) ** 1.5) > 2 * Math.sqrt(6 / count);
}

/** How fast the estimate's estimated variance rises with it, if each arm keeps its own shape. */
export function skewSlope(sample: Groups): number {
  let [variance, cumulant] = [0, 0];
  for (const [arm, { count, squares, cubes }] of sample.arms().entries()) {
    const share = sample.weights[arm]! / count;
    variance += share ** 2 * squares;
    cumulant += share ** 3 * cubes;
  }
  return variance > 0 ? cumulant / variance : 0;
}

/** If all arms had one shape: the estimate's variance, and how fast its estimated variance rises with it. */
function pooledShape({ weights, strata }: Groups): { variance: number; slope: number } {
  let [size, squares, cubes, spread, imbalance] = [0, 0, 0, 0, 0];
  for (let arm = 0; arm < weights.length; arm++) {
    const weight = Math.abs(weights[arm]!);
    let count = 0;
    for (const stratum of strata) {
      count += stratum[arm]!.count;
      squares += weight ** 2 * stratum[arm]!.squares;
      cubes += weight ** 3 * stratum[arm]!.cubes;
    }
    size += count;
    spread += 1 / count;
    imbalance += Math.sign(weights[arm]!) / count ** 2;
  }
  const pooled = squares / (size - weights.length * strata.length);
  const variance = pooled * spread;
  const skewness = cubes / size / (squares / size) ** 1.5;
  const slope = (skewness * Math.sqrt(pooled) * imbalance) / spread;
  const matters = isSkewed(size, squares, cubes) && Math.abs(slope) > HARMLESS * Math.sqrt(variance);
  return { variance, slope: matters ? slope : 0 };
}
