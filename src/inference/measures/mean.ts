import { ownTailAllowance } from "../corrections/own-tail.js";
import { skewAllowance } from "../corrections/skew.js";
import type { Measure } from "../measure.js";

export const mean: Measure = {
  reduce: (runs) => runs,
  moments: ({ variances, effectVariances }, effect) => ({
    means: { arm: effect, reference: 0 },
    variances,
    effectVariances,
  }),
  limit: Infinity,
  correction: (bound) => (bound === 0 ? skewAllowance : ownTailAllowance),
};
