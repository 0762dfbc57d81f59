// The one sentence that says what a result licenses.
import { groupBy } from "../../common/group-by.js";
import { capitalised, code, count, counted, listed } from "../../common/words.js";
import { comparisonText } from "../../design/factorial.js";
import type { Plan } from "../../planning/model.js";
import type { AnalysisReport, AnalysisResult } from "../../verdict/model.js";
import { lostRuns } from "../../rules/audit/lost-runs.js";
import { stands } from "../../rules/rule.js";
import { scopeOf } from "../claim.js";
import { asItStoodClause, lateClause } from "./late-change.js";
import {
  allowanceText,
  amountText,
  claimedChange,
  confidenceOf,
  estimateText,
  marginText,
  rangeText,
  unsigned,
} from "./change.js";
import { precisionClause } from "./precision.js";
import { interactionText, qualifiers } from "./terms.js";
import { ruledOutClause } from "./ruled-out.js";
import { totalsClause } from "./totals.js";
import { cellText } from "./words.js";
import { goOnText, remeasuredSentence, whenText } from "./stopping.js";

const MOST_CLAUSES = 3;
const VERBS = {
  supported: "shows that",
  mixed: "shows that",
  contradicted: "shows, contrary to the plan's hope, that",
  inconclusive: "leaves open whether",
  futile: "makes it futile to go on trying to show that",
};

/** Results with the same conclusion, each of another cell. */
type Group = [AnalysisResult, ...AnalysisResult[]];

export function conclusionOf(report: AnalysisReport): string {
  const { plan, obstacle } = report;
  if (plan === null) return "The design is invalid, so nothing was analysed.";
  if (report.resize && report.look?.boundary === null)
    return remeasuredSentence(report.resize, report.look, plan.design);
  if (report.awaited) {
    const { of, reached, due } = report.awaited;
    const progress =
      of === "days"
        ? `This is day ${count(reached)} of ${count(due)}`
        : `The log has ${count(reached)} of the ${counted(due, plan.design.inner.name)} that the next look needs`;
    return `${progress}, so the experiment goes on, and no comparison is shown unless you ask with \`--unblind\`.`;
  }
  if (report.blinded)
    return "The log is short of a planned look, so there is no verdict, and no comparison is shown unless you ask with `--unblind`.";
  if (obstacle === null)
    return `${lookClause(report)} ${verdictClauses(report, plan)}${caveatClause(report)}.`;
  if (obstacle === "purpose") return forPurpose(report, plan);
  const rules = [...new Set(report.findings.filter(stands).map(({ rule }) => code(rule)))];
  const cause = {
    invalid: "The design is invalid",
    unregistered: "The design was never registered",
    changed: "The design is not the one that was registered",
    incomplete: "The log does not hold the planned runs",
    audit: `The runs fail their audit (${listed(rules)})`,
    lost: lossClause(report),
    amended: lateClause(report),
  }[obstacle];
  return `${cause}, so these figures only describe the log and license no claim${asItStoodClause(report)}.`;
}

function lossClause({ runs, findings }: AnalysisReport): string {
  const dependence = findings.find(({ rule }) => rule === lostRuns.name);
  if (dependence) return capitalised(dependence.message);
  const emptied = runs
    .filter((arm) => arm.excluded + arm.errored + arm.missing === arm.runs)
    .map(({ arm }) => code(arm));
  return emptied.length > 0
    ? `No sound run of ${listed(emptied, "or", MOST_CLAUSES)} is left`
    : "Too few runs are left for the planned test";
}

function forPurpose(report: AnalysisReport, plan: Plan): string {
  const { results } = report;
  const { design } = plan;
  if (design.purpose === "pilot")
    return "A pilot licenses no claim; `ablint noise` turns its log into a noise floor.";
  if (design.purpose !== "estimate")
    return `The design is ${design.purpose}, so these figures only describe the log and license no claim${asItStoodClause(report)}.`;
  const primaries = results.filter(({ role }) => role === "primary");
  const [first] = primaries;
  if (!first) return "The design compares nothing, so it gives no estimate.";
  const allowance = allowanceText(plan, first);
  const estimates = primaries.map(
    (result) =>
      `${result.quantity} at ${estimateText(claimedChange(result))} for ${comparisonText(design, result)}${qualifiers(design, result)}${inCells([result], plan)}`,
  );
  return `The result tests no claim, and puts the change in ${some(estimates)}, with ${confidenceOf(plan, first)} confidence${allowance ? ` over ${allowance}` : ""}, ${scopeOf(plan)}${precisionClause(plan, primaries)}${caveatClause(report)}.`;
}

function lookClause({ look }: AnalysisReport): string {
  return look === null || look.decision === "end" ? "The result" : `At ${whenText(look)}, the result`;
}

function verdictClauses({ results, look }: AnalysisReport, plan: Plan): string {
  const primaries = results.filter(({ role }) => role === "primary");
  const interval = primaries.length === 1 ? intervalClause(primaries[0]!, plan) : "";
  const clauses = Object.entries(VERBS).flatMap(([verdict, verb]) => {
    const groups = byStatement(primaries.filter((result) => result.verdict === verdict));
    const statements = groups.map((group) =>
      withBrackets(statement(group, plan) + inCells(group, plan), interval),
    );
    return groups.length > 0 ? [`${verb} ${some(statements)}`] : [];
  });
  const next = look?.decision === "continue" ? `; ${goOnText(look, plan.design)}` : "";
  return `${clauses.join(", and ")}, ${scopeOf(plan)}${ruledOutClause(primaries, plan, (cells) => inCells(cells, plan))}${totalsClause(results, plan)}${guardrailClause(results, plan)}${next}`;
}

/** Brackets that would follow others join them. */
function withBrackets(text: string, brackets: string): string {
  return brackets && text.endsWith(")")
    ? `${text.slice(0, -1)}; ${brackets.slice(" (".length)}`
    : text + brackets;
}

function guardrailClause(results: AnalysisResult[], plan: Plan): string {
  const guardrails = results.filter(({ role }) => role === "guardrail");
  const having = (verdict: string): Group[] =>
    byStatement(guardrails.filter((result) => result.verdict === verdict));
  const whose = ([{ arm }]: Group): string => (plan.design.comparisons.length > 1 ? ` for ${code(arm)}` : "");
  const failed = having("contradicted").map((group) => statement(group, plan) + inCells(group, plan));
  const open = having("inconclusive").map((group) => group[0].quantity + whose(group) + inCells(group, plan));
  const hopeless = having("futile").map((group) => statement(group, plan) + inCells(group, plan));
  const troubles = [
    ...(failed.length > 0 ? [`a guardrail fails, as ${some(failed)}`] : []),
    ...(hopeless.length > 0
      ? [`a guardrail is given up, as it is futile to go on trying to show that ${some(hopeless)}`]
      : []),
    ...(open.length > 0 ? [`a guardrail is unsettled (${some(open)})`] : []),
  ];
  if (troubles.length === 0)
    return guardrails.length > 0 && having("mixed").length === 0 ? ", and every guardrail holds" : "";
  const won = results.some(({ role, verdict }) => role === "primary" && verdict === "supported");
  if (!won) return `; ${listed(troubles)}`;
  const several = plan.design.comparisons.length * plan.structure.cells.length > 1;
  return `; but ${listed(troubles)}, so ${several ? "there " : ""}the change is not shown to be safe`;
}

function caveatClause({ caveats }: AnalysisReport): string {
  return caveats.length > 0 ? `; note that ${caveats.map(({ text }) => text).join("; ")}` : "";
}

function some(clauses: string[]): string {
  if (clauses.length <= MOST_CLAUSES) return listed(clauses);
  const rest = clauses.length - MOST_CLAUSES + 1;
  return `${listed(clauses.slice(0, -rest))} (and ${count(rest)} more like them)`;
}

function byStatement(results: AnalysisResult[]): Group[] {
  const groups = groupBy(results, (result) =>
    JSON.stringify([result.estimand, result.arm, result.reference, verbOf(result)]),
  );
  return [...groups.values()];
}

function isUnshown(verdict: AnalysisResult["verdict"]): boolean {
  return verdict === "inconclusive" || verdict === "futile";
}

/** What was seen or, if nothing was shown, what was hoped for. */
function verbOf({ verdict, direction, estimate, margin, equivalence, carriedFrom }: AnalysisResult): string {
  if (equivalence) return verdict === "contradicted" ? "is more than" : "is within";
  if (margin !== null) return verdict === "contradicted" ? "is more than" : "is no more than";
  const change = isUnshown(verdict) ? direction : (carriedFrom?.estimate ?? estimate ?? 0);
  return change > 0 ? "raises" : "lowers";
}

function statement([result, another]: Group, { design }: Plan): string {
  const { margin, equivalence, verdict, carriedFrom } = result;
  const [arm, reference, metric] = [code(result.arm), code(result.reference), result.quantity];
  const relation = !equivalence ? "worse than" : verdict === "contradicted" ? "away from" : "of";
  const verb = verbOf(result);
  const amount =
    margin !== null || another || carriedFrom || isUnshown(verdict)
      ? ""
      : ` by about ${amountText(claimedChange(result))}`;
  // Where either arm may win, it is any difference that was not shown.
  if (design.compare === "all-pairs" && margin === null && isUnshown(verdict))
    return `${arm} and ${reference} differ in ${metric}${qualifiers(design, result)}`;
  const gap =
    margin === null
      ? `is ${verb === "raises" ? "higher" : "lower"}${amount}`
      : `${verb} ${unsigned(marginText(result))}`;
  if (result.type === "preference") {
    const change =
      margin === null ? `is ${verb === "raises" ? "above" : "below"} 50%${amount}` : `${gap} ${relation} 50%`;
    return `${metric} of ${arm} against ${reference}, with ties counting half, ${change}`;
  }
  const pair =
    margin === null
      ? `${arm} ${verb} ${metric}${amount} against ${reference}`
      : `${arm} ${gap} ${relation} ${reference} on ${metric}`;
  return (
    (interactionText(design, result, `${gap} ${margin === null ? "than" : relation}`) ?? pair) +
    qualifiers(design, result)
  );
}

function inCells(group: AnalysisResult[], { design, structure }: Plan): string {
  const { by } = design.analysis;
  if (by.length === 0) return "";
  if (group.length === structure.cells.length) return " in every cell";
  if (group.length > MOST_CLAUSES)
    return ` in ${count(group.length)} of ${count(structure.cells.length)} cells`;
  return ` where ${by.join(" / ")} is ${listed(
    group.map((result) => code(cellText(result))),
    "or",
  )}`;
}

function intervalClause(result: AnalysisResult, plan: Plan): string {
  if (result.carriedFrom)
    return ` (decided at look ${result.carriedFrom.look}; the later runs do not bear it out)`;
  const range = rangeText(claimedChange(result));
  return range === null
    ? ""
    : ` (${allowanceText(plan, result) ? "adjusted " : ""}${confidenceOf(plan, result)} interval ${range})`;
}
