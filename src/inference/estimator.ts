// From runs to the sample of one contrast.
import { at } from "../common/at.js";
import { weighsBySize } from "../design/levels.js";
import type { Design, Level } from "../design/model.js";
import { type Grouped, aligned, groupMeans } from "../stats/grouped.js";
import { sum } from "../stats/sum.js";
import type { Contrast } from "./contrast.js";
import type { Measure } from "./measure.js";
import { type Observations, type Regressed, ofClusters } from "./observations.js";
import type { Sample } from "./sample.js";
import { Blocks } from "./samples/blocks.js";
import { Groups } from "./samples/groups.js";
import { Pairs } from "./samples/pairs.js";
import { EVEN, unevennessOf, weighted } from "./size-weights.js";
import { type SummedUnits, summedSample } from "./summed.js";
import type { Regressor } from "../stats/indicator.js";

export interface Estimator {
  /** Whether arms are compared between observations, within each one, or between runs that are blocked by unit. */
  kind: "between" | "within" | "blocked";
  /** What counts as one observation. */
  level: Level;
  /** Whether every unit gets every arm. */
  paired: boolean;
  /** Whether clusters count in proportion to their units, and not equally. */
  weighsBySize: boolean;
}

export function estimatorAt(level: Level, design: Pick<Design, "assignment" | "generalizeTo">): Estimator {
  const paired = design.assignment.level === "run";
  const isWithin = paired || (design.assignment.level === "inner" && level === "outer");
  const kind = paired && level === "run" ? "blocked" : isWithin ? "within" : "between";
  return { kind, level, paired, weighsBySize: weighsBySize(design) };
}

/** How the units, numbered from 0, are arranged. */
export interface Units {
  count: number;
  /** By unit; null if there are none. Clusters and strata are numbered from 0 too. */
  clusters: { of: ArrayLike<number>; count: number } | null;
  stratumOf: ArrayLike<number> | null;
}

/** One metric's runs in one cell, on the analysis scale. */
export interface Runs {
  units: Units;
  /** For each of the design's arms, by unit. */
  arms: Grouped[];
  /** Each column of `adjust_for`, by unit. */
  covariates?: Regressor[];
  /** In place of all that, for each arm: its units as sums, which are already capped and totalled. */
  summed?: SummedUnits[][];
}

export interface Sampling {
  estimator: Estimator;
  measure: Measure;
  adjustments?: readonly { regress?(observations: Observations): Regressed }[];
  /** Whether the observations themselves are needed, and not just their moments. */
  keepsValues: boolean;
}

/** Null if the arms have nothing to compare. In a paired design, only units seen under all of them count. */
export function sampleOf(sampling: Sampling, runs: Runs, { arms, weights }: Contrast): Sample | null {
  return samplerOf(sampling, runs, arms)(weights, sampling.keepsValues);
}

/** As `sampleOf`, for any weighting of the same arms. Their runs are reduced and fitted once. */
export function samplerOf(
  sampling: Omit<Sampling, "keepsValues">,
  runs: Runs,
  compared: number[],
): (weights: number[], keepsValues: boolean) => Sample | null {
  const { estimator, measure, adjustments = [] } = sampling;
  const { kind, level } = estimator;
  const { summed } = runs;
  const isAdjusted = adjustments.some((each) => "regress" in each);
  if (summed) return (weights) => summedSample(summed, { arms: compared, weights }, isAdjusted);
  const shared = (arms: Grouped[]): Grouped[] => (estimator.paired ? aligned(arms, runs.units.count) : arms);
  const reduced = shared(compared.map((arm) => at(runs.arms, arm))).map((arm) => measure.reduce(arm));
  // A measure may leave out units that have too few runs.
  const { arms, freedom, drifts } = observed(sampling, shared(reduced), runs);
  let between: Groups | null = null;
  const ofValues = (weights: number[], keepsValues: boolean): Sample | null => {
    if (between && !keepsValues) return between.reweighted(weights);
    if (kind === "between") {
      const stratumOf = level === "outer" ? strataOfClusters(runs.units) : runs.units.stratumOf;
      return (between = Groups.of(arms, weights, {
        stratumOf,
        countsRuns: level === "run",
        keepsValues,
        freedom,
      }));
    }
    if (at(arms, 0).size === 0) return null;
    return kind === "within"
      ? Pairs.of(arms, weights, keepsValues, at(freedom, 0))
      : Blocks.of(arms, weights);
  };
  return (weights, keepsValues) => {
    const sample = ofValues(weights, keepsValues);
    if (sample && reduced.some(({ stepVariance }) => stepVariance > 0))
      sample.stepVariance = sum(reduced.map(({ stepVariance }, arm) => at(weights, arm) ** 2 * stepVariance));
    if (sample && drifts)
      sample.driftVariance = sum(drifts.map((drift, arm) => at(weights, arm) * drift)) ** 2;
    return sample;
  };
}

/** One value for each unit or cluster that the test counts. */
function observed(
  { estimator, adjustments = [] }: Omit<Sampling, "keepsValues">,
  values: Grouped[],
  runs: Runs,
): Regressed {
  const { kind, level, paired, weighsBySize: bySize } = estimator;
  const { units, covariates: columns = [] } = runs;
  const isFitted = columns.length > 0 && !paired && level !== "run" && values.every(({ size }) => size > 0);
  const step = isFitted ? adjustments.find((each) => "regress" in each) : undefined;
  if (step?.regress && kind === "between" && level === "outer")
    return step.regress({
      ...ofClusters({ arms: values, columns }, units.clusters!, bySize),
      stratumOf: strataOfClusters(units),
    });
  const stratumOf = level === "outer" ? units.clusters!.of : units.stratumOf;
  const ofUnits = step?.regress?.({ arms: values, columns, stratumOf, weighsByCount: false }) ?? {
    arms: values,
    freedom: values.map(() => 1),
  };
  if (level !== "outer") return ofUnits;
  const [arms, freedom] = byCluster(estimator, ofUnits.arms, units.clusters!);
  return { arms, freedom };
}

/** Each arm's value in each cluster, and the share of its degrees of freedom that their weights leave. */
function byCluster(
  { kind, weighsBySize: bySize }: Estimator,
  units: Grouped[],
  clusters: NonNullable<Units["clusters"]>,
): [Grouped[], number[]] {
  const own = units.map((arm) => groupMeans(arm, clusters));
  const arms = kind === "within" ? aligned(own, clusters.count) : own;
  if (!bySize) return [arms, arms.map(() => 1)];
  // A difference within a cluster stands for all of its units, whichever arm they got.
  const sizes = arms.map((arm) =>
    arm
      .columns()
      .counts.map((count, cluster) =>
        kind === "within" ? sum(arms.map(({ counts }) => counts[cluster]!)) : count,
      ),
  );
  const unevenness = sizes.map(unevennessOf);
  return [
    arms.map((arm, index) => (unevenness[index] === EVEN ? arm : weighted(arm, at(sizes, index)))),
    unevenness.map(({ freedom }) => freedom),
  ];
}

function strataOfClusters({ clusters, stratumOf }: Units): number[] | null {
  if (stratumOf === null) return null;
  const strata: number[] = [];
  for (let unit = 0; unit < stratumOf.length; unit++) strata[clusters!.of[unit]!] = stratumOf[unit]!;
  return strata;
}
