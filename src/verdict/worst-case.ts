// Values for lost runs that go against a verdict.
import type { AuditContext } from "../audit/context.js";
import { at } from "../common/at.js";
import { clamp } from "../common/clamp.js";
import { lazy } from "../common/lazy.js";
import { poolsRuns } from "../design/measured.js";
import type { Estimand, Design } from "../design/model.js";
import { selectQuantile } from "../stats/quartiles.js";
import { columnTotal, sum } from "../stats/sum.js";
import { cutTails } from "./cut-tails.js";
import { valueOfLost } from "../design/missing.js";
import { censoredRuns } from "./censored-runs.js";
import { driftOf } from "./unlogged.js";
import type { Challenge, WorstCase } from "./challenge.js";
import { dueRowsByArm } from "../audit/placed-rows.js";
import { knownAt } from "../stats/known.js";
import { driftsFromLeftOut } from "./left-out.js";

const TAIL = 0.05;

/** Whether a lost run is set by its unit's difference. A ratio of totals or a quantile has no such differences. */
export function isFilledByPairs({ assignment }: Design, estimand: Estimand): boolean {
  return estimand.type === "number" && assignment.level === "run" && !poolsRuns(estimand);
}

/** A larger divisor lowers a ratio, so a lost one is taken from the other end than the value. */
export function worstCaseDivisors(
  runs: AuditContext,
  divisors: Float64Array,
  challenge: Challenge,
): Float64Array {
  const worstOf = worstLevel(runs, { ...challenge, values: divisors, side: -challenge.side });
  const filled = divisors.slice();
  for (const row of challenge.lost) if (Number.isNaN(filled[row])) filled[row] = worstOf(runs.armOf[row]!);
  return filled;
}

export function worstCaseValues(runs: AuditContext, challenge: Challenge): WorstCase<Float64Array> {
  const { estimand, values, lost, contrast, side, unlogged } = challenge;
  const { armOf } = runs;
  const levelOf = lazy(() => worstLevel(runs, challenge));
  const worstOf = isFilledByPairs(runs.design, estimand)
    ? worstDifference(runs, challenge)
    : (row: number): number => levelOf()(armOf[row]!);
  const isLog = estimand.scale === "log";
  const [min, max] = isLog ? [null, null] : estimand.range;
  const favoured = (arm: number): number =>
    side * Math.sign(at(contrast.weights, contrast.arms.indexOf(arm)));
  const filled = values.slice();
  const due = dueRowsByArm(runs);
  const knownByTerm = lazy(() => contrast.arms.map((arm) => knownAt(values, at(due, arm))));
  const tails = estimand.type === "number" ? cutTails(runs, challenge, knownByTerm) : null;
  const censored = censoredRuns(runs, challenge);
  let most = -Infinity;
  for (const row of lost) {
    const [arm, percentile] = [armOf[row]!, worstOf(row)];
    const worse = favoured(arm) > 0 ? Math.min : Math.max;
    const usual = worse(percentile, tails?.get(arm) ?? percentile);
    const value = censored?.(row, usual) ?? usual;
    filled[row] = clamp(value, min ?? -Infinity, max ?? Infinity);
    if (value > usual) most = Math.max(most, filled[row]);
  }
  const shift = (arm: number, drift: number): void => at(due, arm).forEach((row) => (filled[row]! += drift));
  if (unlogged) {
    const { arm } = unlogged;
    const own = knownAt(filled, at(due, arm));
    const given = valueOfLost(estimand);
    const value = given === null ? levelOf()(arm) : isLog ? Math.log(given) : given;
    shift(arm, driftOf(unlogged, columnTotal(own) / own.length, value, favoured(arm)));
  }
  if (challenge.leftOut.length > 0) {
    const drifts = driftsFromLeftOut(runs, challenge, (arm) => levelOf()(arm));
    contrast.arms.forEach((arm, term) => shift(arm, at(drifts, term)));
  }
  return { values: filled, censoredAt: most === -Infinity ? null : isLog ? Math.exp(most) : most };
}

/** The 5th percentile, counted from the end that is bad for `side`. Of a rare event that can lie past the mean. */
function unfavourable(values: Float64Array, side: number): number {
  const percentile = selectQuantile(values, side > 0 ? TAIL : 1 - TAIL);
  return side * Math.min(side * percentile, (side * columnTotal(values)) / values.length);
}

function worstLevel(
  runs: AuditContext,
  { estimand, values, contrast: { arms, weights }, side }: Challenge,
): (arm: number) => number {
  const seen = lazy(() => knownAt(values, ...dueRowsByArm(runs).filter((_, arm) => arms.includes(arm))));
  const endFor = (sign: number): number => {
    if (estimand.type !== "number") return Number(sign < 0);
    // A quantile heeds only which side of it a run falls on, and may itself lie past the 95th percentile.
    return estimand.quantile === null ? unfavourable(seen(), sign) : selectQuantile(seen(), Number(sign < 0));
  };
  const [bad, good] = [endFor(side), endFor(-side)];
  return (arm) => (at(weights, arms.indexOf(arm)) > 0 ? bad : good);
}

/** A lost run is set where its unit's difference comes out unfavourable. Arms that have no run at all share that. */
function worstDifference(runs: AuditContext, { values, contrast, side }: Challenge): (row: number) => number {
  const { armOf, units } = runs;
  const arms = contrast.arms.map((arm, term) => {
    const means = unitMeans(runs, values, arm);
    return {
      arm,
      weight: at(contrast.weights, term),
      means,
      usual: columnTotal(known(means)) / known(means).length,
    };
  });
  const differences = new Float64Array(units.ids.length).map((_, unit) =>
    sum(arms.map(({ weight, means }) => weight * means[unit]!)),
  );
  const gap = unfavourable(known(differences), side);
  return (row) => {
    const unit = units.ofRow[row]!;
    const own = arms.find(({ arm }) => arm === armOf[row])!;
    const empty = arms.filter(({ means }) => Number.isNaN(means[unit]));
    const moved = empty.length > 0 ? empty : [own];
    const start = (each: typeof own): number => (empty.includes(each) ? each.usual : each.means[unit]!);
    if (!moved.includes(own)) return start(own);
    const shortfall = gap - sum(arms.map((each) => each.weight * start(each)));
    return start(own) + shortfall / own.weight / moved.length;
  };
}

/** A plain loop: a typed array's `filter` boxes every value. */
function known(values: Float64Array): Float64Array {
  const kept = new Float64Array(values.length);
  let size = 0;
  for (let place = 0; place < values.length; place++)
    if (!Number.isNaN(values[place])) kept[size++] = values[place]!;
  return kept.subarray(0, size);
}

/** NaN for a unit with no value under the arm. */
function unitMeans({ armOf, units }: AuditContext, values: Float64Array, arm: number): Float64Array {
  const [totals, counts] = [new Float64Array(units.ids.length), new Float64Array(units.ids.length)];
  values.forEach((value, row) => {
    if (Number.isNaN(value) || armOf[row] !== arm) return;
    totals[units.ofRow[row]!]! += value;
    counts[units.ofRow[row]!]!++;
  });
  return totals.map((total, unit) => total / counts[unit]!);
}
