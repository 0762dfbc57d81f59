// The report of `analyze`.
import { countsUnits } from "../../audit/look-reached.js";
import { code, count, counted, figure, listed, pluralOf } from "../../common/words.js";
import { levelName, plannedDays } from "../../design/model.js";
import type { Plan } from "../../planning/model.js";
import { designReport } from "../../workspace/design-report.js";
import type { Amendment, AnalysisReport } from "../../verdict/model.js";
import type { MethodReport } from "../../registry/method.js";
import { changeText } from "../../rules/registration/change-text.js";
import { sum } from "../../stats/sum.js";
import { factsBlock, listSection } from "../blocks.js";
import { findingBlocks } from "../check/design.js";
import type { Block, Document, Tone } from "../document.js";
import { tally } from "../finding-words.js";
import { dateText } from "../preregistration/phrases.js";
import { VERDICT_BANNERS } from "./banner.js";
import { conclusionOf } from "./conclusion.js";
import { resultBlocks } from "./estimand.js";
import { ledgerBlocks, unbrokenText } from "./ledger.js";
import { tTestName } from "../test-name.js";
import { runsPlanned } from "../../verdict/unfinished.js";
import { lookText, resizeText } from "./stopping.js";

export function analysisDocument(report: AnalysisReport): Document {
  const { path, plan, findings, notes } = report;
  const body = plan && [
    factsOf(report, plan),
    ...estimandBlocks(report),
    ...(report.ledger ? ledgerBlocks(plan.design, report.ledger) : []),
    ...listSection(
      "Changed in the analysis since registration",
      report.method?.changes.map(methodChangeText) ?? [],
    ),
    ...listSection("Amended after results existed", report.amendments.map(amendmentText)),
    ...asItStoodBlocks(report),
    ...listSection("Notes", notes),
  ];
  return [
    {
      kind: "banner",
      ...outcomeOf(report),
      title: path,
      detail: findings.length > 0 ? tally(findings) : auditText(report),
    },
    ...(body ?? []),
    ...findingBlocks(designReport(report), findings),
    { kind: "paragraph", text: [{ text: conclusionOf(report), tone: "strong" }] },
  ];
}

function estimandBlocks({ plan, results }: AnalysisReport): Block[] {
  if (plan === null) return [];
  return plan.estimands.flatMap(({ index }) =>
    resultBlocks(
      plan,
      results.filter(({ estimand }) => estimand === index),
    ),
  );
}

function asItStoodBlocks({ lateChange }: AnalysisReport): Block[] {
  if (lateChange === null) return [];
  const { asItStood, unavailable } = lateChange;
  const heading: Block = { kind: "heading", text: "Under the plan as it stood" };
  if (asItStood === null)
    return [heading, { kind: "paragraph", text: `It could not be applied: ${unavailable}` }];
  return [
    heading,
    { kind: "paragraph", text: conclusionOf(asItStood) },
    ...estimandBlocks(asItStood).filter(({ kind }) => kind === "table"),
  ];
}

function outcomeOf({ plan, verdict }: AnalysisReport): { label: string; tone: Tone } {
  return plan === null ? { label: "REJECT", tone: "bad" } : VERDICT_BANNERS[verdict];
}

function auditText({ caveats, awaited }: AnalysisReport): string {
  // Caveats belong to a result, and none is shown yet.
  if (awaited) return "no fault so far";
  return caveats.length === 0
    ? "the audit passes"
    : `no fault in what could be checked, with ${counted(caveats.length, "caveat")}`;
}

function factsOf(report: AnalysisReport, plan: Plan): Block {
  const { registration, method, look, resize, runs, ledger } = report;
  const { design } = plan;
  const logged = sum(runs.map((arm) => arm.runs));
  return factsBlock([
    ["question", design.question?.trim()],
    [
      "plan",
      registration
        ? `${registration.hash.slice(0, 12)}, registered ${dateText(registration.at)}`
        : "not registered",
    ],
    [
      "runs",
      `${count(logged)}${countsUnits(design) || plannedDays(design) !== null ? "" : ` of ${count(runsPlanned(report))} planned`}${ledger ? unbrokenText(ledger) : ""}`,
    ],
    ["test", design.comparisons.length > 0 ? testText(plan) : null],
    ["method", method && methodText(method)],
    ["size", resize && resizeText(resize, look, design)],
    ["look", look && lookText(report, look, design)],
  ]);
}

function testText(plan: Plan): string {
  const { design, structure } = plan;
  const { test, sides, alpha, correction, looks } = design.analysis;
  const over = `over ${pluralOf(levelName(design, structure.level))}`;
  if (test === "threshold" || test === "median-iqr")
    return `the \`${test}\` rule ${over}, which has no p-value`;
  const name = test === "t" ? tTestName(plan) : "permutation test";
  const method = correction === "holm" && looks === 1 ? "Holm" : "Bonferroni";
  const family = `, ${correction === "none" ? "not " : `${method}-`}corrected over ${counted(structure.family, "test")}`;
  return `${name} ${over}, ${sides === 1 ? "one" : "two"}-sided at alpha ${figure(alpha)}${structure.family > 1 ? family : ""}`;
}

function methodText({ current, registered, changes }: MethodReport): string | null {
  if (registered === null || registered === current) return null;
  const bearing =
    changes.length === 0
      ? "nothing differs for this design"
      : `this design is affected by ${counted(changes.length, "change")}, listed below`;
  return `version ${current}, where the plan was registered under version ${registered}; ${bearing}`;
}

function methodChangeText({ version, metrics, text }: MethodReport["changes"][number]): string {
  return `Version ${version}, for ${listed(metrics.map(code))}: ${text}`;
}

function amendmentText({ at, reason, results, changes }: Amendment): string {
  const when =
    results === null ? "with nothing to show how many runs existed" : `after ${counted(results, "run")}`;
  return `${dateText(at)}, ${when}: ${listed(changes.map(changeText))}. The reason given: ${reason}`;
}
