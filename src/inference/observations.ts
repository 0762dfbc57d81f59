// The units or clusters of a contrast's arms, with what was known of each before assignment.
import { at } from "../common/at.js";
import { type Grouped, groupMeans } from "../stats/grouped.js";
import { type Regressor, writtenOut } from "../stats/indicator.js";

export interface Observations {
  arms: Grouped[];
  /** Each covariate, by key. */
  columns: Regressor[];
  /** By key; null without strata. */
  stratumOf: ArrayLike<number> | null;
  /** Whether each weighs as much as its count, and not equally. */
  weighsByCount: boolean;
}

/** One value for each observation, and the share of each arm's degrees of freedom that the fit leaves. */
export interface Regressed {
  arms: Grouped[];
  freedom: number[];
  /** By arm: how far its fit moves as the covariates' mean strays by one standard error. Absent if nothing is fitted. */
  drifts?: number[];
}

/** Whole clusters as the observations, with their units' mean covariates. */
export function ofClusters(
  { arms, columns }: Pick<Observations, "arms" | "columns">,
  clusters: { of: ArrayLike<number>; count: number },
  weighsBySize: boolean,
): Omit<Observations, "stratumOf"> {
  return {
    arms: arms.map((arm) => groupMeans(arm, clusters)),
    columns: columns.map((column) => meansBy(arms, null, clusters.of, writtenOut(column))),
    weighsByCount: weighsBySize,
  };
}

/**
 * The weighted mean over all arms, in each group of keys, of a column by key or else of the arms' own values. With no
 * `groupOf`, there is one group.
 */
export function meansBy(
  arms: Grouped[],
  weights: Float64Array[] | null,
  groupOf: ArrayLike<number> | null,
  column: ArrayLike<number> | null,
): number[] {
  const [means, totals]: [number[], number[]] = [[], []];
  arms.forEach(({ keys, means: own, size }, arm) => {
    for (let row = 0; row < size; row++) {
      const group = groupOf ? at(groupOf, keys[row]!) : 0;
      const weight = weights ? weights[arm]![row]! : 1;
      if (totals[group] === undefined) means[group] = totals[group] = 0;
      const figure = column ? column[keys[row]!]! : own[row]!;
      means[group]! += (figure - means[group]!) * (weight / (totals[group]! += weight));
    }
  });
  return means;
}
