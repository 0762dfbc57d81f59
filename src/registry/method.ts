// The version of the analysis. A lock's entries record it, so that an upgrade cannot change a verdict in silence.
import { InputError } from "../common/errors.js";
import { weighsBySize } from "../design/levels.js";
import { decides } from "../design/model.js";
import type { LockFile } from "../generated/lock-file.js";
import type { EstimandPlan, Plan } from "../planning/model.js";
import { isUnpaired } from "../planning/sample.js";
import { dividesByColumn, isAboutRatio } from "../design/averages.js";

export interface MethodChange {
  /** The first version that has the change. */
  version: number;
  /** Whether the estimand's figures or verdict can differ because of it. */
  affects(plan: Plan, estimand: EstimandPlan): boolean;
  /** One sentence: what is done now, and what was done before. */
  text: string;
}

/** Oldest first. docs/contributing.md says when to add one. */
export const METHOD_CHANGES: readonly MethodChange[] = [
  {
    version: 2,
    affects: (_, { estimand }) => isAboutRatio(estimand) && estimand.margin !== null,
    text: "A relative margin is a share of the reference arm's mean in the results, where it was a share of the planned mean.",
  },
  {
    version: 2,
    affects: (_, { estimand }) =>
      decides(estimand) && (estimand.scale === "log" || dividesByColumn(estimand)),
    text: "A claim about a geometric mean, or about each run's own ratio, is `mixed` if the totals go against it, where they were not looked at.",
  },

  {
    version: 2,
    affects: ({ design, structure }) => structure.level === "outer" && weighsBySize(design),
    text: "A claim about units weights clusters by their size; they counted equally.",
  },
  {
    version: 2,
    affects: ({ structure }, { estimand }) => isUnpaired(structure.layout) && estimand.type === "number",
    text: "With arms of unequal size, the t test's error allows for a skewed metric; it did not.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => estimand.type === "number" && estimand.margin !== null,
    text: "A margin on a number must be passed by more where the sample's own long tail points towards it; the t test took no heed of that.",
  },
  {
    version: 2,
    affects: ({ design, structure }) =>
      isUnpaired(structure.layout) && design.analysis.test === "permutation",
    text: "With arms of unequal size, the permutation test is studentised and the t test must agree; it compared means alone.",
  },
  {
    version: 2,
    affects: ({ design }) => design.analysis.test === "permutation",
    text: "A permutation test stops drawing once its p-value is precise, or far from its level, so a drawn one moves within its Monte Carlo error; it always took every draw.",
  },
  {
    version: 2,
    affects: ({ structure }) => structure.layout === "blocked",
    text: "Each unit's runs have their own variance, with Welch's degrees of freedom; all were pooled.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => estimand.margin !== null,
    text: "A margin on a rate, or on a score that piles up at its ends, allows for a harm that falls wholly on a few units or clusters, and no margin is passed by a sign test; a sample that showed little spread was believed.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => decides(estimand),
    text: "If runs are lost, a verdict must survive their going against it; they were only left out. Absent runs, cached runs, an errored run's zero, a zero spent where runs always spend something, and runs that `results.where` removes for their outcome now count as lost, and a run that timed out is set at its limit.",
  },
  {
    version: 2,
    affects: ({ design }, { estimand }) => design.analysis.retry.length > 0 && decides(estimand),
    text: "Money, tokens and time are summed over a run's attempts, and uneven retries fail the audit; only the last attempt was seen.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => decides(estimand),
    text: "The audit fails cheap crashes or rerun failures that fall on an arm, blanks, outages or idle runs that fall on its reference and count as failed, a long streak in one arm, exclusions or cells that follow the outcome, and an arm that alone beats its `range`; it took their values as logged.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => decides(estimand),
    text: "A run that met an outage may be made again, a dated log may have copied rows, and live traffic a few units with no id, arm or time, or with two rows, which count against the verdict; such a log got none.",
  },
  {
    version: 2,
    affects: ({ design }, { estimand }) => design.units === null && decides(estimand),
    text: "A log that misses `n` or a look by up to 5%, or is larger and dated, gets a verdict, which must survive what one arm of a short log lacks beyond chance; it got none.",
  },
  {
    version: 2,
    affects: ({ design }, { estimand }) =>
      design.units === null && design.analysis.looks > 1 && decides(estimand),
    text: "A dated log with ids of its own has its earlier looks replayed, and a test keeps its first verdict; the present look was judged alone.",
  },
  {
    version: 2,
    affects: (_, { estimand }) => decides(estimand),
    text: "The audit dates runs by columns such as `timestamp` or `date` too, and fails mocked or copied runs, a reference that never passes, and arms that ran one after the other or with a model, version, judge or limit that their settings do not explain; it did not look.",
  },
  {
    version: 2,
    affects: ({ structure }, { estimand }) => isUnpaired(structure.layout) && decides(estimand),
    text: "The audit fails a split that moves over time, clusters that are smaller under one arm, and units whose arm is fixed by a column such as `user`; it held only the arms' totals to their weights.",
  },
  {
    version: 2,
    affects: ({ design }, { estimand }) => design.units === null && decides(estimand),
    text: "Many ids that differ from others only in letter case, leading zeros or a final `.0` are taken for those others; they counted as further units.",
  },
  {
    version: 2,
    affects: ({ design }, { estimand }) => design.pilot !== null && decides(estimand),
    text: "The audit fails results that largely repeat the pilot's runs, under any ids; it did not compare them.",
  },
];

/** Also that of an entry that names none. */
const FIRST_METHOD = 1;

export interface MethodReport {
  /** The version that gave the figures. */
  current: number;
  /** The oldest version among the lock's entries; null without a lock. */
  registered: number | null;
  /** The changes between the two that bear on this design, and the metrics that each bears on. */
  changes: { version: number; metrics: string[]; text: string }[];
}

export function currentMethod(changes = METHOD_CHANGES): number {
  return changes.at(-1)?.version ?? FIRST_METHOD;
}

/** Throws `InputError` if the lock names a method that only a later release has. */
export function methodReport(lock: LockFile | null, plan: Plan, changes = METHOD_CHANGES): MethodReport {
  const current = currentMethod(changes);
  if (lock === null) return { current, registered: null, changes: [] };
  const versions = lock.entries.map(({ method = FIRST_METHOD }) => method);
  const newest = Math.max(...versions);
  if (newest > current)
    throw new InputError(
      `the lock names version ${newest} of the analysis, and this ablint has version ${current}; upgrade ablint`,
    );
  // The oldest, or any amendment after an upgrade would hide that the method has changed.
  const registered = Math.min(...versions);
  const since = changes.flatMap((change) => {
    const metrics = change.version > registered ? metricsAffected(change, plan) : [];
    return metrics.length > 0 ? { version: change.version, metrics, text: change.text } : [];
  });
  return { current, registered, changes: since };
}

function metricsAffected(change: MethodChange, plan: Plan): string[] {
  const affected = plan.estimands.filter((estimand) => change.affects(plan, estimand));
  return [...new Set(affected.map(({ estimand }) => estimand.metric))];
}
