// A measure whose claim is about a ratio. Its level then matters, and a change multiplies the values.
import type { Level } from "../../design/model.js";
import type { Measure } from "../measure.js";
import type { EffectVariances } from "../variance.js";

export interface Proportions {
  /** The reference's mean, where a comparison has none of its own. */
  baseline: number;
  /** Whether the design gives one SD for every arm. If not, a rise widens the arm's in proportion. */
  typedSpread: boolean;
  /** Whether the design says how much the effect varies. */
  typedEffects: boolean;
}

export function proportional(
  measure: Measure,
  { baseline, typedSpread, typedEffects }: Proportions,
): Measure {
  return {
    ...measure,
    moments(noise, effect, repeats) {
      const moments = measure.moments(noise, effect, repeats);
      const reference = noise.mean ?? baseline;
      const means = { reference, arm: reference + effect };
      const { variances, effectVariances } = moments;
      if (typedSpread || reference === 0)
        return { means, areAmounts: reference !== 0, variances, effectVariances };
      const share = effect / reference;
      // A fall is given no credit for narrowing it, since the change may be a shift.
      const armAt = (level: Level): number =>
        Math.max(variances.arm[level], share > 0 ? (1 + share) ** 2 * variances.reference[level] : 0);
      // The same share of a large unit is more than of a small one.
      const effectAt = (level: keyof EffectVariances): number =>
        Math.max(effectVariances[level], typedEffects ? 0 : share ** 2 * variances.reference[level]);
      return {
        means,
        areAmounts: true,
        variances: { ...variances, arm: { outer: armAt("outer"), inner: armAt("inner"), run: armAt("run") } },
        effectVariances: { outer: effectAt("outer"), inner: effectAt("inner") },
      };
    },
  };
}
