// Planned looks, each with a boundary to pass and perhaps one under which to give up.
import { at } from "../../common/at.js";
import { lazy } from "../../common/lazy.js";
import { endingsOf } from "../../stats/boundaries.js";
import { normalCdf, normalQuantile } from "../../stats/distributions.js";
import type { ExpectedStatistic } from "../small-sample.js";
import type { StoppingRule } from "../stopping-rule.js";
import { oneLookPower } from "./fixed-level.js";

/** From here on, a simulation finds the plain match within two points, and it gives the sizes that rpact does. */
const FEW_DEGREES = 30;
/** Every test with this drift is won, most at the first look that can pass. */
const CERTAIN = 12;

export interface Looks {
  /** Of the data, rising to 1. */
  shares: number[];
  /** One side's alpha, over all looks. */
  tail: number;
  sides: 1 | 2;
}

export function sequential(
  { shares, tail, sides }: Looks,
  boundaries: number[],
  futility: number[] | null,
): StoppingRule {
  const last = at(boundaries, shares.length - 1);
  const losing = boundaries.map((z) => (sides === 2 ? -z : -Infinity));
  const persisting = lazy(() => endingsOf(shares, boundaries, losing));
  const givingUp = futility
    ? lazy(() =>
        endingsOf(
          shares,
          boundaries,
          futility.map((z, done) => Math.max(z, at(losing, done))),
        ),
      )
    : persisting;

  // The looks act on the normal test that has the same power as the t test. With few degrees of freedom, a t test
  // loses much more at the looks' stricter level, so the two are matched there.
  const driftOf = (expected: ExpectedStatistic): number => {
    const level =
      expected.df < FEW_DEGREES && expected.variance === expected.reported ? normalCdf(-last) : tail;
    return normalQuantile(oneLookPower(expected, level)) - normalQuantile(level);
  };

  const powerAt = (drift: number, real: number): number => {
    if (!Number.isFinite(drift)) return Number(drift > 0);
    const { power } = givingUp()(drift);
    if (real >= 1) return power;
    // With padding, each rise in the critical value costs more, and the early looks, where it weighs most, win less.
    // The 3 is fitted.
    const persisted = futility ? persisting()(drift).power : power;
    const critical = -normalQuantile(tail);
    const earlyGain = Math.max(0, persisted - normalCdf(drift - last));
    const padded = normalCdf(drift - critical - (last - critical) / Math.sqrt(real)) + earlyGain * real ** 3;
    return persisted > 0 ? (padded * power) / persisted : 0;
  };

  return {
    looks: shares.length,
    boundaries,
    futility,
    tailAt: (look) => normalCdf(-at(boundaries, look - 1)),
    tailAtShare: null,
    power: (expected) => powerAt(driftOf(expected), realShareOf(expected)),
    leastPower(each) {
      let [least, leastDrift] = [1, Infinity];
      for (const expected of each) {
        const [drift, real] = [driftOf(expected), realShareOf(expected)];
        // Without padding, power rises with the drift alone.
        if (real >= 1) leastDrift = Math.min(leastDrift, drift);
        else least = Math.min(least, powerAt(drift, real));
      }
      return Math.min(least, powerAt(leastDrift, 1));
    },
    expectedShare(expected) {
      if (expected === null) return givingUp()(0).share;
      const drift = driftOf(expected);
      const plain = expected.mean / Math.sqrt(expected.reported);
      return givingUp()(Math.min(Number.isFinite(drift) ? drift : Math.max(0, plain), CERTAIN)).share;
    },
  };
}

/** A small-sample correction pads the reported variance, so that only this share of it is real. */
function realShareOf({ variance, reported }: ExpectedStatistic): number {
  return variance / reported;
}
