// `schemas/analyze.schema.json` describes this.
import type { AnalysisReport, LateChange } from "../../verdict/model.js";
import { findingsJson } from "../json.js";
import { conclusionOf } from "./conclusion.js";

export function analysisJson(report: AnalysisReport): object {
  const { path, confirmatory, obstacle, registration, findings, look, results, runs, amendments, notes } =
    report;
  return {
    version: 1,
    path,
    verdict: report.verdict,
    confirmatory,
    obstacle,
    registration,
    method: report.method,
    findings: findingsJson(findings, report.text),
    look,
    resize: report.resize,
    results,
    blinded: report.blinded,
    awaited: report.awaited,
    runs,
    ledger: report.ledger,
    amendments,
    lateChange: report.lateChange && lateChangeJson(report.lateChange),
    caveats: report.caveats,
    notes,
    conclusion: conclusionOf(report),
  };
}

function lateChangeJson({ asItStood, ...late }: LateChange): object {
  return { ...late, asItStood: asItStood && analysisJson(asItStood) };
}
