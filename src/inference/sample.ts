import type { Relabelling } from "../stats/relabelling.js";
import type { Summary } from "../stats/summary.js";

/** With too few observations to show any spread, `degrees` is 0 and the error is NaN. */
export interface TStatistic {
  readonly estimate: number;
  readonly standardError: number;
  readonly degrees: number;
}

/** Whether the observations vary by more than rounding, so that a t distribution applies. */
export function hasSpread({ estimate, standardError }: TStatistic): boolean {
  return standardError > 1e-10 * Math.abs(estimate);
}

export type Range = readonly [low: number, high: number];

/** The observations of one contrast, whether logged, drawn or expected. */
export interface Sample {
  /** A variance of the estimate that the observations do not show. */
  stepVariance?: number;
  /** What the covariates' own mean adds to the variance, which HC2 takes as fixed. */
  driftVariance?: number;
  statistic(): TStatistic;
  /** With a made-up observation at each extreme that values in `range` allow. */
  padded(range: Range): Sample;
  /** Each arm's observations. Null for differences whose values were not kept. */
  arms(): Summary[] | null;
  /** The observations of some of the arms together, in a new array, where `arms` need not keep them for that. */
  valuesOf?: (arms: number[]) => Float64Array;
  /** For a sample with no spread: each difference that it shows, and how many times. */
  gaps(): [gap: number, count: number][];
  /** Supposing that the true difference is `bound`; a larger score is further to `side`. Needs kept values. */
  relabelling(bound: number, side: number): Relabelling;
}

/** How much a stratum's or block's difference tells: the inverse of its variance, where one observation's is 1. */
export function precision(arms: readonly { count: number }[]): number {
  let inverse = 0;
  for (const { count } of arms) inverse += 1 / count;
  return 1 / inverse;
}
