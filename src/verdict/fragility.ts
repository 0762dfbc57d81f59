// Whether each verdict survives its lost runs going against it.
import { type AuditContext, type SummedContext, isSummed } from "../audit/context.js";
import { at } from "../common/at.js";
import { groupBy } from "../common/group-by.js";
import { code, figure } from "../common/words.js";
import { isInteraction } from "../design/factorial.js";
import type { Procedure } from "../inference/analysis.js";
import { type Contrast, contrastOf } from "../inference/contrast.js";
import { sharers } from "../inference/family.js";
import type { Fragile } from "../rules/audit/lost-runs.js";
import type { Measured } from "./compare.js";
import { agree, isDecided } from "./earlier-looks.js";
import type { AnalysisResult } from "./model.js";
import { worstCaseValues, isFilledByPairs, worstCaseDivisors } from "./worst-case.js";
import { dueByArm, totalsByArm } from "../audit/sums/accounts.js";
import { sum } from "../stats/sum.js";
import { valueOfLost } from "../design/missing.js";
import { cutOffReader } from "../logs/run-flags.js";
import { mayBeCensored } from "../logs/cut-offs.js";
import type { Challenge, WorstCase } from "./challenge.js";
import { openLosses, worstCaseSums } from "./worst-sums.js";
import { type Unlogged, unloggedUnits } from "./unlogged.js";
import { dueRowsByArm, unmarked } from "../audit/placed-rows.js";
import { leftOutRows } from "./left-out.js";

/** Up to this share lost, the worst case need only pass at twice alpha. */
const FEW_LOST = 0.05;
/** Past this share, a percentile of the numbers that are left is no bound on those that are gone. */
const MOST_LOST = 0.25;

const OR_BEYOND = ", or as the extreme values that only the other arm has";

export interface Judging {
  procedure: Procedure;
  measured: Measured[];
  /** The verdicts that the log would get from another procedure, or with other values. */
  verdictsOf: (procedure: Procedure, measured: Measured[]) => AnalysisResult[];
}

export interface FragileResult extends Fragile {
  result: AnalysisResult;
}

export function fragileResults(
  runs: AuditContext,
  judging: Judging,
  results: AnalysisResult[],
): FragileResult[] {
  const decided = results.filter(isDecided);
  const passed = decided.filter(({ role }) => role === "primary").length;
  const questions = groupBy(decided, ({ estimand, arm, reference }) =>
    JSON.stringify([estimand, arm, reference]),
  );
  return [...questions.values()].flatMap((cells) => {
    const fragile = fragileCells(runs, judging, cells, passed, true);
    if (
      at(runs.design.estimands, cells[0].estimand).missing !== "drop" ||
      !fragile.some(({ leftOut }) => leftOut > 0)
    )
      return fragile;
    // `drop` speaks for runs that have no value, and not for rows that were left out.
    const alone = fragileCells(runs, judging, cells, passed, false);
    return alone.length > 0 ? alone : fragile.map((each) => ({ ...each, leftOut: 0 }));
  });
}

/** `cells` are the decided results of one estimand and comparison. */
function fragileCells(
  runs: AuditContext,
  { procedure, measured, verdictsOf }: Judging,
  cells: [AnalysisResult, ...AnalysisResult[]],
  passed: number,
  countsLost: boolean,
): FragileResult[] {
  const [first] = cells;
  const { arm, reference, estimand: index, role, type } = first;
  const metric = measured.find((each) => each.index === index)!;
  const contrast = contrastOf(runs.design, first);
  const unlogged = countsLost ? unloggedUnits(runs, contrast) : null;
  const leftOut = leftOutRows(runs, contrast.arms);
  const losses = isSummed(runs)
    ? lossesInSums(runs, metric, contrast, unlogged)
    : lossesInRows(runs, metric, { contrast, unlogged, leftOut }, countsLost);
  const outside = (unlogged?.units ?? 0) * runs.design.repeats + leftOut.length;
  const [lost, total] = [losses.lost + outside, losses.total + outside];
  if (lost === 0) return [];
  const facts = {
    estimand: index,
    arm,
    reference,
    lost,
    runs: total,
    leftOut: leftOut.length,
    unlogged: unlogged && { arm: at(runs.design.arms, unlogged.arm).name, units: unlogged.units },
  };
  if (type === "number" && lost > MOST_LOST * total)
    return cells.map((result) => ({ ...facts, result, counting: null, censoredAt: null }));

  const { family, stopping } = procedure;
  // The test is made alone, so it is given the level that Holm's steps had reached.
  const step = role === "primary" ? family.size / sharers(family, passed - 1) : 1;
  const laxer = step * (lost <= FEW_LOST * total ? 2 : 1);
  const alone: Procedure = {
    ...procedure,
    contrasts: [contrast],
    family: { ...family, stepsDown: false },
    stopping: { ...stopping, tailAt: (look) => Math.min(0.5, laxer * stopping.tailAt(look)) },
  };
  const fragile = new Map<AnalysisResult, FragileResult>();
  for (const side of [1, -1]) {
    const atStake = cells.filter((result) => sidesOf(result, metric).includes(side));
    if (atStake.length === 0) continue;
    const analysis = { ...metric.analysis, ...alone, estimator: metric.analysis.estimator };
    const { values, censoredAt } = losses.against(side);
    const worst = verdictsOf(alone, [{ ...metric, ...values, analysis }]);
    const byCell = new Map(worst.map((result) => [JSON.stringify(result.cell), result]));
    const counting = countingText(runs, first, side, unlogged);
    for (const result of atStake)
      if (!agree(result, byCell.get(JSON.stringify(result.cell))!))
        fragile.set(result, { ...facts, result, counting, censoredAt });
  }
  return [...fragile.values()];
}

/** Of the runs that are due in a contrast's arms. */
interface Losses {
  /** Those that `missing` gives no value. */
  lost: number;
  total: number;
  /** The values, with the lost runs going against a difference of this sign. */
  against: (side: number) => WorstCase<Partial<Measured>>;
}

function lossesInRows(
  runs: AuditContext,
  metric: Measured,
  { contrast, unlogged, leftOut }: Pick<Challenge, "contrast" | "unlogged" | "leftOut">,
  countsLost: boolean,
): Losses {
  const { armOf } = runs;
  const { estimand, values } = metric;
  // No `missing: 0` makes it true that a run which timed out spent nothing.
  const isNotFree = valueOfLost(estimand) === 0 && mayBeCensored(estimand) ? cutOffReader(runs.table) : null;
  const lost = runs.metrics[metric.index]!.lost.filter(
    (row) =>
      countsLost && contrast.arms.includes(armOf[row]!) && (Number.isNaN(values[row]) || isNotFree?.(row)),
  );
  const byArm = dueRowsByArm(runs);
  const due = contrast.arms.map((arm) => unmarked(at(byArm, arm), runs.excluded).length);
  const against: Losses["against"] = (side) => {
    const challenge = { estimand, values, lost, contrast, side, due, unlogged, leftOut };
    const worst = worstCaseValues(runs, challenge);
    const divisors = metric.divisors && worstCaseDivisors(runs, metric.divisors, challenge);
    return { ...worst, values: { values: worst.values, divisors } };
  };
  return { lost: lost.length, total: sum(due), against };
}

function lossesInSums(
  runs: SummedContext,
  { estimand, index, summed }: Measured,
  contrast: Contrast,
  unlogged: Unlogged | null,
): Losses {
  const compared = (byArm: number[]): number[] => contrast.arms.map((arm) => at(byArm, arm));
  const due = compared(dueByArm(runs));
  return {
    lost: sum(compared(totalsByArm(runs, ({ metrics }) => openLosses(estimand, metrics[index]!)))),
    total: sum(due),
    against(side) {
      const worst = worstCaseSums(runs, summed!, { estimand, contrast, side, due, unlogged });
      return { ...worst, values: { summed: worst.values } };
    },
  };
}

/** The ways in which the verdict says that the difference lies from a bound. */
function sidesOf(
  { verdict, estimate, carriedFrom }: AnalysisResult,
  { analysis: { hypothesis } }: Measured,
): number[] {
  const { bounds, eitherWay } = hypothesis;
  const seen = Math.sign(carriedFrom?.estimate ?? estimate ?? 0);
  if (verdict === "supported") return eitherWay ? [seen] : bounds.map(({ side }) => side);
  return [bounds.length > 1 ? seen : -hypothesis.direction];
}

function countingText(
  { design, sums }: AuditContext,
  { type, arm, reference, estimand: index }: AnalysisResult,
  side: number,
  unlogged: Unlogged | null,
): string {
  const estimand = at(design.estimands, index);
  const given = valueOfLost(estimand);
  if (given !== null && unlogged) return `they count as ${figure(given, 6)}`;
  if (type === "preference") return `they count as won by ${code(side > 0 ? reference : arm)}`;
  if (isFilledByPairs(design, estimand))
    return `each has the ${side > 0 ? "5th" : "95th"} percentile of the differences${OR_BEYOND}`;
  const tails =
    estimand.quantile === null
      ? ["the 5th percentile", "the 95th percentile"]
      : ["the lowest value", "the highest value"];
  const bounds = ["the least that the 5th percentile can be", "the most that the 95th can be"];
  const ends = type === "binary" ? ["0", "1"] : sums ? bounds : tails;
  const [own, other] = side > 0 ? ends : ends.toReversed();
  if (isInteraction(design, { arm })) return `they count as ${own} or ${other}, whichever goes against it`;
  const beyond = type === "number" && estimand.quantile === null && !sums ? OR_BEYOND : "";
  return `they count as ${own} under ${code(arm)} and ${other} under ${code(reference)}${beyond}`;
}
