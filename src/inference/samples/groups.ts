// Each unit or cluster was seen under one arm. The estimate is the precision-weighted difference within strata, with
// the HC2 standard error and Satterthwaite's degrees of freedom. With one stratum, that is Welch's test.
import type { Grouped } from "../../stats/grouped.js";
import type { Relabelling } from "../../stats/relabelling.js";
import { Summary } from "../../stats/summary.js";
import { gapOf } from "../contrast.js";
import { type Range, type Sample, type TStatistic, precision } from "../sample.js";
import { Strata } from "./strata.js";
import { sum } from "../../stats/sum.js";

interface Counting {
  /** By key; null without strata. */
  stratumOf: ArrayLike<number> | null;
  /** Whether each run is an observation, and not each group's mean. */
  countsRuns: boolean;
  keepsValues: boolean;
  freedom: number[];
}

export class Groups extends Strata implements Sample {
  valuesOf?: Sample["valuesOf"];
  private plain: TStatistic | null = null;

  /** `freedom` is the share of each arm's degrees of freedom that uneven weights leave. */
  constructor(
    weights: number[],
    strata: Summary[][],
    readonly freedom: number[] | null = null,
  ) {
    super(weights, strata);
  }

  /** Null if no stratum has every arm. */
  static of(
    arms: Grouped[],
    weights: number[],
    { stratumOf, countsRuns, keepsValues, freedom }: Counting,
  ): Groups | null {
    const all: Summary[][] = [];
    const emptyStratum = (): Summary[] => arms.map(() => new Summary(keepsValues ? [] : null));
    arms.forEach((groups, arm) => {
      for (let group = 0; group < groups.size; group++) {
        const summary = (all[stratumOf ? stratumOf[groups.keys[group]!]! : 0] ??= emptyStratum())[arm]!;
        if (countsRuns) groups.addTo(summary, group);
        else summary.add(groups.means[group]!);
      }
    });
    const sample = Groups.inWhole(weights, all, freedom);
    if (sample && !countsRuns)
      sample.valuesOf = (wanted) =>
        meansIn(
          wanted.map((arm) => arms[arm]!),
          stratumOf && ((key) => isWhole(all[stratumOf[key]!]!)),
        );
    return sample;
  }

  /** Of the strata that have every arm; null if none does. */
  static inWhole(weights: number[], all: Summary[][], freedom: number[]): Groups | null {
    const strata = all.filter(isWhole);
    return strata.length > 0 ? new Groups(weights, strata, freedom) : null;
  }

  /** Of the same observations, which are not summed again. */
  reweighted(weights: number[]): Groups {
    return Object.assign(new Groups(weights, this.strata, this.freedom), { valuesOf: this.valuesOf });
  }

  /** Each arm's mean, with the strata weighted as in the estimate: raw means would carry an uneven split's bias. */
  means(): number[] {
    const total = sum(this.strata.map(precision));
    return this.weights.map(
      (_, arm) => sum(this.strata.map((arms) => precision(arms) * arms[arm]!.mean)) / total,
    );
  }

  /** A test asks for it, and so does its correction. */
  statistic(): TStatistic {
    return (this.plain ??= this.fitted());
  }

  private fitted(): TStatistic {
    const { weights, strata } = this;
    let total = 0;
    for (const arms of strata) total += precision(arms);
    let estimate = 0;
    for (const arms of strata) estimate += (precision(arms) / total) * gapOf(weights, arms);
    // Satterthwaite's sum is kept as a share of the variance so far, since a variance's square can overflow.
    let [variance, inverseDegrees] = [0, 0];
    for (let arm = 0; arm < weights.length; arm++) {
      const part = this.errorPart(arm, estimate, total);
      if (part === null) return { estimate, standardError: NaN, degrees: 0 };
      variance += part.variance;
      const share = variance > 0 ? part.variance / variance : 1 / (arm + 1);
      inverseDegrees = (1 - share) ** 2 * inverseDegrees + share ** 2 / part.degrees;
    }
    return { estimate, standardError: Math.sqrt(variance), degrees: 1 / inverseDegrees };
  }

  /** What one arm's residuals add to the estimate's variance. Null if the fit leaves it no freedom. */
  private errorPart(
    arm: number,
    estimate: number,
    total: number,
  ): { variance: number; degrees: number } | null {
    let [variance, degrees] = [0, 0];
    for (const arms of this.strata) {
      const { count, squares } = arms[arm]!;
      const pull = precision(arms) / count;
      const left = 1 - (1 - pull) / count - pull ** 2 / total;
      if (left < 1e-9) return null;
      const misfit = pull * (gapOf(this.weights, arms) - estimate);
      variance += ((pull / total) ** 2 * (this.weights[arm]! ** 2 * squares + count * misfit ** 2)) / left;
      degrees += count * left;
    }
    return { variance, degrees: degrees * (this.freedom?.[arm] ?? 1) };
  }

  /** Agresti and Caffo (2000), in the largest stratum. */
  padded([low, high]: Range): Groups {
    const largest = this.strata.reduce((best, next) => (precision(next) > precision(best) ? next : best));
    const strata = this.strata.map((arms) =>
      arms === largest ? arms.map((arm) => arm.copy().add(high).add(low)) : arms,
    );
    return new Groups(this.weights, strata);
  }

  relabelling(bound: number, side: number): Relabelling {
    return this.reshuffled(bound, () => side);
  }
}

function isWhole(stratum: Summary[]): boolean {
  return stratum.every(({ count }) => count > 0);
}

function meansIn(arms: Grouped[], counts: ((key: number) => boolean) | null): Float64Array {
  const values = new Float64Array(sum(arms.map(({ size }) => size)));
  let filled = 0;
  for (const { keys, means, size } of arms) {
    if (counts) {
      for (let group = 0; group < size; group++) if (counts(keys[group]!)) values[filled++] = means[group]!;
    } else {
      values.set(means.subarray(0, size), filled);
      filled += size;
    }
  }
  return values.subarray(0, filled);
}
