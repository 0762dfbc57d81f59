import type { Grouped } from "../../stats/grouped.js";
import { aligned } from "../../stats/grouped.js";
import { type Stratum, anova, emptyGroups } from "../../stats/variance-components.js";
import type { PairNoise } from "../noise.js";
import { type ArmRuns, type SortedRuns, clustersOf } from "./arm-runs.js";
import { type Terms, sdEstimate } from "./estimates.js";
import { at } from "../../common/at.js";
import type { Comparison } from "../../design/model.js";
import { extremesOf } from "../../stats/extremes.js";
import { columnTotal } from "../../stats/sum.js";

/** As a share of the values, allowing for a log that was written to 12 digits or so. */
const ROUNDING = 1e-11;

/** A difference between two arms, or a weighted sum of several arms. */
export interface WeightedArms extends Comparison {
  parts: { runs: ArmRuns; weight: number }[];
}

/** How a comparison varies over the units that its arms share. */
export function pairNoise(
  { arm, reference, parts }: WeightedArms,
  { unitCodes, clusterOf }: SortedRuns,
): PairNoise {
  const shared = aligned(
    parts.map(({ runs }) => runs.groups),
    unitCodes,
  );
  const own = at(shared, 0);
  const pair = { arm, reference, sharedUnits: own.size };
  const differences = emptyGroups(own.size);
  differences.counts.fill(1);
  const { min, max } = extremesOf(own.columns().means);
  const largest = Math.max(-min, max);
  parts.forEach(({ weight }, part) => addTimes(differences.means, weight, at(shared, part).means));
  // Differences that are the same but for rounding do not vary.
  const gaps = extremesOf(differences.means);
  if (gaps.max - gaps.min <= 2 * ROUNDING * largest) differences.means.fill(differences.means[0]!);
  const plain = own.size > 1 ? anova(differences) : null;
  if (!plain?.groups) return { ...pair, effectSd: null, outerEffectSd: null, differenceSd: null };

  const { groups, clusters } = clusterOf ? anova(differences, clustersOf(own, clusterOf)) : plain;
  const noise = parts.flatMap(({ runs, weight }, part) => runNoise(runs, at(shared, part), weight ** 2));
  const outerTerms = (outer: Stratum, inner: Stratum): Terms => [
    [1 / outer.size, outer],
    [-1 / outer.size, inner],
  ];
  return {
    ...pair,
    effectSd: groups && noise.length === parts.length ? sdEstimate([[1, groups], ...noise]) : null,
    outerEffectSd: groups && clusters && sdEstimate(outerTerms(clusters, groups)),
    differenceSd: sdEstimate([[1, plain.groups]]),
  };
}

function addTimes(totals: Float64Array, weight: number, values: Float64Array): void {
  for (let unit = 0; unit < totals.length; unit++) totals[unit]! += weight * values[unit]!;
}

/** Takes away the run-to-run variance that is left, on average, in the arm's means of these units. */
function runNoise({ groups }: ArmRuns, shared: Grouped, factor: number): Terms {
  const { within } = anova(groups.columns());
  if (!within) return [];
  const { counts } = shared.columns();
  const { min, max } = extremesOf(counts);
  const weight = min === max ? 1 / min : columnTotal(counts.map((count) => 1 / count)) / shared.size;
  return [[-factor * weight, within]];
}
