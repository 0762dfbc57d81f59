// How the arms share the units, over time and over each covariate.
import { at } from "../common/at.js";
import { code as quoted, figure } from "../common/words.js";
import { runTimes } from "../logs/run-times.js";
import { keyOf } from "../logs/table/column-names.js";
import { type PlacedRuns, isPlaced, memberAt } from "./context.js";
import { memberCount, memberLabels } from "./unit-labels.js";
import { areUnits } from "./placed-rows.js";
import { remembered } from "../common/lazy.js";
import { everyNth } from "../common/every-nth.js";

const BANDS = 10;
const MOST_SORTED = 10_000;

/** A covariate with more numbers than this is cut into bands. */
const MOST_NUMBERS = 30;

/** The members that get the arms, put into classes. */
export interface Classes {
  /** Null for time. */
  column: string | null;
  /** By member; -1 if it is in none. */
  codes: Int32Array;
  /** Whether they are bands of a covariate, in rising order. */
  isRanked?: boolean;
  nameOf(code: number): string;
}

/** By when each member first ran. Null if the runs are not dated. */
export function timeClasses(runs: PlacedRuns): Classes | null {
  const times = runTimes(runs.table)?.earliest;
  if (!times) return null;
  const { codes, cuts } = banded(areUnits(runs) ? times : firstTimes(runs, times));
  const count = cuts.length + 1;
  return { column: null, codes, nameOf: (code) => `in period ${code + 1} of ${count}` };
}

function firstTimes(runs: PlacedRuns, times: Float64Array): Float64Array {
  const { level } = runs.design.assignment;
  const arrivals = new Float64Array(memberCount(runs, level)).fill(NaN);
  for (const row of runs.rows) {
    const member = isPlaced(runs, row) ? memberAt(runs, level, row) : -1;
    if (member >= 0 && (Number.isNaN(arrivals[member]) || times[row]! < arrivals[member]!))
      arrivals[member] = times[row]!;
  }
  return arrivals;
}

/** Having no value is a class only where it bears on the comparison: elsewhere a crash may have taken the value. */
export function covariateClasses(runs: PlacedRuns, column: string): Classes {
  const { analysis, assignment } = runs.design;
  const { values, codes } = memberLabels(runs, column, assignment.level);
  if (values.length > MOST_NUMBERS && values.every((value) => typeof value === "number")) {
    const { codes: bands, cuts } = banded(Float64Array.from(codes, (code) => values[code] ?? NaN));
    const nameOf = (band: number): string =>
      [
        band > 0 && `from ${figure(at(cuts, band - 1))}`,
        band < cuts.length && `below ${figure(at(cuts, band))}`,
      ]
        .filter(Boolean)
        .join(" and ");
    return {
      column,
      codes: bands,
      isRanked: true,
      nameOf: (band) => `where ${quoted(column)} is ${nameOf(band)}`,
    };
  }
  const divides = analysis.by.some((name) => keyOf(name) === keyOf(column));
  return {
    column,
    codes: divides ? codes.map((code) => (code < 0 ? values.length : code)) : codes,
    nameOf: (value) => `where ${quoted(column)} is ${values[value] ?? "empty"}`,
  };
}

/** Bands of about equal size, in rising order; each cut starts one. NaN is in none. */
function banded(values: Float64Array): { codes: Int32Array; cuts: number[] } {
  const step = Math.ceil(values.length / MOST_SORTED);
  const spaced = Float64Array.from(everyNth(step, values.length, (index) => values[index]!));
  const some = spaced.filter((value) => !Number.isNaN(value)).sort();
  const starts = Array.from({ length: BANDS }, (_, band) => some[Math.floor((band * some.length) / BANDS)]);
  // A value that fills several bands must not swallow the next one.
  const next = starts.map((start, band) =>
    start === starts[band - 1] ? some.find((value) => value > start!) : start,
  );
  const cuts = [...new Set(next.filter((cut) => cut !== undefined))].slice(1);
  return { codes: bandsOf(values, cuts), cuts };
}

function bandsOf(values: Float64Array, cuts: number[]): Int32Array {
  const codes = new Int32Array(values.length);
  for (let member = 0; member < values.length; member++) {
    let band = 0;
    while (band < cuts.length && values[member]! >= cuts[band]!) band++;
    codes[member] = Number.isNaN(values[member]) ? -1 : band;
  }
  return codes;
}

export interface GroupCounts {
  /** The classes that the group has, in order, and for each a count by arm. */
  classes: number[];
  counts: number[][];
}

/** `arms` and `groups` are by member. */
export function countsByGroup(
  { codes }: Classes,
  arms: Int32Array,
  groups: Int32Array,
  armCount: number,
): GroupCounts[] {
  const tables: (Map<number, number[]> | undefined)[] = [];
  const noUnits = (): number[] => Array.from({ length: armCount }, () => 0);
  for (let member = 0; member < codes.length; member++) {
    const code = codes[member]!;
    if (code < 0 || arms[member]! < 0) continue;
    const table = (tables[groups[member]!] ??= new Map());
    (table.get(code) ?? remembered(table, code, noUnits))[arms[member]!]!++;
  }
  return tables.flatMap((table) => {
    const classes = [...(table?.keys() ?? [])].sort((first, second) => first - second);
    return table ? [{ classes, counts: classes.map((code) => table.get(code)!) }] : [];
  });
}
