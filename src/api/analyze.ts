// Audits a design's runs, then applies the analysis that it registered.
import { type AuditContext, isComplete, isShortOfLook } from "../audit/context.js";
import { ledgerOf } from "../audit/ledger.js";
import { at } from "../common/at.js";
import { InputError, Refusal } from "../common/errors.js";
import type { LockFile } from "../generated/lock-file.js";

import { earlierPlan } from "../registry/earlier-plan.js";
import { lastEntry } from "../registry/lock/chain.js";
import { methodReport } from "../registry/method.js";
import type { Registration } from "../registry/registration.js";
import { lostRuns } from "../rules/audit/lost-runs.js";
import { applyRules } from "../rules/engine.js";
import { lintPlan } from "../rules/lint.js";
import { type Finding, type RuleLevels, stands } from "../rules/rule.js";
import { notesOnDesign, notesOnRuns, runsByArm } from "../verdict/accounts.js";
import { afterResults, lateChange, timedAmendments } from "../verdict/amendments.js";
import { amendmentCaveats, auditCaveats } from "../verdict/caveats.js";
import { rareHarmCaveats } from "../verdict/claim-caveats.js";
import { countedRuns } from "../verdict/counted-runs.js";
import { type Decision, decide, presentResults } from "../verdict/decide.js";
import { allowingForMiss, atAnyTime, lookOf, onlyResizes } from "../verdict/look.js";
import { measure } from "../verdict/measure.js";
import type { AnalysisReport, AnalysisResult, LateChange, Obstacle } from "../verdict/model.js";
import { overallVerdict } from "../verdict/overall.js";
import { lacksATest, notesOnUntested } from "../verdict/untested.js";
import type { AuditOptions } from "../workspace/audit-report.js";
import { folderOf } from "../workspace/load-design.js";
import { type Audited, audited, auditedUnder } from "./audit.js";
import { groupCaveats } from "../verdict/group-caveats.js";
import { awaitedTraffic } from "../verdict/awaited.js";

const UNFINISHED = { asItStood: null, unavailable: "the log is between planned looks" };

export interface AnalyzeOptions extends AuditOptions {
  /** Compare the arms even though the log is between planned looks. That gives no verdict. */
  unblind?: boolean;
}

/** Throws `Refusal` if there are no results yet, and `InputError` if they cannot be read. */
export async function analyze(path: string, options: AnalyzeOptions = {}): Promise<AnalysisReport> {
  return analysed(path, await audited(path, options), options);
}

export async function analysed(
  path: string,
  { report, valid }: Audited,
  options: AnalyzeOptions,
): Promise<AnalysisReport> {
  const { text, findings } = report;
  if (valid === null) {
    const nothing = {
      plan: null,
      registration: null,
      method: null,
      look: null,
      resize: null,
      results: [],
      blinded: false,
      awaited: null,
      isAtLastLook: false,
      runs: [],
      ledger: null,
      amendments: [],
      lateChange: null,
      caveats: [],
      notes: [],
    };
    return {
      path,
      text,
      findings,
      verdict: "descriptive",
      confirmatory: false,
      obstacle: "invalid",
      ...nothing,
    };
  }
  const { plan, source, registration, runs, resize, levels } = valid;
  const { lock, inForce } = registration;
  const method = methodReport(lock, plan);
  const { design } = plan;
  const procedure = allowingForMiss(atAnyTime(valid.procedure, runs.progress), runs.progress);
  const { measured, notes } = measure(plan, procedure, runs, inForce?.figures ?? null);
  const question = { runs, procedure, measured, seed: inForce?.seed ?? design.assignment.seed ?? 0 };
  const isResizing = onlyResizes(design, procedure, runs.progress.look);
  const blinded =
    !options.unblind &&
    lock !== null &&
    (isResizing || (design.purpose === "confirmatory" && isShortOfLook(runs.progress)));
  const present = blinded ? [] : presentResults(question);
  const amendments = timedAmendments(lock?.entries ?? [], runs);
  const late = lock && inForce && lateChange(lock.entries, amendments, runs);
  const barred = obstacleTo(registration, runs, findings, present, late !== null);
  const decision =
    barred === null && !isResizing
      ? decide(question, present, (fragile) =>
          applyRules([lostRuns], { design, fragile }, { source, design, levels }),
        )
      : null;
  const obstacle = decision?.findings.some(stands) ? "lost" : barred;
  const {
    results,
    caveats: onLosses,
    notes: onLooks,
  } = decision && obstacle === null ? decision : described(present);
  const awaited = blinded && obstacle === "incomplete" ? awaitedTraffic(runs, findings) : null;
  const allFindings = [...(decision?.findings ?? []), ...findings].filter(
    (each) => !awaited || !stands(each),
  );
  const ledger = ledgerOf(runs);
  const vetted = inForce !== null && design.purpose !== "exploratory";
  const confirmatory = obstacle === null;
  // A design that tests no claim has no looks to decide, but must still go on from a resize.
  const goesOn = isResizing && obstacle === "purpose" && isComplete(runs.progress);
  const look = confirmatory || goesOn ? lookOf(procedure, runs, question.seed, results) : null;
  return {
    path,
    text,
    findings: allFindings,
    plan,
    registration: lock && { hash: lastEntry(lock).hash, at: lock.entries[0].at },
    method,
    verdict: overallVerdict({ confirmatory, look, results, awaited }),
    confirmatory,
    obstacle,
    look,
    resize,
    results,
    blinded,
    awaited,
    isAtLastLook: runs.progress.look === runs.progress.runsByLook.length,
    runs: runsByArm(runs),
    ledger,
    amendments: afterResults(amendments),
    lateChange: lock &&
      late && {
        changes: late.changes,
        ...(blinded ? UNFINISHED : await asItStood(path, lock, late.stood, { ...options, levels })),
      },
    caveats: [
      ...countedRuns(runs, ledger),
      ...groupCaveats(runs),
      ...onLosses,
      ...auditCaveats(runs, allFindings, levels),
      ...rareHarmCaveats(plan, results),
      ...amendmentCaveats(amendments),
    ],
    notes: [
      ...onLooks,
      ...notesOnUntested(plan, present),
      ...(vetted ? [] : notesOnDesign(lintPlan(plan, source))),
      ...notes,
      ...notesOnRuns(runs),
    ],
  };
}

/** What the plan of an earlier entry finds in the same runs. */
async function asItStood(
  path: string,
  lock: LockFile,
  entry: number,
  options: AnalyzeOptions & { levels: RuleLevels },
): Promise<Omit<LateChange, "changes">> {
  try {
    const earlier = await earlierPlan(lock, entry, { cwd: folderOf(path, options), root: options.root });
    const versions = [...lock.entries, at(lock.entries, entry)];
    const audit = await auditedUnder({ ...earlier, path, versions, levels: options.levels }, options);
    return { asItStood: await analysed(path, audit, options), unavailable: null };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Refusal)) throw error;
    return { asItStood: null, unavailable: at(error.message.split("\n"), 0) };
  }
}

function described(results: AnalysisResult[]): Omit<Decision, "findings"> {
  return {
    results: results.map((result) => ({ ...result, verdict: "descriptive" })),
    caveats: [],
    notes: [],
  };
}

/** A config may soften a rule, but no config gives a verdict to an unregistered plan or to half of its runs. */
function obstacleTo(
  registration: Registration,
  runs: AuditContext,
  findings: Finding[],
  results: AnalysisResult[],
  isAmendedLate: boolean,
): Obstacle | null {
  const { purpose } = runs.design;
  if (registration.breach) return "changed";
  if (purpose !== "confirmatory" && purpose !== "estimate") return "purpose";
  if (registration.lock === null) return "unregistered";
  if (findings.some((finding) => stands(finding) && finding.rule !== "run-count")) return "audit";
  if (!isComplete(runs.progress) || findings.some(stands)) return "incomplete";
  if (isAmendedLate) return "amended";
  // Before the last look, more runs are still to come.
  const { look, runsByLook } = runs.progress;
  if (look === runsByLook.length && lacksATest(runs.design, results)) return "lost";
  return purpose === "estimate" ? "purpose" : null;
}
