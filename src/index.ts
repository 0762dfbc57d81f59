// The library: one function for each command, under the command's name.
export { InputError, Refusal } from "./common/errors.js";

export type { Design, Estimand } from "./design/model.js";
export type { DesignFile } from "./generated/design-file.js";
export type { EstimandPlan, Plan, Size } from "./plan/model.js";
export type { Finding, RuleDocs, Severity } from "./rules/rule.js";

export { type InitOptions, type Initialised, initDesign as init } from "./results/init/init-design.js";
export { type CheckOptions, checkSource } from "./project/check.js";
export { checkDesigns as check } from "./project/check-designs.js";
export { type DesignReport, strictly } from "./project/design-report.js";
export { licensedClaim } from "./report/claim.js";
export { reportsJson } from "./report/json.js";
export { explainRule as explain, listRules } from "./rules/explain.js";

export type { NoiseOptions, NoiseReport } from "./results/noise/model.js";
export { surveyNoise as noise } from "./results/noise/survey-noise.js";
export { type PowerOptions, type Sizing, power } from "./project/power.js";
export { type WhatIf, powerAt } from "./plan/sensitivity.js";
export { type Tradeoffs, tradeoffs } from "./plan/tradeoffs.js";
export { type SimulateOptions, type SimulatedDesign, simulate } from "./project/simulate.js";

export type { LockFile } from "./generated/lock-file.js";
export { type Recording, amend, register } from "./registry/register.js";
export type { LockReport } from "./registry/standing.js";
export { verify } from "./registry/verify.js";
export { exportRegistration } from "./report/preregistration/markdown.js";
export { type GateOptions, gate } from "./registry/gate/gate.js";

export { type AssignOptions, type Assignments, assign } from "./results/assign.js";
export type { RunOptions, RunProgress, RunSummary } from "./results/run/model.js";
export { runDesign as run } from "./results/run/run-design.js";
export { auditDesign as audit } from "./results/audit/audit.js";
export type { AuditOptions, AuditReport } from "./results/audit/model.js";
export { analyzeDesign as analyze } from "./results/analysis/analyze.js";
export type { AnalysisReport, AnalysisResult } from "./results/analysis/model.js";
