import type { AnalysisReport, OverallVerdict } from "./model.js";

/** One word for the whole experiment. It is `supported` only if every primary and guardrail test is. */
export function overallVerdict({
  confirmatory,
  look,
  results,
  awaited,
}: Pick<AnalysisReport, "confirmatory" | "look" | "results" | "awaited">): OverallVerdict {
  if (awaited || look?.decision === "continue") return "continue";
  if (!confirmatory) return "descriptive";
  const verdicts = new Set(results.map(({ verdict }) => verdict));
  verdicts.delete("descriptive");
  if (verdicts.has("supported") && verdicts.size === 1) return "supported";
  if (
    results.some(
      ({ role, verdict }) => role === "primary" && (verdict === "supported" || verdict === "mixed"),
    )
  )
    return "mixed";
  if (verdicts.has("contradicted")) return "contradicted";
  return verdicts.has("futile") && look?.decision === "stop" ? "futile" : "inconclusive";
}
