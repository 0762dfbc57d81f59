// Where every planned run ended up, as in a trial's CONSORT flow diagram.
import { groupBy } from "../common/group-by.js";
import { valueOfLost } from "../design/missing.js";
import { judgedAgainst } from "../design/preference.js";
import { contrastOf } from "../inference/contrast.js";
import { crashReader } from "../logs/run-flags.js";
import { sum } from "../stats/sum.js";
import { type AuditContext, type MetricRuns, type Withheld, isPlaced, isSummed } from "./context.js";
import { countsUnits } from "./look-reached.js";
import { decides } from "../design/model.js";
import { dueByArm, summedLosses, unplannedRuns } from "./sums/accounts.js";
import { dueRowsByArm, unmarked } from "./placed-rows.js";

/** Why a run has no value of its own. */
export type Cause = Withheld | "errored" | "empty";
export const CAUSES: Cause[] = ["absent", "filtered", "cached", "errored", "empty"];

/** Each of `assigned` is in exactly one of the causes, `excluded`, `unpaired` and `measured`. */
export interface ArmLedger extends Record<Cause, number> {
  arm: string;
  assigned: number;
  excluded: number;
  /** With a value, in a paired design, but with none under any arm that it is compared with. */
  unpaired: number;
  measured: number;
  /** Lost runs that count with the value that `missing` gives them. */
  imputed: number;
  /** `measured` and `imputed`. */
  analysed: number;
}

/** The flow of the primary and guardrail metrics that have the same one. */
export interface Flow {
  metrics: string[];
  /** What an imputed run counts as; null if there is none. */
  imputedAs: number | null;
  arms: ArmLedger[];
}

/** `planned` less `pending` and `dropped` plus `surplus` is the sum of the arms' `assigned`. */
export interface Ledger {
  /** Where the number of runs depends on which units come, the runs of those that have. */
  planned: number;
  /** Not run, or not yet. */
  pending: number;
  /** Not needed, as their arm was dropped. */
  dropped: number;
  /** Counted beyond the plan: doubled or extra runs, or a little more traffic. */
  surplus: number;
  /** Logged after the planned units had come, and left out. */
  late: number;
  flows: Flow[];
}

export function causeReader({ table, withheld }: AuditContext): (row: number) => Cause {
  const hasError = crashReader(table);
  return (row) => withheld.get(row) ?? (hasError(row) ? "errored" : "empty");
}

export function ledgerOf(runs: AuditContext): Ledger {
  const { design, structure, progress } = runs;
  const due = dueOf(runs);
  const flows = design.estimands.flatMap((estimand, index) => {
    if (!decides(estimand)) return [];
    const arms = armLedgers(runs, index, due).filter(({ arm }) => arm !== estimand.against);
    const imputedAs = arms.some(({ imputed }) => imputed > 0) ? valueOfLost(estimand) : null;
    return [{ metric: estimand.metric, imputedAs, arms }];
  });
  const assigned = sum(due.map((arm) => arm.assigned));
  const unplanned = isSummed(runs)
    ? unplannedRuns(runs)
    : [...progress.doubled, ...progress.extra].filter((row) => isPlaced(runs, row)).length;
  const planned =
    countsUnits(design) || progress.day !== undefined
      ? assigned - unplanned + progress.missing + progress.skipped
      : structure.runs;
  const surplus = Math.max(unplanned, assigned + progress.skipped - planned);
  return {
    planned,
    pending: planned + surplus - assigned - progress.skipped,
    dropped: progress.skipped,
    surplus,
    late: progress.late + progress.stages.afterDrop,
    flows: [...groupBy(flows, ({ imputedAs, arms }) => JSON.stringify([imputedAs, arms])).values()].map(
      (same) => ({
        metrics: [...new Set(same.map(({ metric }) => metric))],
        imputedAs: same[0].imputedAs,
        arms: same[0].arms,
      }),
    ),
  };
}

type Due = Pick<ArmLedger, "arm" | "assigned" | "excluded">;

function dueOf(runs: AuditContext): Due[] {
  const { design, excluded } = runs;
  const due = design.arms.map(({ name }) => ({ arm: name, assigned: 0, excluded: 0 }));
  if (isSummed(runs)) return dueByArm(runs).map((assigned, arm) => ({ ...due[arm]!, assigned }));
  dueRowsByArm(runs).forEach((rows, arm) => {
    due[arm]!.assigned += rows.length;
    due[arm]!.excluded += rows.length - unmarked(rows, excluded).length;
  });
  return due;
}

function armLedgers(runs: AuditContext, index: number, due: Due[]): ArmLedger[] {
  const none = { absent: 0, filtered: 0, cached: 0, errored: 0, empty: 0, unpaired: 0, imputed: 0 };
  const losses = isSummed(runs) ? summedLosses(runs, index) : null;
  const arms = due.map((arm, place) => ({ ...arm, ...none, ...losses?.[place] }));
  if (!losses) addLosses(runs, runs.metrics[index]!, arms);
  return arms.map((arm) => {
    const measured = arm.assigned - arm.excluded - arm.unpaired - sum(CAUSES.map((cause) => arm[cause]));
    return { ...arm, measured, analysed: measured + arm.imputed };
  });
}

function addLosses(
  runs: AuditContext,
  { values, lost }: MetricRuns,
  arms: Omit<ArmLedger, "measured" | "analysed">[],
): void {
  const alone = unpairedRows(runs, values);
  const causeOf = causeReader(runs);
  for (const row of lost) {
    const arm = arms[runs.armOf[row]!]!;
    arm[causeOf(row)]++;
    if (!alone.delete(row) && !Number.isNaN(values[row])) arm.imputed++;
  }
  for (const row of alone) arms[runs.armOf[row]!]!.unpaired++;
}

function unpairedRows({ design, units, armOf }: AuditContext, values: Float64Array): Set<number> {
  const alone = new Set<number>();
  if (design.assignment.level !== "run" || judgedAgainst(design) !== null) return alone;
  const compared = design.comparisons.map((comparison) => contrastOf(design, comparison).arms);
  const partners = design.arms.map((_, own) => compared.filter((arms) => arms.includes(own)));
  const hasValue = design.arms.map(() => new Uint8Array(units.ids.length));
  values.forEach((value, row) => Number.isNaN(value) || (hasValue[armOf[row]!]![units.ofRow[row]!] = 1));
  values.forEach((value, row) => {
    const others = Number.isNaN(value) ? [] : partners[armOf[row]!]!;
    if (others.length > 0 && !others.some((arms) => arms.every((arm) => hasValue[arm]![units.ofRow[row]!])))
      alone.add(row);
  });
  return alone;
}
