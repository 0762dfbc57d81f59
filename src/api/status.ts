// Every experiment in a repository, whatever came of it.
import { relative } from "node:path";
import { InputError, Refusal } from "../common/errors.js";
import type { Conclusion, LockFile } from "../generated/lock-file.js";
import { repositoryDesigns } from "../registry/find-subjects.js";
import type { LockReport } from "../registry/lock-report.js";
import { lastEntry } from "../registry/lock/chain.js";
import { withRecord } from "../registry/with-record.js";
import { runCount } from "../rules/audit/run-count.js";
import { type Finding, stands } from "../rules/rule.js";
import { isUnfinished, runsLogged, runsPlanned } from "../verdict/unfinished.js";
import { loadDesign } from "../workspace/load-design.js";
import { analyze } from "./analyze.js";
import { verify } from "./verify.js";

export interface DesignStatus {
  path: string;
  question: string | null;
  stage: "draft" | "pilot" | "registered" | "running" | "finished" | "concluded" | "closed";
  /** Null until the experiment has finished. It is sealed only once it is concluded. */
  verdict: Conclusion["verdict"] | null;
  /** Runs logged and planned; null without a lock, and the first also if the design names no log that can be read. */
  runs: number | null;
  planned: number | null;
  registeredAt: string | null;
  amendments: number;
  conclusion: Pick<Conclusion, "at" | "statement"> | null;
  /** The rules on which `verify` fails it, or its runs fail their audit. */
  faults: string[];
}

type Progress = Pick<DesignStatus, "stage" | "verdict" | "runs"> & { planned?: number; failing?: Finding[] };

/** With no paths, covers the repository's designs. Throws `InputError` if there is none. */
export async function status(
  paths: readonly string[] = [],
  { cwd = "." }: { cwd?: string } = {},
): Promise<DesignStatus[]> {
  const all =
    paths.length > 0 ? paths : (await repositoryDesigns(cwd)).sort().map((path) => relative(cwd, path));
  const statuses: DesignStatus[] = [];
  for (const report of await verify(all, { cwd })) statuses.push(await statusOf(report, cwd));
  return statuses;
}

async function statusOf({ path, lock, findings }: LockReport, cwd: string): Promise<DesignStatus> {
  const last = lock && lastEntry(lock);
  const { question = null, purpose } = last?.design ?? (await draftAt(path, cwd));
  const unregistered = {
    stage: purpose === "pilot" || purpose === "closed" ? purpose : "draft",
    verdict: null,
    runs: null,
  } as const;
  const { conclusion } = lock ?? {};
  const { failing = [], ...progress }: Progress = lock ? await progressOf(path, lock, cwd) : unregistered;
  return {
    path,
    question,
    planned: last?.figures.runs ?? null,
    ...progress,
    registeredAt: lock?.entries[0].at ?? null,
    amendments: lock ? lock.entries.length - 1 : 0,
    conclusion: conclusion ? { at: conclusion.at, statement: conclusion.statement } : null,
    faults: [...new Set([...findings.filter(stands), ...failing].map(({ rule }) => rule))],
  };
}

async function draftAt(path: string, cwd: string): Promise<{ question?: string | null; purpose?: string }> {
  const loaded = await loadDesign(path, withRecord(path, { cwd, measurePilot: false }));
  return "problems" in loaded ? {} : loaded.design;
}

/** A finished experiment shows its verdict even if nobody concludes it, so that a null result cannot go unseen. */
async function progressOf(path: string, lock: LockFile, cwd: string): Promise<Progress> {
  const { conclusion } = lock;
  if (conclusion) return { stage: "concluded", verdict: conclusion.verdict, runs: conclusion.runs };
  const { design, results: recorded } = lastEntry(lock);
  if (design.purpose === "closed") return { stage: "closed", verdict: null, runs: recorded };
  try {
    const report = await analyze(path, { cwd });
    const [{ verdict }, runs] = [report, runsLogged(report)];
    if (report.plan === null) return { stage: "registered", verdict: null, runs: null };
    const failing = report.findings.filter(
      (each) => stands(each) && report.obstacle === "audit" && each.rule !== runCount.name,
    );
    if (verdict === "continue" || isUnfinished(report))
      return { stage: "running", verdict: null, runs, planned: runsPlanned(report), failing };
    return { stage: "finished", verdict, runs, planned: runsPlanned(report), failing };
  } catch (error) {
    if (error instanceof Refusal) return { stage: "registered", verdict: null, runs: 0 };
    if (error instanceof InputError) return { stage: "registered", verdict: null, runs: null };
    throw error;
  }
}
