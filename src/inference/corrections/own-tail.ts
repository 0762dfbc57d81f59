// A change that adds rare, costly runs gives its arm a tail that the other lacks, so no pooled shape allows for it. A
// sample that shows a little of that tail has most often missed the rest. So a margin on the tail's side must be passed
// by as much more as the estimate's own skewness moves the critical t (Johnson, 1978).
import type { Sample } from "../sample.js";
import { Groups } from "../samples/groups.js";
import { Pairs } from "../samples/pairs.js";
import type { SmallSampleCorrection } from "../small-sample.js";
import { HARMLESS, isSkewed, skewAllowance, skewSlope } from "./skew.js";

const Z = 1.96;
/** The share by which a skewness of 1 moves the critical t, at the usual level. */
const STRETCH = (2 * Z ** 2 + 1) / (6 * Z);

export const ownTailAllowance: SmallSampleCorrection = {
  ...skewAllowance,
  statistic(sample, bound) {
    const pooled = skewAllowance.statistic(sample, bound);
    const { estimate, standardError } = sample.statistic();
    const skewness = (Math.sign(bound - estimate) * slopeOf(sample)) / standardError;
    if (!(skewness > HARMLESS)) return pooled;
    return {
      ...pooled,
      standardError: Math.max(pooled.standardError, standardError * (1 + STRETCH * skewness)),
    };
  },
};

/** The estimate's third cumulant over its variance; 0 unless some of the observations are skewed beyond doubt. */
function slopeOf(sample: Sample): number {
  if (sample instanceof Groups)
    return sample.arms().some(({ count, squares, cubes }) => isSkewed(count, squares, cubes))
      ? skewSlope(sample)
      : 0;
  if (!(sample instanceof Pairs)) return 0;
  const { count, squares, cubes } = sample.differences;
  return isSkewed(count, squares, cubes) ? cubes / squares / count : 0;
}
