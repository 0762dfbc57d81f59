// Sorts a table's runs into arms, and each arm's into units.
import { remembered } from "../../common/lazy.js";
import type { Grouped } from "../../stats/grouped.js";
import { type Keyed, groupRows } from "../../stats/grouped.js";
import type { Clusters } from "../../stats/variance-components.js";
import { errorReader, mayErr, replayReader } from "../run-flags.js";
import type { RunTable } from "../run-table.js";
import { rowsByName } from "../table/labels.js";
import { columnTotal } from "../../stats/sum.js";

export interface ArmRuns {
  arm: string;
  /** The arm's rows that have a unit. */
  rows: Int32Array;
  runs: number;
  missing: number;
  missingUnits: number;
  errored: number;
  cached: number;
  replays: number;
  /** By the code of each unit that has a value. */
  groups: Grouped;
  /** Whether `groups` hold a measure's values, whose level is the mean of the units' means and not of the runs. */
  isReduced?: true;
}

export interface SortedRuns {
  /** The metric in each row of the table. */
  values: Float64Array;
  arms: ArmRuns[];
  /** Unit codes are below this. */
  unitCodes: number;
  /** By unit code; null with one level. */
  clusterOf: number[] | null;
  unlabelled: number;
}

export function sortRuns(
  table: RunTable,
  values: Float64Array,
  keepsValues = false,
  divisors: Float64Array | null = null,
): SortedRuns {
  const units = nestedUnits(table);

  const lacksUnits = units.codes.includes(-1);
  let labelled = 0;
  const arms = rowsByName(table.arm).map((all, index) => {
    const rows = lacksUnits ? all.filter((row) => units.codes[row]! >= 0) : all;
    labelled += rows.length;
    return {
      arm: table.arm.names[index]!,
      rows,
      ...groupRuns(
        table,
        rows,
        { keyCount: units.count, keys: units.codes, isRowEach: units.count === table.size, values, divisors },
        keepsValues,
      ),
    };
  });
  return {
    values,
    arms,
    unitCodes: units.count,
    clusterOf: units.clusterOf,
    unlabelled: table.size - labelled,
  };
}

function groupRuns(
  table: RunTable,
  rows: Int32Array,
  keyed: Keyed,
  keepsValues: boolean,
): Omit<ArmRuns, "arm" | "rows"> {
  const isReplay = replayReader(table);
  const isCached = (row: number): boolean => !Number.isNaN(keyed.values[row]) && isReplay(row);
  const cached = table.has("cached") ? rows.filter(isCached) : [];
  const counted = cached.length > 0 ? withoutReplays(rows, new Set(cached), keyed) : rows;
  const groups = groupRows(counted, keyed, keepsValues);
  // A replay that is left out has a value.
  const missing = counted.length - columnTotal(groups.columns().counts);
  return {
    runs: rows.length - missing,
    missing,
    missingUnits: missing > 0 ? new Set(rows.map((row) => keyed.keys[row]!)).size - groups.size : 0,
    errored: mayErr(table) ? rows.filter(errorReader(table)).length : 0,
    cached: cached.length,
    replays: rows.length - counted.length,
    groups,
  };
}

/** A replay shows an earlier run once more. It can stand for its unit, but it is never a repeat. */
function withoutReplays(rows: Int32Array, cached: Set<number>, { keys, values }: Keyed): Int32Array {
  const seen = new Set<number>();
  for (const row of rows) if (!cached.has(row) && !Number.isNaN(values[row])) seen.add(keys[row]!);
  return rows.filter((row) => !cached.has(row) || (!seen.has(keys[row]!) && seen.add(keys[row]!)));
}

/** Ids may start again in each cluster, so a unit is the pair of the two. */
export function nestedUnits({ unit, outer }: RunTable): {
  codes: Int32Array;
  count: number;
  clusterOf: number[] | null;
} {
  if (!outer) return { codes: unit.codes, count: unit.names.length, clusterOf: null };
  const pairs = new Map<number, number>();
  const clusterOf: number[] = [];
  const codes = unit.codes.map((inner, row) => {
    if (inner < 0 || outer.codes[row]! < 0) return -1;
    const pair = outer.codes[row]! * unit.names.length + inner;
    return remembered(pairs, pair, () => clusterOf.push(outer.codes[row]!) - 1);
  });
  return { codes, count: pairs.size, clusterOf };
}

/** The groups' clusters, numbered from 0 without gaps. */
export function clustersOf({ keys, size }: Grouped, clusterOf: number[]): Clusters {
  const numbers = new Map<number, number>();
  const of = keys.subarray(0, size).map((unit) => remembered(numbers, clusterOf[unit]!, () => numbers.size));
  return { of, count: numbers.size };
}
