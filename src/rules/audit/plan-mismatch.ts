import { at } from "../../common/at.js";
import { code, counted, figure, percent } from "../../common/words.js";
import { armsBehind } from "../../design/factorial.js";
import { poolsRuns } from "../../design/measured.js";
import { lowerIsBetter } from "../../design/missing.js";
import type { EstimandPlan } from "../../planning/model.js";
import { Summary, summaryAt } from "../../stats/summary.js";
import { placeIn } from "../estimands.js";
import type { Fault } from "../rule.js";
import type { Audit, AuditRule } from "./audit-rule.js";
import { rowEvidence, seeRows } from "./rows.js";
import { placedByArm } from "../../audit/placed-rows.js";
import type { AuditContext } from "../../audit/context.js";
import { comparedPairs } from "../../design/factorial.js";
import { positionOf } from "../../inference/contrast.js";

/** Standard errors that chance does not explain. */
const BEYOND_CHANCE = 3.3;

/** A mean is far off by this share of the planned one, and an SD at this many times the planned one. */
const FAR = { mean: 1 / 3, sd: 1.5 };
const FEWEST_UNITS = 8;
/** The share of one arm's runs that must be better than `range` allows. */
const RESCALED = 0.1;

const BROKEN_REFERENCE = {
  severity: "error",
  details: ["every one of its runs failed, as when its key or its set-up is broken, and anything beats that"],
  help: "mend that arm and run the experiment again; if it really never passes, `amend` the plan's `noise` to say so",
} satisfies Partial<Fault>;

export const planMismatch: AuditRule = {
  name: "plan-mismatch",
  family: "audit",
  severity: "error",
  milder: "warning",
  summary:
    "The reference's mean is off the plan's by a third, its SD is over 1.5 times the plan's, or values leave `range`. It is an error only if a reference that should pass never does, or an arm alone beats `range`.",
  why: "The log may hold another metric, unit of measure or kind of task than planned. The test holds its level, but the planned power does not apply, and an effect or margin means something else.",
  bad: "# noise: { mean: 2, sd: 0.5 }\ntask,arm,latency\nt1,old,2140",
  good: "task,arm,latency\nt1,old,2.14",
  *check(context) {
    for (const planned of context.planned) {
      const values = context.metrics[planned.index]?.values;
      if (!values || planned.estimand.type === "preference") continue;
      const fault =
        outOfRange(context, planned, values) ??
        unlikePlan(context, planned, (reference) => referenceRuns(context, reference, values));
      if (fault) yield fault;
    }
  },
};

function outOfRange(context: Audit, planned: EstimandPlan, values: Float64Array): Fault | null {
  const { design, table, rows } = context;
  const { metric, range, scale, type } = planned.estimand;
  if (type !== "number" || range.every((end) => end === null)) return null;
  const [low, high] = [range[0] ?? -Infinity, range[1] ?? Infinity];
  const own = (row: number): number => (scale === "log" ? Math.exp(values[row]!) : values[row]!);
  const outside = rows.filter(
    (row) => Math.max(low - own(row), own(row) - high) > 1e-9 * Math.max(1, Math.abs(own(row))),
  );
  if (outside.length === 0) return null;
  // An arm that alone does better than the best that there is has been scored on another scale.
  const isTooGood = (row: number): boolean =>
    lowerIsBetter(planned.estimand) ? own(row) < low : own(row) > high;
  const shareIn = (name: string): number => {
    const ofArm = at(placedByArm(context), positionOf(design, name));
    return ofArm.filter(isTooGood).length / ofArm.length;
  };
  const isRescaled =
    outside.length >= FEWEST_UNITS &&
    comparedPairs(design).some(({ arm, reference }) => shareIn(arm) >= RESCALED && shareIn(reference) === 0);
  return {
    at: placeIn(planned, "range"),
    severity: isRescaled ? "error" : "warning",
    message: `${code(metric)} is outside its \`range\` in ${counted(outside.length, "run")}`,
    details: [`the first is ${figure(own(at(outside, 0)), 6)}`, seeRows(table, outside)],
    help: "correct the log if a value such as -1 stands for a lost run; otherwise the plan's `range` is wrong",
    evidence: { ...rowEvidence(table, outside), metric },
  };
}

export function unlikePlan(
  context: AuditContext,
  planned: EstimandPlan,
  seenUnder: (reference: string) => { runs: Summary; members: Summary },
): Fault | null {
  const { estimand } = planned;
  const noise = planned.noise?.[0];
  // The plan's figures for these are of a quantity that no single run has.
  if (!noise || poolsRuns(estimand) || estimand.overRepeats !== null || estimand.cap !== null) return null;
  const { runs, members } = seenUnder(noise.reference);
  if (members.count < FEWEST_UNITS) return null;
  const { metric, type, scale } = estimand;
  const { outer, inner, run } = noise.variances.reference;
  const spread = Math.sqrt(outer + inner + run);
  const shown = (value: number): string => (type === "binary" ? percent(value) : figure(value));
  const fault = (what: string, found: number, expected: number): Fault => ({
    at: placeIn(planned, "metric"),
    severity: "warning",
    message: `the ${what} of ${code(metric)} under ${code(noise.reference)} is ${shown(found)}, where the plan assumed ${shown(expected)}`,
    details: [
      context.design.analysis.resize === null
        ? "so the planned power does not hold for these runs"
        : "so the planned power holds only as far as `resize` makes up for it",
    ],
    help: "check that the column holds the planned metric, in the planned unit; size the next experiment from these runs",
    evidence: { metric, figure: what, found, planned: expected },
  });

  if (planned.mean !== null) {
    const expected = scale === "log" ? Math.log(planned.mean) : planned.mean;
    const size =
      scale === "log"
        ? 1
        : type === "binary"
          ? Math.min(expected, 1 - expected)
          : Math.max(Math.abs(expected), expected === 0 ? spread : 0);
    // A sample with no events has no spread of its own.
    const variance = Math.max(
      members.squares / (members.count - 1),
      type === "binary" ? expected * (1 - expected) : inner + outer,
    );
    const gap = Math.abs(runs.mean - expected);
    const isFar = gap > FAR.mean * size && gap > BEYOND_CHANCE * Math.sqrt(variance / members.count);
    if (isFar && type === "binary" && runs.mean === Number(lowerIsBetter(estimand)))
      return { ...fault("mean", runs.mean, expected), ...BROKEN_REFERENCE };
    if (isFar)
      return scale === "log"
        ? fault("geometric mean", Math.exp(runs.mean), planned.mean)
        : fault("mean", runs.mean, expected);
  }
  const { assignment, analysis } = context.design;
  const isGrouped = assignment.strata.length + analysis.within.length + analysis.by.length > 0;
  // Typed figures for a paired design may leave out how units differ, which its test does not see; and so may
  // those of a design that compares within groups.
  if (type === "binary" || estimand.noise.inShares || inner + outer === 0 || isGrouped) return null;
  const sd = Math.sqrt(runs.squares / (runs.count - 1));
  const isFar = sd > spread * Math.max(FAR.sd, 1 + BEYOND_CHANCE / Math.sqrt(2 * members.count));
  return isFar ? fault(scale === "log" ? "SD of the log" : "SD", sd, spread) : null;
}

/** The values of the reference's runs, and the means of its units or, if there are any, clusters. */
function referenceRuns(
  context: Audit,
  reference: string,
  values: Float64Array,
): { runs: Summary; members: Summary } {
  const { design, units } = context;
  const names = armsBehind(design, reference);
  const arms = placedByArm(context).filter((_, arm) => names.includes(design.arms[arm]!.name));
  const [runs, members] = [new Summary(), new Summary()];
  for (const rows of arms) runs.addAll(summaryAt(values, rows));
  if (units.isRowEach) return { runs, members: runs };
  const [totals, counts] = [new Float64Array(units.ids.length + 1), new Int32Array(units.ids.length + 1)];
  for (const rows of arms)
    for (const row of rows) {
      if (Number.isNaN(values[row])) continue;
      const unit = units.ofRow[row]!;
      const member = (units.clusters?.ofUnit[unit] ?? unit) + 1;
      totals[member]! += values[row]!;
      counts[member]!++;
    }
  for (let member = 0; member < counts.length; member++)
    if (counts[member]! > 0) members.add(totals[member]! / counts[member]!);
  return { runs, members };
}
