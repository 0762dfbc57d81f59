import { mapValues } from "../../common/json.js";
import { iccInterval, meanInterval, rateInterval } from "../../stats/intervals.js";
import { columnTotal } from "../../stats/sum.js";
import {
  anova,
  pooled,
  type Anova,
  type Clusters,
  type GroupColumns,
} from "../../stats/variance-components.js";
import type { ArmNoise, Estimate } from "../noise.js";
import { clustersOf, type ArmRuns } from "./arm-runs.js";
import { sdEstimate, sumOf, varianceOf, type Terms } from "./estimates.js";

export function armNoise(sorted: ArmRuns, clusterOf: number[] | null, binary: boolean): ArmNoise {
  const { groups: byUnit, rows: _rows, isReduced, ...tallies } = sorted;
  const [groups, clusters] = [byUnit.columns(), clusterOf && clustersOf(byUnit, clusterOf)];
  const squares = anova(groups, clusters);
  const observed = isReduced ? asSingleRuns(groups) : groups;
  const variances = variancesOf(squares);
  const { run, unit, overall } = variances;
  const sd = mapValues(variances, (terms) => terms && sdEstimate(terms));
  return {
    ...tallies,
    units: byUnit.size,
    clusters: clusters?.count ?? null,
    mean: meanOf(observed, isReduced ? anova(observed, clusters) : squares, clusters, binary, isReduced),
    sd,
    icc: unit && overall && iccOf(squares, varianceOf(unit), varianceOf(overall), sd.outer),
    flips: binary && run && !isReduced ? flipsOf(groups) : null,
  };
}

/** Solves the expected mean squares for each level's variance. */
function variancesOf({ within, groups, clusters }: Anova): Record<keyof ArmNoise["sd"], Terms | null> {
  const run: Terms | null = within && [[1, within]];
  if (!groups) return { run, unit: null, outer: null, overall: null };
  // Without repeats, this holds the run-to-run noise too.
  const between: Terms = [[1 / groups.size, groups]];
  if (within) between.push([-1 / groups.size, within]);

  let outer: Terms | null = null;
  if (clusters) {
    const ratio = clusters.groupSize / groups.size;
    outer = [
      [1 / clusters.size, clusters],
      [-ratio / clusters.size, groups],
    ];
    if (within) outer.push([(ratio - 1) / clusters.size, within]);
  }
  return { run, unit: within && between, outer, overall: sumOf([run ?? [], between, outer ?? []]) };
}

/** With an outer level, its variance is taken at the far end of its own interval, so the interval errs on the wide side. */
function iccOf(
  { within, groups }: Anova,
  unit: number,
  overall: number,
  outer: Estimate | null,
): Estimate | null {
  if (!within || !groups || overall === 0) return null;
  const value = unit / overall;
  if (within.value === 0) return { value, lower: null, upper: null };
  const [lower, upper] = iccInterval(groups, within, groups.size);
  const inner = unit + within.value;
  const share = (outerSd: number | null = null): number => inner / (inner + (outerSd ?? 0) ** 2);
  return { value, lower: lower * share(outer?.upper), upper: upper * share(outer?.lower) };
}

/** The interval counts the coarsest level of which there are several: clusters, units, or one unit's runs. */
function meanOf(
  groups: GroupColumns,
  levels: Anova,
  clusters: Clusters | null,
  binary: boolean,
  isReduced = false,
): Estimate {
  const { counts, means, squares } = clusters && clusters.count > 1 ? pooled(groups, clusters) : groups;
  const runs = columnTotal(counts);
  const mean = pooled(groups, null).means[0]!;
  const value = binary && !isReduced ? Math.round(mean * runs) / runs : mean;
  const size = counts.length > 1 ? counts.length : runs;
  if (!binary && size < 2) return { value, lower: null, upper: null };

  let scatter = counts.length > 1 ? 0 : squares[0]!;
  for (let group = 0; group < counts.length; group++)
    scatter += (counts[group]! * (means[group]! - mean)) ** 2;
  // A few means may agree by chance, but their error is at least that of the levels inside them.
  const inside = Math.max(levels.within?.value ?? 0, (levels.clusters && levels.groups?.value) ?? 0);
  const standardError = Math.max(Math.sqrt((scatter * size) / (size - 1)) / runs, Math.sqrt(inside / runs));
  const [lower, upper] = binary ? rateInterval(value, size) : meanInterval(value, standardError, size - 1);
  return { value, lower, upper };
}

function asSingleRuns({ counts, means }: GroupColumns): GroupColumns {
  return { counts: counts.map(() => 1), means, squares: new Float64Array(means.length) };
}

function flipsOf({ counts, means, squares }: GroupColumns): ArmNoise["flips"] {
  let [flipped, alwaysPass, alwaysFail] = [0, 0, 0];
  for (let unit = 0; unit < counts.length; unit++) {
    if (counts[unit]! < 2) continue;
    if (squares[unit]! > 0) flipped++;
    else if (means[unit] === 1) alwaysPass++;
    else alwaysFail++;
  }
  return { rate: flipped / (flipped + alwaysPass + alwaysFail), alwaysPass, alwaysFail };
}
