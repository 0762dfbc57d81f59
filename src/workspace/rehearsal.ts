// Puts a pilot's runs through those of the audit's rules that need no schedule.
import type { PlacedRuns } from "../audit/context.js";
import { armsOf } from "../audit/match-runs.js";
import { upTo } from "../audit/slots.js";
import { InputError } from "../common/errors.js";
import { type Design, decides } from "../design/model.js";
import type { Pilot } from "../logs/noise.js";
import type { RunTable } from "../logs/run-table.js";
import { CLUSTER_COLUMNS, unitsInClusters } from "../rules/audit/hidden-clusters.js";
import { armsInSequence } from "../rules/audit/run-order.js";
import { declaredSettings } from "../rules/audit/setting-drift.js";
import { deliveryColumns, failedDeliveries } from "../rules/audit/treatment-not-delivered.js";
import { SETTING_COLUMNS, unplannedSettings } from "../rules/audit/unplanned-settings.js";
import type { Fault } from "../rules/rule.js";
import { asLogged } from "../audit/logged-units.js";
import { lazy } from "../common/lazy.js";
import { freeRuns, mustSpend } from "../audit/free-runs.js";
import { code, counted } from "../common/words.js";
import { metricValues } from "../logs/metric.js";
import { seeRows } from "../rules/audit/rows.js";
import { UNEVEN_HELP } from "../rules/audit/uneven-exclusions.js";

/** The same for every design, so that designs can share one reading of a pilot. */
export const REHEARSED_LABELS = [...SETTING_COLUMNS, ...CLUSTER_COLUMNS];

const REHEARSED: Record<string, (runs: PlacedRuns) => Iterable<Fault>> = {
  "run-order": armsInSequence,
  "setting-drift": (runs) => unplannedSettings(runs, declaredSettings(runs.design)),
  "hidden-clusters": unitsInClusters,
  "uneven-exclusions": freeInPilot,
  "treatment-not-delivered": legibleDeliveries,
};

/** The design less its size, claims and remarks, which these rules do not read. They read every row, and an editor asks at every key. */
export function rehearsalKey(design: Design): unknown {
  const { analysis, estimands, inner, outer } = design;
  return {
    ...design,
    ...UNREAD.design,
    inner: inner.name,
    outer: outer?.name,
    estimands: estimands.map((estimand) => ({ ...estimand, ...UNREAD.estimand })),
    analysis: [analysis.exclude, analysis.retry],
    spending: estimands.map((estimand) => mustSpend(design, estimand)),
  };
}

const UNREAD = {
  design: {
    question: null,
    notes: null,
    units: null,
    reserve: null,
    tunedOn: null,
    traffic: null,
    budget: null,
    waivers: null,
  },
  estimand: { effect: null, margin: null, precision: null, ceiling: null, noise: null },
};

export function rehearsed(design: Design, table: RunTable): NonNullable<Pilot["audited"]> {
  const rows = lazy(() => upTo(table.size));
  const runs: PlacedRuns = {
    design,
    table,
    // Most pilots have no column that would make a rule read them.
    get rows() {
      return rows();
    },
    armOf: armsOf(design, table.arm),
    units: asLogged(table.unit),
    excluded: new Uint8Array(table.size),
  };
  return Object.entries(REHEARSED).flatMap(([rule, faultsIn]) =>
    [...faultsIn(runs)].map(({ message, details = [], help }) => ({ rule, message, details, help })),
  );
}

/** A pilot is read without its traces and long texts, so only checks of numbers and flags can be tried on it. */
function legibleDeliveries(runs: PlacedRuns): Fault[] {
  const { design, table } = runs;
  const isLegible = (column: string): boolean =>
    legible(() => table.numbers(column))?.some((value) => !Number.isNaN(value)) ?? false;
  const delivery = design.delivery.filter(
    (check) => check.kind !== "sequence" && deliveryColumns(check).every(isLegible),
  );
  return delivery.length > 0 ? [...failedDeliveries({ ...runs, design: { ...design, delivery } })] : [];
}

function* freeInPilot({ design, table, armOf }: PlacedRuns): Iterable<Fault> {
  for (const estimand of design.estimands.filter((each) => decides(each) && mustSpend(design, each))) {
    const values = legible(() => metricValues(table, estimand));
    const free = values ? freeRuns(design, estimand, values, armOf) : [];
    if (free.length > 0)
      yield {
        at: ["pilot"],
        message: `${code(estimand.metric)} is exactly 0 in ${counted(free.length, "run")}, which would count as lost`,
        details: [seeRows(table, free)],
        help: UNEVEN_HELP.free,
      };
  }
}

/** Null if the pilot lacks a column, or its cells are no numbers. */
function legible(read: () => Float64Array): Float64Array | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
