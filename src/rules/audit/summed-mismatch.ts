// `plan-mismatch`, on sums.
import { code, figure } from "../../common/words.js";
import { armsBehind } from "../../design/factorial.js";
import { decides } from "../../design/model.js";
import type { EstimandPlan } from "../../planning/model.js";
import { Summary } from "../../stats/summary.js";
import type { Fault } from "../rule.js";
import { unlikePlan } from "./plan-mismatch.js";
import type { SummedAudit } from "./summed-reuse.js";

export function* unlikeSums(context: SummedAudit): Iterable<Fault> {
  const { design, sums, rows, armOf, analysed } = context;
  for (const planned of context.planned.filter(({ estimand }) => decides(estimand))) {
    const seenUnder = (reference: string): { runs: Summary; members: Summary } => {
      const [names, members] = [armsBehind(design, reference), new Summary()];
      for (const row of rows) {
        const metric = sums.groups.get(row)!.metrics[planned.index]!;
        if (!analysed[row] || !metric.hasValues || !names.includes(design.arms[armOf[row]!]!.name)) continue;
        const { mean, squares } = metric.sums.moments(metric.value);
        members.addGroup(metric.sums.count, mean, squares);
      }
      // A unit's mean varies less than its runs, so this errs towards silence.
      return { runs: members, members };
    };
    const fault = outOfRange(context, planned) ?? unlikePlan(context, planned, seenUnder);
    if (fault) yield fault;
  }
}

function outOfRange(
  { sums, rows }: SummedAudit,
  { estimand: { metric, range }, index }: EstimandPlan,
): Fault | null {
  const outside = rows
    .flatMap((row) => sums.groups.get(row)!.metrics[index]!.spread?.value ?? [])
    .flatMap(({ count, least, most }) => (count > 0 && sums.isQueried ? [least, most] : []))
    .find((value) => value < (range[0] ?? -Infinity) || value > (range[1] ?? Infinity));
  if (outside === undefined) return null;
  return {
    at: ["estimand", index, "range"],
    severity: "warning",
    message: `${code(metric)} is outside its \`range\` in some runs, as at ${figure(outside, 6)}`,
    help: "sum a view with NULL in place of a value that stands for a lost run; otherwise the plan's `range` is wrong",
    evidence: { metric, value: outside },
  };
}
