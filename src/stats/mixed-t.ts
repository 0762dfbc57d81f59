/** One term of a sum of independent chi-squares. */
export interface WeightedChiSquare {
  weight: number;
  degrees: number;
}

/** Of the trapezoid rule. They leave an error under 1e-8. */
const STEP = 0.25;
const REACH = 19;

/**
 * The chance that a standard normal exceeds the root of a weighted sum of chi-squares: the tail of a t statistic whose
 * variance estimate mixes several sums of squares. Craig's form of the normal tail is an average of exponentials, and
 * an exponential's mean over a chi-square is known. The angle's cotangent is integrated on a log scale.
 */
export function mixedTTail(terms: readonly WeightedChiSquare[]): number {
  let area = 0;
  for (let log = -REACH; log <= REACH; log += STEP) {
    const cotangent = Math.exp(log);
    const stretch = 1 + cotangent * cotangent;
    let exponent = 0;
    for (const term of terms) exponent -= (term.degrees / 2) * Math.log1p(term.weight * stretch);
    area += (Math.exp(exponent) * cotangent) / stretch;
  }
  return (area * STEP) / Math.PI;
}
