// Each unit or cluster was seen under every arm, and gives one difference: the paired t test.
import { lazy } from "../../common/lazy.js";
import type { Grouped } from "../../stats/grouped.js";
import { type Relabelling } from "../../stats/relabelling.js";
import { signFlips } from "../../stats/sign-flips.js";
import { Summary, difference } from "../../stats/summary.js";
import { gapOf } from "../contrast.js";
import type { Range, Sample, TStatistic } from "../sample.js";

export class Pairs implements Sample {
  constructor(
    readonly differences: Summary,
    private readonly subtracted: (() => Summary[]) | null = null,
    /** The share of the degrees of freedom that uneven weights leave. */
    readonly freedom = 1,
  ) {}

  /** `arms` have the same keys in the same order. */
  static of(arms: Grouped[], weights: number[], keepsValues: boolean, freedom: number): Pairs {
    const differences = new Summary(keepsValues ? [] : null);
    const { size } = arms[0]!;
    const row = arms.map(() => ({ mean: NaN }));
    for (let group = 0; group < size; group++) {
      for (let arm = 0; arm < arms.length; arm++) row[arm]!.mean = arms[arm]!.means[group]!;
      differences.add(gapOf(weights, row));
    }
    // Only some tests ask for each arm's own values.
    const subtracted = keepsValues ? lazy(() => arms.map(({ means }) => summaryOf(means, size))) : null;
    return new Pairs(differences, subtracted, freedom);
  }

  statistic(): TStatistic {
    const { count, mean, squares } = this.differences;
    const standardError = count > 1 ? Math.sqrt(squares / (count * (count - 1))) : NaN;
    return { estimate: mean, standardError, degrees: this.freedom * (count - 1) };
  }

  /** Bonett and Price (2012). */
  padded([low, high]: Range): Pairs {
    return new Pairs(
      this.differences
        .copy()
        .add(high - low)
        .add(low - high),
    );
  }

  arms(): Summary[] | null {
    return this.subtracted?.() ?? null;
  }

  gaps(): [number, number][] {
    return [[this.differences.mean, this.differences.count]];
  }

  relabelling(bound: number, side: number): Relabelling {
    return signFlips(this.differences.values!.map((value) => side * difference(value, bound)));
  }
}

function summaryOf(values: Float64Array, count: number): Summary {
  const summary = new Summary([]);
  for (let place = 0; place < count; place++) summary.add(values[place]!);
  return summary;
}
