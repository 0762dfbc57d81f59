// What is known of one run's variance, from the pilot and from typed figures, which override it.
import { mapValues } from "../common/json.js";
import type { ByLevel, Design, Level, TypedNoise } from "../design/model.js";
import type { ArmNoise } from "../logs/noise.js";
import { sum } from "../stats/sum.js";
import { pooledVariance } from "./pilot-figures.js";

export interface KnownVariance {
  levels: ByLevel<number>;
  /** Variance that lies somewhere among the other levels; null if nothing is known of them. */
  rest: number | null;
}

const UNKNOWN: KnownVariance = { levels: {}, rest: null };

/** A `cv` as the SDs that it comes to. With no mean, they stay shares of it. */
export function inOwnUnits(typed: TypedNoise, mean: number | null): TypedNoise {
  if (!typed.inShares || mean === null) return typed;
  const times = (share: number): number => share * Math.abs(mean);
  return {
    ...typed,
    inShares: false,
    overallSd: typed.overallSd && times(typed.overallSd),
    sd: mapValues(typed.sd, times),
    effectSd: mapValues(typed.effectSd, times),
  };
}

/** From coarse to fine. */
export function levelsOf(design: Design): Level[] {
  return design.outer === null ? ["inner", "run"] : ["outer", "inner", "run"];
}

/** The levels that have no figure of their own. */
export function openLevels(design: Design, levels: ByLevel<number>): Level[] {
  return levelsOf(design).filter((level) => levels[level] === undefined);
}

/** A number metric's variance in one arm, of which `arms` are the pilot's evidence. */
export function knownVariance(design: Design, typed: TypedNoise, arms: ArmNoise[]): KnownVariance {
  const known = measured(design, arms);
  const { overallSd } = typed;
  return overridden(design, overallSd === null ? known : rescaled(design, known, overallSd ** 2), typed);
}

/** How a binary metric's variance is shared among the levels. The shares sum to 1. */
export function knownShares(
  design: Design,
  typed: TypedNoise,
  arms: ArmNoise[],
  rate: number,
): KnownVariance {
  const variance = rate * (1 - rate);
  // At a rate of 0 or 1 there is nothing to share out, so SDs say nothing and only `icc` counts.
  if (variance === 0) return overridden(design, rescaled(design, UNKNOWN, 1), { ...typed, sd: {} });
  const known = rescaled(design, measured(design, arms), variance);
  return rescaled(design, overridden(design, known, typed), 1);
}

/** The levels' variances with all the rest at `place`, or at the coarsest open level if `place` is not open. */
export function withRestAt(design: Design, { levels, rest }: KnownVariance, place?: Level): ByLevel<number> {
  if (rest === null) return levels;
  const open = openLevels(design, levels);
  const target = open.find((level) => level === place) ?? open[0];
  const filled = copyOf(levels);
  for (const level of open) filled[level] = level === target ? rest : 0;
  return filled;
}

/** To be added to. In Node 20, keys that are added to a spread copy give it a hidden class of its own, which slows every reader. */
function copyOf(levels: ByLevel<number>): ByLevel<number> {
  return Object.assign({}, levels);
}

function measured(design: Design, arms: ArmNoise[]): KnownVariance {
  const run = pooledVariance(arms, "run");
  const inner = pooledVariance(arms, "unit");
  const outer = design.outer && pooledVariance(arms, "outer");
  const levels = { ...(run !== null && { run }), ...(outer !== null && { outer }) };
  if (inner === null) return { levels, rest: remainder(pooledVariance(arms, "overall"), levels) };
  // A pilot that does not show the outer level cannot tell it from the inner one.
  if (design.outer !== null && outer === null) return { levels, rest: inner };
  return { levels: Object.assign(copyOf(levels), { inner }), rest: null };
}

/** A typed `icc` shares out the total anew; a typed SD replaces its level's alone. */
function overridden(design: Design, known: KnownVariance, typed: TypedNoise): KnownVariance {
  const total = totalOf(design, known);
  if (total !== null && Object.keys(typed.icc).length > 0) {
    const levels = mapValues(typed.icc, (share) => share * total);
    return { levels, rest: remainder(total, levels) };
  }
  const levels = Object.assign(
    copyOf(known.levels),
    mapValues(typed.sd, (sd) => sd * sd),
  );
  if (openLevels(design, levels).length === 0) return { levels, rest: null };
  const newlyPlaced = mapValues(levels, (variance, level) => (level in known.levels ? 0 : variance));
  return { levels, rest: remainder(known.rest, newlyPlaced) };
}

/** The same split of another total. If the split is not known, all of the total is unplaced. */
function rescaled(design: Design, known: KnownVariance, total: number): KnownVariance {
  const current = totalOf(design, known);
  if (current === null || current === 0) return { levels: {}, rest: total };
  const scaled = (variance: number): number => (variance * total) / current;
  return { levels: mapValues(known.levels, scaled), rest: scaled(known.rest ?? 0) };
}

function totalOf(design: Design, { levels, rest }: KnownVariance): number | null {
  if (rest === null && openLevels(design, levels).length > 0) return null;
  return sum(Object.values(levels)) + (rest ?? 0);
}

function remainder(total: number | null, placed: ByLevel<number>): number | null {
  return total === null ? null : Math.max(0, total - sum(Object.values(placed)));
}
