// Values for lost runs that go against a verdict, where the units were summed.
import type { SummedContext } from "../audit/context.js";
import type { GroupMetric } from "../audit/sums/model.js";
import { at } from "../common/at.js";
import { clamp } from "../common/clamp.js";
import { isSum } from "../design/measured.js";
import { valueOfLost } from "../design/missing.js";
import type { Estimand } from "../design/model.js";
import { isTime, mayBeCensored, perSecond } from "../logs/cut-offs.js";
import { ONE, combination } from "../stats/power-sums.js";
import { sum } from "../stats/sum.js";
import { plannedLimit } from "./censored-runs.js";
import { type CensoredArm, censoringOf } from "./censoring.js";
import type { Challenge, WorstCase } from "./challenge.js";
import { type SummedValues, pooled } from "./summed-values.js";
import { driftOf } from "./unlogged.js";

/** No distribution has its 5th percentile more than this many SDs under its mean (Cantelli's inequality). */
const FARTHEST_TAIL = Math.sqrt(19);

/** The lost runs that `missing` does not settle. */
export function openLosses(estimand: Estimand, { lostRuns, cutOffRuns }: GroupMetric): number {
  const given = valueOfLost(estimand);
  if (given === null) return lostRuns;
  return given === 0 && mayBeCensored(estimand) ? cutOffRuns : 0;
}

/** As `worstCaseValues`. Sums hold no percentile, so a lost number is set as far out as the 5th could lie. */
export function worstCaseSums(
  { design, armOf }: SummedContext,
  values: SummedValues,
  { estimand, contrast, side, due, unlogged }: Omit<Challenge, "values" | "lost" | "leftOut">,
): WorstCase<SummedValues> {
  const compared = [...values].filter(([row]) => contrast.arms.includes(armOf[row]!));
  const groupsOf = (arm: number): GroupMetric[] =>
    compared.flatMap(([row, metric]) => (armOf[row] === arm ? metric : []));
  const spreadOf = (part: "value" | "divisor"): ReturnType<typeof pooled> =>
    pooled(compared.flatMap(([, { spread }]) => spread?.[part] ?? []));
  const seen = { value: spreadOf("value"), divisor: spreadOf("divisor") };
  const endOf = (part: keyof typeof seen, sign: number): number => {
    const { mean, variance, least, most } = seen[part];
    return clamp(mean - sign * FARTHEST_TAIL * Math.sqrt(variance), least, most);
  };
  const signs = contrast.weights.map((weight) => side * Math.sign(weight));
  const usualAt = (sign: number): number =>
    estimand.type === "number" ? endOf("value", sign) : Number(sign < 0);

  const arms = contrast.arms.map((arm, term): CensoredArm => {
    const cutOff = sum(groupsOf(arm).map(({ cutOffRuns }) => cutOffRuns));
    const other = sum(groupsOf(arm).map((metric) => openLosses(estimand, metric))) - cutOff;
    return { runs: at(due, term), isHurt: at(signs, term) < 0, cutOff, other };
  });
  const censoring = mayBeCensored(estimand)
    ? censoringOf(arms, () => ({ mean: seen.value.mean, dearest: seen.value.most }))
    : null;
  const [low, high] = estimand.range;
  const cap = estimand.cap?.value ?? Infinity;
  const isFilled = valueOfLost(estimand) !== null;
  const isTotal = estimand.per !== null || (isSum(estimand) && design.repeatsVary);
  const perUnit = isSum(estimand) ? design.repeats : 1;
  let censoredAt: number | null = null;

  const withLosses = (metric: GroupMetric, term: number): GroupMetric => {
    const { value, divisor, cutOffRuns, lostShare, sums, spread } = metric;
    const [sign, open] = [at(signs, term), openLosses(estimand, metric)];
    if (open === 0) return metric;
    const usual = usualAt(sign);
    const limit = isTime(estimand.metric)
      ? plannedLimit(design, at(contrast.arms, term)) * perSecond(estimand.metric)
      : 0;
    const totalOf = (kind: "cutOff" | "other", count: number): number => {
      if (count === 0) return 0;
      const own = censoring?.(at(arms, term), { kind, least: kind === "cutOff" ? limit : 0, usual }) ?? usual;
      const counted = Math.min(clamp(own, low ?? -Infinity, high ?? Infinity), cap);
      if (own > usual) censoredAt = Math.max(censoredAt ?? counted, counted);
      return count * counted;
    };
    const each = (totalOf("cutOff", cutOffRuns) + totalOf("other", open - cutOffRuns)) / open;
    const lost = open / sums.count;
    // These runs are already counted, as zeros.
    if (isFilled)
      return {
        ...metric,
        value: combination([1, value], [lost * each * (isTotal ? 1 : perUnit / design.repeats), ONE]),
      };
    return {
      ...metric,
      hasValues: true,
      value: isTotal
        ? combination([1, value], [lost * each, ONE])
        : combination([1 - lostShare, value], [lostShare * each * perUnit, ONE]),
      // A larger divisor lowers a ratio.
      divisor:
        divisor && combination([1, divisor], [lost * (spread?.divisor ? endOf("divisor", -sign) : 1), ONE]),
    };
  };
  const filled = new Map(values);
  for (const [row, metric] of compared)
    filled.set(row, withLosses(metric, contrast.arms.indexOf(armOf[row]!)));

  if (unlogged) {
    const own = [...filled].filter(([row, { hasValues }]) => hasValues && armOf[row] === unlogged.arm);
    const sign = at(signs, contrast.arms.indexOf(unlogged.arm));
    const mean =
      sum(own.map(([, { sums, value }]) => sums.count * sums.moments(value).mean)) /
      sum(own.map(([, { sums }]) => sums.count));
    const value =
      perUnit *
      Math.min(valueOfLost(estimand) ?? clamp(usualAt(sign), low ?? -Infinity, high ?? Infinity), cap);
    const drift = driftOf(unlogged, mean, value, sign);
    for (const [row, metric] of own)
      filled.set(row, { ...metric, value: combination([1, metric.value], [drift, ONE]) });
  }
  return { values: filled, censoredAt };
}
