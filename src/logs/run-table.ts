import type { Json } from "../common/json.js";
import type { OnProgress } from "../common/progress.js";
import type { Expression, Factorial } from "../design/model.js";
import type { Texts } from "./texts.js";

/** A text column as codes into its distinct values, which are in order of first appearance. -1 is missing. */
export interface Labels<Names = string[]> {
  names: Names;
  codes: Int32Array;
  /** The column that they came from, if it was the same one in every file. */
  column?: string;
}

/** One arm's values of one metric, as a table of one row an arm gives them. */
export interface ArmSummary {
  row: number;
  arm: string;
  /** Null if the table does not say; `name` is then what its column suggests. */
  metric: string | null;
  name: string;
  count: number;
  mean: number;
  /** About the mean. */
  squares: number;
  isRate: boolean;
}

export interface Summed {
  /** By row: the runs that it stands for. */
  runs: number[];
  /** Null for the output of `ablint sql`. */
  arms: ArmSummary[] | null;
}

/** One row a run, stored by column. Column names match in any letter case. */
export interface RunTable {
  size: number;
  /** The files read, relative to `cwd`. */
  files: string[];
  /** Every column that the logs have, kept or not. */
  columns: string[];
  /** What the reader decided or skipped, which a report should pass on. */
  notes: string[];
  /** There may be millions. */
  unit: Labels<Texts>;
  arm: Labels;
  outer: Labels | null;
  /** The columns that the reader picked by more than their usual names, as `ReadOptions.columns` takes them. */
  chosen?: { unit?: string; arm?: string };
  /** Only if the rows are not runs, but sums of them. `numbers` then throws `InputError`. */
  summed?: Summed;
  /** Where repeats differ in a setting: how, the filter that reads one value of it, and the arm's column. */
  mixed?: { problem: string; where: string; arm: string };
  /** The column that `started_at` reads, if it was picked by another name that often dates a run. */
  guessedTime?: string;
  /** Only if a filter was applied: the same logs under another one, which reads no other column. */
  refiltered?: (where: Expression | null) => RunTable;
  has(column: string): boolean;
  /** NaN is a missing value. Throws `InputError` for an unknown column, or at the first cell that is not a number. */
  numbers(column: string): Float64Array;
  /**
   * A cell as logged, but a number if it is written as one (an id such as `007` stays text). Null if it, or its column,
   * is missing. `unit`, `arm` and `repeat` can always be read; unlogged repeats are counted from 1.
   */
  value(column: string, row: number): Json;
  /** Whether every logged row is known to have the same cell, as for a setting. */
  isConstant?: (column: string) => boolean;
  /** Where a row came from, for messages: "runs.csv, row 12". */
  place(row: number): string;
}

export interface ReadOptions {
  /** What paths are relative to. */
  cwd?: string;
  /** Columns that the user named. `unit` may be `row` (each row is one) or `none` (there is one); `arm` may be `file` or `columns` (each is one). `a,b` combines two. `time` may be `none`. */
  columns?: { unit?: string; arm?: string; outer?: string; time?: string };
  /** The design's level names: the first guess at their columns. A log need not have the outer one. */
  levels?: { inner: string; outer?: string };
  /** The design's arms. A column that holds their names is the arm's. */
  arms?: readonly string[];
  /** The design's factors. A log that has a column for each of them needs none for the arm. */
  factorial?: Pick<Factorial, "factors" | "cells"> | null;
  /** The arm of every row, whatever the log's columns say. */
  onlyArm?: string;
  /** For measuring noise: look for arms in any column, and ask or note if a unit's runs in one arm differ in a setting. */
  mixedRepeats?: "ask" | "note";
  where?: Expression | null;
  /** A row replaces those of earlier tables that have its unit, arm and repeat number. */
  latest?: boolean;
  /** Files with the same content, units and arms count as one. Not for results, where the audit must see every run. */
  copiesOnce?: boolean;
  /** Keep only these columns (and those of `where`, the ids, `error` and `cached`), to save memory. All are kept if absent. */
  keep?: string[];
  /** Beside `keep`, keep these columns as they are spelt, if the log has them. */
  labels?: readonly string[];
  /** Beside `keep`, keep the numbers and short texts of the other columns, but not their transcripts. */
  skim?: boolean;
  /** What the path `-` stands for. */
  stdin?: AsyncIterable<Uint8Array>;
  onProgress?: OnProgress;
}

/** The runs in some rows, or in all. */
export function runsIn({ size, summed }: Pick<RunTable, "size" | "summed">, rows?: number[]): number {
  if (!summed) return rows?.length ?? size;
  return (rows ?? [...summed.runs.keys()]).reduce((total, row) => total + summed.runs[row]!, 0);
}
