import type { Plan } from "../planning/model.js";
import { type Finding, stands } from "../rules/rule.js";
import type { FileDifference } from "./arm-files.js";

/** What `check`, `verify`, `gate` and `audit` say of one design. */
export interface DesignReport {
  /** As the user gave it, or relative to the working folder. */
  path: string;
  /** The design's text, for excerpts. */
  text: string;
  verdict: "pass" | "reject";
  findings: Finding[];
  /** Null if the design is invalid, or the command needed no plan. */
  plan: Plan | null;
  /** Only from `check`, and only if compared arms name different files. */
  armFiles?: FileDifference[];
}

export function designReport(report: Omit<DesignReport, "verdict">): DesignReport {
  return Object.assign({}, report, { verdict: report.findings.some(stands) ? "reject" : "pass" } as const);
}

/** The same report under `--strict`, where a warning that is not waived rejects the design too. */
export function strictly(report: DesignReport): DesignReport {
  const warned = report.findings.some(({ severity, waived }) => severity === "warning" && waived === null);
  return warned ? { ...report, verdict: "reject" } : report;
}

/** The same report on a design that has a lock. An edit of it takes an amendment, so no fix is safe. */
export function asRegistered(report: DesignReport): DesignReport {
  const findings = report.findings.map((finding) => ({
    ...finding,
    fixes: finding.fixes.map((fix) => ({ ...fix, safe: false })),
  }));
  return { ...report, findings };
}
