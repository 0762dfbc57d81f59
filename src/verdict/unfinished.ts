import { runCount } from "../rules/audit/run-count.js";
import { stands } from "../rules/rule.js";
import type { AnalysisReport } from "./model.js";
import { sizeOf } from "../planning/size.js";

export function runsLogged({ runs }: AnalysisReport): number {
  return runs.reduce((total, arm) => total + arm.runs, 0);
}

/** Whether the plan still calls for more runs. */
export function isUnfinished(report: AnalysisReport): boolean {
  const { verdict, findings, obstacle, plan } = report;
  if (verdict === "continue") return true;
  if (obstacle === "audit" && !report.isAtLastLook) return true;
  // A design that tests no claim has no rule to stop it short of the size that its resize gives.
  if (obstacle === "purpose" && report.resize !== null) return runsLogged(report) < runsPlanned(report);
  const isMiscounted =
    obstacle === "incomplete" ||
    findings.some((finding) => finding.rule === runCount.name && stands(finding));
  if (isMiscounted && findings.some(({ evidence }) => "day" in evidence)) return true;
  return isMiscounted && plan !== null && runsLogged(report) < runsPlanned(report);
}

/** As the plan now stands: resized, and without the runs of dropped arms. */
export function runsPlanned({ plan, resize, ledger }: AnalysisReport): number {
  if (plan === null) return 0;
  return (resize ? sizeOf(plan.design, resize.n).runs : plan.structure.runs) - (ledger?.dropped ?? 0);
}
