// Runs that have a value, their own or the design's, which helps the claim though it is no result of their arm.
import type { AuditContext, MetricRuns } from "../../audit/context.js";
import { type Cause, causeReader } from "../../audit/ledger.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { RETRY_COUNTS, outageReader } from "../../audit/retries.js";
import { metricColumns } from "../../design/measured.js";
import { lowerIsBetter, valueOfLost } from "../../design/missing.js";
import type { Estimand } from "../../design/model.js";
import type { Sides } from "../../inference/contrast.js";
import { CLOCK_COLUMNS, TOKEN_COLUMNS, isSpent } from "../../logs/attempts.js";
import { mayBeCensored } from "../../logs/cut-offs.js";
import { crashReader, mayCrash } from "../../logs/run-flags.js";
import { summaryAt } from "../../stats/summary.js";

/** Each kind, with the side of a comparison that gains by having more of it. */
export const FLATTERS = {
  freeCrashes: "arm",
  cheapCrashes: "arm",
  rerunFailures: "arm",
  absentFailures: "reference",
  blankFailures: "reference",
  outages: "reference",
  idleFailures: "reference",
} satisfies Record<string, keyof Sides<number>>;

export type Flattery = keyof typeof FLATTERS;

interface Deciding extends MetricRuns {
  estimand: Estimand;
}

/** The rows of each kind. */
export function flatteringLosses(context: AuditContext): [Flattery, number[]][] {
  const { design, metrics } = context;
  const deciding = design.estimands.flatMap((estimand, at) =>
    metrics[at] ? [{ estimand, ...metrics[at] }] : [],
  );
  const causeOf = causeReader(context);
  const lostTo = (cause: Cause, { lost }: Deciding): number[] => lost.filter((row) => causeOf(row) === cause);
  // Live traffic often logs only those who did something, but a harness logs what it ran.
  const isHarness = design.assignment.level === "run";
  const finders: [Flattery, (metric: Deciding) => number[] | false][] = [
    ["freeCrashes", (metric) => isFree(metric.estimand) && lostTo("errored", metric)],
    ["cheapCrashes", (metric) => mayBeCensored(metric.estimand) && cheapCrashes(context, metric)],
    ["rerunFailures", (metric) => isHarness && rerunFailures(context, metric)],
    ["absentFailures", (metric) => isHarness && isFailed(metric.estimand) && lostTo("absent", metric)],
    [
      "blankFailures",
      (metric) => failsBlanks(metric.estimand) && blankFailures(context, metric, lostTo("empty", metric)),
    ],
    ["outages", (metric) => isHarness && failedInOutages(context, metric)],
    ["idleFailures", (metric) => isHarness && idleFailures(context, metric)],
  ];
  return finders.map(([kind, rowsOf]) => [
    kind,
    [...new Set(deciding.flatMap((metric) => rowsOf(metric) || []))],
  ]);
}

function isFree(estimand: Estimand): boolean {
  return valueOfLost(estimand) === 0 && lowerIsBetter(estimand) && metricColumns(estimand).some(isSpent);
}

function failureOf(estimand: Estimand): number | null {
  return valueOfLost({ ...estimand, missing: "fail" });
}

function isFailed(estimand: Estimand): boolean {
  return valueOfLost(estimand) !== null && valueOfLost(estimand) === failureOf(estimand);
}

/** An empty amount often means none, so this is only asked of a yes or a no. */
export function failsBlanks(estimand: Estimand): boolean {
  return estimand.type === "binary" && isFailed(estimand);
}

/** A run that was stopped after spending its fill has told what it cost. One that stopped early has not. */
function cheapCrashes(context: AuditContext, { values, lost }: Deciding): number[] {
  if (!mayCrash(context.table)) return [];
  const [hasCrashed, isLost] = [crashReader(context.table), new Set(lost)];
  return placedByArm(context).flatMap((rows) => {
    const { mean } = summaryAt(values, rows);
    return Array.from(rows.filter((row) => values[row]! < mean && hasCrashed(row) && !isLost.has(row)));
  });
}

/** Such a count may be of requests within a run, but then runs that have none fail too. */
function rerunFailures(context: AuditContext, { estimand, values }: Deciding): number[] {
  const { table } = context;
  const column = RETRY_COUNTS.find((name) => table.has(name));
  if (column === undefined || estimand.type !== "binary") return [];
  const isRerun = (row: number): boolean => Number(table.value(column, row)) > 0;
  const failure = failureOf(estimand);
  return placedByArm(context).flatMap((rows) =>
    rows.some((row) => values[row] === failure && !isRerun(row)) ? [] : Array.from(rows.filter(isRerun)),
  );
}

function failedInOutages({ design, table, rows }: AuditContext, { estimand, values }: Deciding): number[] {
  const [isOutage, failure] = [outageReader(design, table), failureOf(estimand)];
  return isOutage && failure !== null ? rows.filter((row) => values[row] === failure && isOutage(row)) : [];
}

/** Failures that used no token or took no time, in an arm whose other runs do. */
function idleFailures(context: AuditContext, { estimand, values }: Deciding): number[] {
  const { table } = context;
  const columns = [CLOCK_COLUMNS, TOKEN_COLUMNS].flatMap(
    (names) => names.find((name) => table.has(name)) ?? [],
  );
  const failure = failureOf(estimand);
  if (failure === null) return [];
  return columns.flatMap((column) =>
    placedByArm(context).flatMap((rows) => {
      const idle = rows.filter((row) => table.value(column, row) === 0);
      // A whole second may round a quick failure down to none.
      const isRounded = (): boolean => rows.some((row) => table.value(column, row) === 1);
      return idle.length > 0 && idle.every((row) => values[row] === failure) && !isRounded()
        ? Array.from(idle)
        : [];
    }),
  );
}

function blankFailures(context: AuditContext, { estimand, values }: Deciding, blanks: number[]): number[] {
  if (blanks.length === 0) return [];
  const arms = placedByArm(context).map((rows, arm) => {
    const { count: runs, mean } = summaryAt(values, rows);
    const blank = blanks.filter((row) => context.armOf[row] === arm).length;
    return { runs, blank, failed: runs * Math.abs(1 - failureOf(estimand)! - mean) };
  });
  return arms.some((arm) => hasStrayBlanks(arm, arms)) ? blanks : [];
}

/** One arm's runs, those that are empty for no stated cause, and all that count as failed. */
export interface Blanks {
  runs: number;
  blank: number;
  failed: number;
}

/** An arm's blanks stand out at this many times another's rate. */
const LEAN = 3;

/** Whether they are enough to move z by about a third, are not how this log writes a failure, and lean on this arm. */
export function hasStrayBlanks({ runs, blank, failed }: Blanks, arms: Blanks[]): boolean {
  return (
    blank > Math.sqrt(runs) / 2 &&
    failed - blank > blank / 10 &&
    arms.some((other) => blank / runs >= (LEAN * other.blank) / other.runs)
  );
}
