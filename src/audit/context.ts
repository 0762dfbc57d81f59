// What the audit rules read: a log's rows, already matched to the design's arms, units and schedule.
import type { Json } from "../common/json.js";
import type { Design } from "../design/model.js";
import type { Structure } from "../planning/model.js";
import type { RunTable } from "../logs/run-table.js";
import type { DroppedAt } from "../schedule/dropped-arms.js";
import type { Sums } from "./sums/model.js";
import type { Texts } from "../logs/texts.js";

/** The log's units, numbered from 0. If the design lists `units` those come first, in its order. */
export interface LoggedUnits {
  ids: Texts;
  /** By row; -1 if the row does not say. */
  ofRow: Int32Array;
  /** Whether each row is known to be a unit of its own, numbered as the row is, as in most large logs. */
  isRowEach?: boolean;
  /** Units from this number on are not in the design's `units`. */
  known: number;
  /** Two spellings that were taken for one id, if any were. */
  twins?: [string, string];
  /** Each unit's cluster, as a position in `ids`; null if neither design nor log gives one. */
  clusters: { ids: string[]; ofUnit: number[] } | null;
}

/** The registration or one amendment, as far as runs are held to it. */
export interface PlanVersion {
  /** By arm: its settings over `environment.fixed`, by dotted name. */
  settings: Map<string, Map<string, Json>>;
  /** Whether it gives each unit the arm that the present plan does. */
  sameSchedule: boolean;
}

export type Withheld = "absent" | "filtered" | "cached";

export interface MetricRuns {
  /** By row, on the analysis scale. NaN if excluded, or lost and given no value by `missing`. */
  values: Float64Array;
  /** The rows that are not excluded and have no value of their own. */
  lost: number[];
  /** Those of them that logged an amount of 0, where runs always spend something. */
  free: number[];
}

export interface LoggedRuns {
  /** The attributes of listed units read as columns too. */
  table: RunTable;
  /** The rows that count as runs: not attempts that were run again, nor runs that an amendment took out of the plan. */
  rows: number[];
  /** Empty rows, after the logged ones, that stand for runs which are due and absent. */
  absent: number[];
  /** The rows whose run took more than one attempt. */
  retried: number[];
  /** Those of them that were made again only after an outage, which `analysis.retry` does not name. */
  resumed: Set<number>;
  /** By row: the position in `design.arms`, or -1. */
  armOf: Int32Array;
  units: LoggedUnits;
  /** By row: 1 if `analysis.exclude` drops the run. */
  excluded: Uint8Array;
  /** By row: 1 if it is a run of one of the design's units and arms, and is not excluded. */
  analysed: Uint8Array;
  /** Those of them that are lost whatever their cells hold. */
  withheld: Map<number, Withheld>;
  /** By estimand; null for a secondary one. */
  metrics: (MetricRuns | null)[];
  /** The plans that a row may have been run under; none if it names one that the lock lacks. */
  plansOf(row: number): PlanVersion[];
}

/** Which look each run came before. */
export interface Stages {
  /** From 1, and past the last for a unit that came after it; 0 for a stray. Null if nothing shows it. */
  lookOf: ((log: Pick<LoggedRuns, "table" | "armOf" | "units">, row: number) => number) | null;
  /** The same by unit, where looks divide the units. */
  lookOfUnit?: Uint16Array;
  /** Whether it is the schedule that says so, and whether the earlier looks surely saw just those runs. */
  isScheduled: boolean;
  isCertain: boolean;
  droppedAt: DroppedAt;
  /** Runs that are left out because their arm had been dropped. */
  afterDrop: number;
}

export interface LookReached {
  stages: Stages;
  /** Runs of the whole plan that dropped arms need not make. */
  skipped: number;
  /** If a continuous design is between two checkpoints: its share of the data. It is then listed as a look of its own. */
  share: number | null;
  /** Counted from 1. */
  look: number;
  runsByLook: number[];
  /** Only where the looks are told by the number of units, and not of runs. */
  unitsByLook?: number[];
  /** The units that are due by the look. */
  units: number;
  /** The look's own count of units, if live traffic is near it and not at it; `units` is then the log's. */
  missed: number | null;
  /** Runs that are left out because their units came after the look's count was reached. */
  late: number;
  /** If the experiment ends on a day: the one that the log has reached, from 1. `late` runs came after the last. */
  day?: number;
}

/** The runs that one unit lacks under one arm. */
export interface Shortfall {
  unit: number;
  arm: number;
  runs: number;
}

/** How the log compares with the runs that are due by the look that it has reached. */
export interface Progress extends LookReached {
  /** Runs that the log lacks and that cannot count as lost, as after an early stop. */
  missing: number;
  /** Runs that it lacks and that do count as lost. There are none if anything else is amiss. */
  shortfalls: Shortfall[];
  /** Some of the missing runs. A null `unit` stands for units that the log never mentions. */
  gaps: { unit: number | null; arm: number | null; runs: number }[];
  /** Rows that repeat a run, and rows that the plan has no place for. */
  doubled: number[];
  extra: number[];
}

/** Rows of live traffic that are left out. */
export interface Slips {
  /** With the time and every value of an earlier row, as when a queue delivers an event twice. */
  copies: number[];
  /** Of units that have no id, no arm, two arms, or two rows that differ. */
  strays: number[];
  /** With no time, where only the units that came first count. */
  undated: number[];
}

export interface AuditContext extends LoggedRuns {
  design: Design;
  structure: Structure;
  /** By unit: the arm that the schedule gave it, or -1. Null if there is no schedule to hold the runs to. */
  dueArms: number[] | null;
  /** Whether every run names its plan, as `ablint run` has it do. */
  stamped: boolean;
  progress: Progress;
  slips: Slips;
  /** Only if the results came as sums. A row is then a group of units, and has no values of its own. */
  sums?: Sums;
}

export type SummedContext = AuditContext & { sums: Sums };

export function isSummed(runs: AuditContext): runs is SummedContext {
  return runs.sums !== undefined;
}

/** As much as a pilot has too. */
export type PlacedRuns = Pick<
  AuditContext,
  "design" | "table" | "rows" | "armOf" | "units" | "excluded" | "sums"
>;

/** The rows of every run that is due, logged or not. */
export function dueRows({ rows, absent }: Pick<LoggedRuns, "rows" | "absent">): number[] {
  return absent.length === 0 ? rows : rows.concat(absent);
}

/** Whether the log has only stopped short of a look. */
export function isShortOfLook({ missing, doubled, extra }: Progress): boolean {
  return missing > doubled.length + extra.length;
}

/** Whether the log holds the runs that are due, but for lost ones, and no others. */
export function isComplete({ missing, doubled, extra }: Progress): boolean {
  return missing + doubled.length + extra.length === 0;
}

/** Whether a row is a run of one of the design's units under one of its arms. */
export function isPlaced({ armOf, units }: Pick<LoggedRuns, "armOf" | "units">, row: number): boolean {
  return armOf[row]! >= 0 && units.ofRow[row]! >= 0 && units.ofRow[row]! < units.known;
}

/** The number of the unit or cluster at `level` that holds a row; -1 if there is none. */
export function memberAt(
  { units }: Pick<LoggedRuns, "units">,
  level: Structure["level"],
  row: number,
): number {
  const unit = units.ofRow[row]!;
  return level === "outer" ? (units.clusters?.ofUnit[unit] ?? -1) : unit;
}
