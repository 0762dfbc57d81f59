// From the tests at the present look to verdicts that allow for earlier looks and for lost runs.
import { type AuditContext, dueRows } from "../audit/context.js";
import type { Procedure } from "../inference/analysis.js";
import type { Fragile } from "../rules/audit/lost-runs.js";
import type { Finding } from "../rules/rule.js";
import { type Measured, compare } from "./compare.js";
import { dependenceCaveats } from "./counted-runs.js";
import { rowsByLook, withEarlierLooks } from "./earlier-looks.js";
import { type FragileResult, fragileResults } from "./fragility.js";
import type { AnalysisResult, Caveat } from "./model.js";
import { onlyResizes } from "./look.js";

export interface Question {
  runs: AuditContext;
  procedure: Procedure;
  measured: Measured[];
  seed: number;
}

export interface Decision {
  results: AnalysisResult[];
  findings: Finding[];
  caveats: Caveat[];
  notes: string[];
}

export function presentResults({ runs, procedure, measured, seed }: Question): AnalysisResult[] {
  return compare(procedure, runs, measured, { look: runs.progress.look, rows: dueRows(runs), seed });
}

/** `report` gives the findings of `lost-runs`, at the level that the config sets. */
export function decide(
  question: Question,
  present: AnalysisResult[],
  report: (fragile: Fragile[]) => Finding[],
): Decision {
  const { runs } = question;
  const { design, progress } = runs;
  const { results, notes } = overLooks(question, present);
  const verdictsOf = (procedure: Procedure, measured: Measured[]): AnalysisResult[] => {
    const other = { ...question, procedure, measured };
    return overLooks(other, presentResults(other)).results;
  };
  const fragile = fragileResults(runs, { ...question, verdictsOf }, results);
  const isDeclared = ({ estimand, leftOut }: FragileResult): boolean =>
    design.estimands[estimand]!.missing === "drop" && leftOut === 0;
  const undeclared = fragile.filter((each) => !isDeclared(each));
  const findings = report(undeclared);
  if (findings.length === 0) return { results, findings, caveats: dependenceCaveats(design, fragile), notes };
  const caveats = dependenceCaveats(design, fragile.filter(isDeclared));
  if (progress.look === progress.runsByLook.length) return { results, findings, caveats, notes };

  // More runs are to come, and they may outweigh the lost ones.
  const withheld = new Set(undeclared.map(({ result }) => result));
  return {
    results: results.map((result) =>
      withheld.has(result) ? { ...result, verdict: "inconclusive", carriedFrom: null } : result,
    ),
    findings: [],
    caveats: [...caveats, ...dependenceCaveats(design, undeclared, true)],
    notes,
  };
}

/** What an earlier look of the log gave; nothing if it only measured the noise. */
export function resultsAtLook(question: Question, look: number): AnalysisResult[] {
  return overLooks(question, aloneAt(question, look) ?? [], look).results;
}

function aloneAt({ runs, procedure, measured, seed }: Question, look: number): AnalysisResult[] | null {
  if (onlyResizes(runs.design, procedure, look)) return null;
  return compare(procedure, runs, measured, { look, rows: rowsByLook(runs, look), seed });
}

function overLooks(
  question: Question,
  present: AnalysisResult[],
  look = question.runs.progress.look,
): Pick<Decision, "results" | "notes"> {
  return withEarlierLooks(question.runs, look, present, (earlier) => aloneAt(question, earlier));
}
