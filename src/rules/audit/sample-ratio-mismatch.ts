import { pText } from "../../common/p-value.js";
import { code, count, listed, percent, pluralOf } from "../../common/words.js";
import { type Design, levelName } from "../../design/model.js";
import { sum } from "../../stats/sum.js";
import { allocate, sharesOf, takesTurns, tally } from "../../schedule/allocation.js";
import { departure } from "../../stats/contingency.js";
import { chiSquareTail } from "../../stats/distributions.js";
import { type AuditContext, isSummed, memberAt } from "../../audit/context.js";
import type { Rule } from "../rule.js";
import { totalsByArm } from "../../audit/sums/accounts.js";
import { areAllPlaced, placedByArm } from "../../audit/placed-rows.js";
import { unevenClusters } from "./cluster-sizes.js";

const LEVEL = 0.001;
const UNSEEN = -2;

export const sampleRatioMismatch: Rule<AuditContext> = {
  name: "sample-ratio-mismatch",
  family: "audit",
  severity: "error",
  summary:
    "Without `units`, the arms' counts depart from their weights, or their clusters differ in size (p < 0.001).",
  why: "If one arm has fewer units than chance explains, something removed them: a crash before logging, a redirect, a filter for bots. The units that are left are no longer like the other arm's.",
  bad: "# equal weights\nold: 5,300 users\nnew: 4,700 users",
  good: "old: 5,040 users\nnew: 4,960 users",
  *check(context) {
    const { design, dueArms } = context;
    if (design.analysis.within.length > 0) return;
    yield* unevenClusters(context);
    if (!followsWeights(design) || (design.units !== null && dueArms !== null)) return;
    const all = assignedCounts(context);
    if (all === null) return;
    // A dropped arm falls behind by design, so the others are held to their weights among themselves.
    const running = [...design.arms.keys()].filter((arm) => context.progress.stages.droppedAt[arm] === null);
    const weights = takesTurns(design) ? allocate(design, sum(all)) : design.assignment.weights;
    const counts = running.map((arm) => all[arm]!);
    const shares = sharesOf(running.map((arm) => weights[arm]!));
    const p = chiSquareTail(departure(counts, shares), Math.max(1, counts.length - 1));
    if (p >= LEVEL) return;
    const members = pluralOf(levelName(design, design.assignment.level));
    const split = running
      .map((arm) => design.arms[arm]!)
      .map(
        ({ name }, arm) =>
          `${code(name)} has ${count(counts[arm]!)} (${percent(counts[arm]! / sum(counts), 3)}, planned ${percent(shares[arm]!, 3)})`,
      );
    yield {
      at: ["assignment"],
      message: `the arms' counts of ${members} do not match their weights`,
      details: [listed(split), `that is more uneven than chance explains (${pText(p)})`],
      help: `find where one arm's ${members} are lost between assignment and the log, mend it, and run again`,
      evidence: { counts, shares, p },
    };
  },
};

export function followsWeights(design: Design): boolean {
  return design.assignment.rule === "random" || design.assignment.rule === "hash" || takesTurns(design);
}

/** Units or clusters by the arm that each first ran under. Null if some have none, which could explain any skew. */
export function assignedCounts(context: AuditContext): number[] | null {
  if (isSummed(context)) {
    const counts = totalsByArm(context, ({ units }) => units);
    return sum(counts) === 0 || context.rows.some((row) => !context.analysed[row]) ? null : counts;
  }
  const { design, rows, armOf, units } = context;
  if (units.isRowEach && areAllPlaced(context)) return placedByArm(context).map(({ length }) => length);
  const arms = new Int32Array(units.ids.length).fill(UNSEEN);
  for (const row of rows) {
    const member = memberAt(context, design.assignment.level, row);
    if (member !== -1 && arms[member]! < 0) arms[member] = armOf[row]!;
  }
  const counts = tally(design, arms);
  return sum(counts) === 0 || arms.includes(-1) ? null : counts;
}
