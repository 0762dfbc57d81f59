// Puts a pilot's runs through those of the audit's rules that need no schedule.
import type { PlacedRuns } from "../audit/context.js";
import { armsOf } from "../audit/match-runs.js";
import { upTo } from "../audit/slots.js";
import { InputError } from "../common/errors.js";
import type { Design } from "../design/model.js";
import type { Pilot } from "../logs/noise.js";
import type { RunTable } from "../logs/run-table.js";
import { CLUSTER_COLUMNS, unitsInClusters } from "../rules/audit/hidden-clusters.js";
import { armsInSequence } from "../rules/audit/run-order.js";
import { declaredSettings } from "../rules/audit/setting-drift.js";
import { deliveryColumns, failedDeliveries } from "../rules/audit/treatment-not-delivered.js";
import { SETTING_COLUMNS, unplannedSettings } from "../rules/audit/unplanned-settings.js";
import type { Fault } from "../rules/rule.js";
import { asLogged } from "../audit/logged-units.js";

/** The same for every design, so that designs can share one reading of a pilot. */
export const REHEARSED_LABELS = [...SETTING_COLUMNS, ...CLUSTER_COLUMNS];

/** Gives what `job` gave before on the same runs, if `key` is the same. */
type Recall = (key: unknown[], job: () => Fault[]) => Fault[];

const REHEARSED: Record<string, (runs: PlacedRuns, recall: Recall) => Iterable<Fault>> = {
  "run-order": armsInSequence,
  "setting-drift": (runs) => unplannedSettings(runs, declaredSettings(runs.design)),
  "hidden-clusters": unitsInClusters,
  // It reads every row, and an editor asks at every key.
  "treatment-not-delivered": (runs, recall) =>
    recall([runs.design.delivery, runs.design.analysis.exclude], () => legibleDeliveries(runs)),
};

export function rehearsed(design: Design, table: RunTable, recall: Recall): NonNullable<Pilot["audited"]> {
  const runs: PlacedRuns = {
    design,
    table,
    rows: upTo(table.size),
    armOf: armsOf(design, table.arm),
    units: asLogged(table.unit),
    excluded: new Uint8Array(table.size),
  };
  return Object.entries(REHEARSED).flatMap(([rule, faultsIn]) =>
    [...faultsIn(runs, recall)].map(({ message, details = [], help }) => ({ rule, message, details, help })),
  );
}

/** A pilot is read without its traces and long texts, so only checks of numbers and flags can be tried on it. */
function legibleDeliveries(runs: PlacedRuns): Fault[] {
  const { design, table } = runs;
  const isLegible = (column: string): boolean => {
    try {
      return table.numbers(column).some((value) => !Number.isNaN(value));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const delivery = design.delivery.filter(
    (check) => check.kind !== "sequence" && deliveryColumns(check).every(isLegible),
  );
  return [...failedDeliveries({ ...runs, design: { ...design, delivery } })];
}
