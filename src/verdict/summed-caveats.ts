// What sums cannot show, of all that an audit of the runs would have checked.
import type { SummedContext } from "../audit/context.js";
import { totalsByArm } from "../audit/sums/accounts.js";
import { code, figure, listed, pluralOf } from "../common/words.js";
import { decides } from "../design/model.js";
import type { ArmSummary } from "../logs/run-table.js";
import { groupBy } from "../common/group-by.js";
import { sum } from "../stats/sum.js";
import type { Caveat } from "./model.js";

/** With fewer units an arm, a ratio's or a regression's interval can be a percent or so from the rows'. */
const FEW_UNITS = 200;
/** Past this ratio of two arms' sizes, a long tail can bias the t test. */
const LOPSIDED = 1.1;

export function summedCaveats(runs: SummedContext): Caveat[] {
  const { design, sums, table } = runs;
  const { name } = design.inner;
  const counts = totalsByArm(runs, ({ units }) => units);
  const deciding = design.estimands.filter(decides);
  const arms = table.summed!.arms ?? [];
  const unseen = "a split that changed over time";
  const isDaily = [...sums.groups.values()].every(({ day, tenth }) => (day ?? tenth) !== null);
  const texts = sums.isQueried
    ? [
        `the results are sums, which cannot show ${listed(
          [
            ...(sums.showsErrors ? [] : ["errors", "replays from a cache"]),
            ...(isDaily ? [] : [unseen]),
            "settings that differ between the arms",
            "copied rows",
            `${pluralOf(name)} that came in clusters`,
          ],
          "or",
          Infinity,
        )}`,
        deciding.some(({ per, adjustFor }) => per !== null || adjustFor.length > 0) &&
          Math.min(...counts) < FEW_UNITS * runs.structure.cells.length &&
          `with so few ${pluralOf(name)}, the intervals are only close to those that the rows would give`,
      ]
    : [
        `the results are one row an arm, which takes on trust that each ${name} is counted once, under one arm, and that none was lost or left out`,
        `such a table cannot show errors, a crash that was logged as 0 or -1, ${unseen} or ${pluralOf(name)} that came in clusters`,
        design.delivery.length > 0 &&
          "it does not show that the treatment arrived, so `delivery` was not checked",
        arms.some(({ isRate }) => !isRate) &&
          deciding.some(({ type }) => type === "number") &&
          Math.max(...counts) > LOPSIDED * Math.min(...counts) &&
          "nor can it show a long tail, which makes a false win likelier where the arms differ in size",
        ...[...groupBy(arms, ({ metric }) => metric).values()].map(roundingText),
      ];
  return texts.flatMap((text) => (text ? [{ rule: "summed-results", text }] : []));
}

/** Means are often copied from a dashboard, with fewer digits than a large experiment resolves. */
function roundingText(arms: [ArmSummary, ...ArmSummary[]]): string | false {
  if (arms.every(({ isRate }) => isRate)) return false;
  const step =
    10 **
    -Math.max(
      ...arms.map(({ mean }) => /\.(\d+)/.exec(mean.toFixed(12).replace(/0+$/, ""))?.[1]?.length ?? 0),
    );
  const error = Math.sqrt((2 * sum(arms.map(({ count, squares }) => squares / count ** 2))) / arms.length);
  const whose = arms[0].metric === null ? "the means" : `the means of ${code(arms[0].metric)}`;
  return (
    step > error &&
    `${whose} are given to the nearest ${figure(step)}, which is more than their difference's standard error`
  );
}
