// The counts behind summed results.
import { valueOfLost } from "../../design/missing.js";
import { sum } from "../../stats/sum.js";
import { type SummedContext, isPlaced } from "../context.js";
import type { SummedGroup } from "./model.js";
import { dueRuns } from "./read-query.js";

/** A figure's total over some rows' groups. */
export function totalOf(
  { sums }: SummedContext,
  rows: number[],
  figure: (group: SummedGroup) => number,
): number {
  return sum(rows.map((row) => figure(sums.groups.get(row)!)));
}

/** For each of the design's arms. */
export function totalsByArm(runs: SummedContext, figure: (group: SummedGroup) => number): number[] {
  return runs.design.arms.map((_, arm) =>
    totalOf(
      runs,
      runs.rows.filter((row) => isPlaced(runs, row) && runs.armOf[row] === arm),
      figure,
    ),
  );
}

export function dueByArm(runs: SummedContext): number[] {
  return totalsByArm(runs, (group) => dueRuns(runs.design, group));
}

/** By arm, the runs of a primary or guardrail metric that have no value of their own. */
export function summedLosses(
  runs: SummedContext,
  index: number,
): Record<"absent" | "errored" | "empty" | "imputed", number>[] {
  const lost = totalsByArm(runs, ({ metrics }) => metrics[index]!.lostRuns);
  const errored = totalsByArm(runs, ({ metrics }) => metrics[index]!.crashed.runs);
  const isFilled = valueOfLost(runs.design.estimands[index]!) !== null;
  return totalsByArm(runs, (group) => dueRuns(runs.design, group) - group.runs).map((absent, arm) => ({
    absent,
    errored: errored[arm]!,
    empty: lost[arm]! - absent - errored[arm]!,
    imputed: isFilled ? lost[arm]! : 0,
  }));
}

/** The runs that the plan has no place for. */
export function unplannedRuns(runs: SummedContext): number {
  const { design, progress, rows } = runs;
  const repeated = totalOf(runs, progress.doubled, (group) => group.runs - group.units * design.repeats);
  return repeated + Math.max(0, totalOf(runs, rows, ({ units }) => units) - progress.units) * design.repeats;
}
