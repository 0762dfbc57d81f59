import type { ExpectedStatistic } from "./small-sample.js";

/** When the data is looked at, and what a test must reach each time. Looks are counted from 1. */
export interface StoppingRule {
  looks: number;
  /** The z that each look must pass; null with one look. */
  boundaries: number[] | null;
  /** For every look but the last, the z under which a test is futile; null if none is. */
  futility: number[] | null;
  /** The one-sided p-value that a test must reach at a look, before any of Holm's steps. */
  tailAt(look: number): number;
  /** The same at any share of the data; null unless the rule allows a look at any time. */
  tailAtShare: ((share: number) => number) | null;
  /** The chance of passing at some look, for a statistic whose `mean` is the distance past its bound at the last. */
  power(expected: ExpectedStatistic): number;
  /** The least `power` of these, where the rule can tell the weakest without working out each. */
  leastPower?(each: ExpectedStatistic[]): number;
  /** The share of the runs that such a test takes on average; with null, if the truth lies on its bound. */
  expectedShare(expected: ExpectedStatistic | null): number;
}
