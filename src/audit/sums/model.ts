// Results that were summed before ablint saw them. Each row of their table is a group of units under one arm.
import type { SummedUnits } from "../../inference/summed.js";

/** What can be amiss with a unit's rows, in the order in which it is looked for. */
export const FAULTS = [
  "no unit",
  "no arm",
  "two arms",
  "doubled",
  "no time",
  "cached",
  "not a number",
] as const;
export type UnitFault = (typeof FAULTS)[number];

/** Of single runs' values. */
export interface RunSpread {
  count: number;
  least: number;
  most: number;
  sum: number;
  /** About zero. */
  squares: number;
}

export interface GroupMetric extends Omit<SummedUnits, "stratum"> {
  /** False if none of the units has a value, so that only their covariates mean anything. */
  hasValues: boolean;
  /** Runs with no value of their own, and the mean share of a unit's runs that they are. */
  lostRuns: number;
  lostShare: number;
  /** Those of them that were stopped at a limit. */
  cutOffRuns: number;
  /** Those beside an error of any kind, and the units that have one. */
  crashed: { runs: number; units: number };
  /** If the sums show no errors: the units with a run that counts as having spent nothing. */
  freeUnits: number;
  /** The mean of `value` but for its cap. */
  uncapped: number | null;
  spread: { value: RunSpread; divisor: RunSpread | null } | null;
}

export interface SummedGroup {
  units: number;
  runs: number;
  fault: UnitFault | null;
  /** The units that have a run with an error. */
  errored: number;
  /** By column of `by` and `within`. */
  keys: Map<string, string | null>;
  /** The date of their first runs; null if the sums do not show it. */
  day: string | null;
  /** Which tenth of all units they came in; null if the sums do not show it. */
  tenth: number | null;
  /** The first look that has these units; null if nothing shows it. */
  look: number | null;
  /** By check of `delivery`: the runs that it counts, and their total. Empty if the sums do not show them. */
  delivery: { count: number; sum: number }[];
  /** By estimand; null if it was not summed. */
  metrics: (GroupMetric | null)[];
}

export interface Sums {
  /** Whether they come from `ablint sql`, and not from a table of one row an arm. */
  isQueried: boolean;
  /** Whether the query was told which columns of errors the table has. */
  showsErrors: boolean;
  /** By row of the table. */
  groups: Map<number, SummedGroup>;
}
