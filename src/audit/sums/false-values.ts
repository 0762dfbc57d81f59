// The numbers that a crash leaves in place of a value, taken out in SQL as `metricValues` takes them out of a log.
import { valueOfLost } from "../../design/missing.js";
import { mayBeCensored } from "../../logs/cut-offs.js";
import { PLACEHOLDERS, falseZeroFlag, mayHavePlaceholder } from "../../logs/metric.js";
import type { RunFlags } from "./flags.js";
import type { SummedMetric } from "./layout.js";
import { type Over, type Steps, addCount, flag } from "./steps.js";

/** `flags` is null if nobody has said which columns of errors the table has. */
export function dropFalseValues(
  steps: Steps,
  { estimand, prefix: m }: SummedMetric,
  flags: RunFlags | null,
): void {
  const logged = steps.runs[`${m}y`]!;
  const falsehoods: string[] = [];
  if (mayHavePlaceholder(estimand)) {
    const [least, greatest] = [`MIN(${logged})`, `MAX(CASE WHEN ${logged} < 0 THEN ${logged} END)`];
    steps.whole[`${m}placeholder`] =
      `CASE WHEN ${least} = ${greatest} AND ${least} IN (${PLACEHOLDERS.join(", ")}) THEN ${least} END`;
    falsehoods.push(`${logged} = w.${m}placeholder`);
  }
  const beside = falseZeroFlag(estimand);
  if (flags && beside)
    falsehoods.push(
      `(${logged} = 0 AND ${beside === "crash" ? `(${flags.crashed} OR ${flags.cutOff})` : flags.isError})`,
    );
  if (falsehoods.length > 0)
    steps.runs[`${m}y`] = `CASE WHEN ${falsehoods.join(" OR ")} THEN NULL ELSE ${logged} END`;
}

/** Why runs have no value, and how many count as free: without flags, any of those could be a crash. */
export function addCauses(
  steps: Steps,
  { estimand, prefix: m }: SummedMetric,
  flags: RunFlags | null,
  over: Over,
): void {
  const value = steps.runs[`${m}y`]!;
  if (flags)
    addCount(steps, `${m}crashed`, `${value} IS NULL AND (${flags.crashed} OR ${flags.cutOff})`, over);
  if (!mayBeCensored(estimand)) return;
  if (!flags)
    return addCount(
      steps,
      `${m}free`,
      `${valueOfLost(estimand) === 0 ? `COALESCE(${value}, 0)` : value} = 0`,
      over,
    );
  if (valueOfLost(estimand) !== 0) addCount(steps, `${m}free`, `${value} = 0`, over);
  addCount(steps, `${m}cut_off`, `${value} IS NULL AND ${flags.cutOff}`, over);
  // In a group of their own, so that the worst case's spread shows.
  steps.groups[`${m}is_cut_off`] = flag(`${m}cut_off > 0`);
}
