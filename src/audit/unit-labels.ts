// What each unit or cluster was known to be when it got its arm: its value of a covariate, and the group that puts it in.
import { at } from "../common/at.js";
import type { Json } from "../common/json.js";
import { comparable } from "../design/expression/values.js";
import type { Level } from "../design/model.js";
import { runTimes } from "../logs/run-times.js";
import { meansNoValue } from "../logs/text/written-number.js";
import { unknownColumn } from "../logs/unknown-column.js";
import { type AuditContext, type PlacedRuns, isPlaced, memberAt } from "./context.js";
import { areUnits } from "./placed-rows.js";

export type Label = string | number;

export interface MemberLabels {
  values: Label[];
  /** By member: a position in `values`, or -1 if none of its rows has one. */
  codes: Int32Array;
}

/** The same for every spelling of a value. */
export function labelOf(cell: Json): Label | null {
  if (typeof cell !== "string") return typeof cell === "object" ? cell && JSON.stringify(cell) : Number(cell);
  const text = cell.trim().toLowerCase();
  // NA is also a region, and None a plan.
  return meansNoValue(text) && !/^(?:na|none)$/.test(text) ? null : comparable(text);
}

export function memberCount({ units }: Pick<PlacedRuns, "units">, level: Level): number {
  return (level === "outer" ? (units.clusters?.ids ?? []) : units.ids).length;
}

/** By member of the level that gets the arms: the arm that it first ran under, or -1. Never change it. */
export function assignedArms(runs: PlacedRuns): Int32Array {
  if (areUnits(runs)) return runs.armOf;
  const { level } = runs.design.assignment;
  const arms = new Int32Array(memberCount(runs, level)).fill(-1);
  for (const row of runs.rows) {
    const member = isPlaced(runs, row) ? memberAt(runs, level, row) : -1;
    if (arms[member] === -1) arms[member] = runs.armOf[row]!;
  }
  return arms;
}

/**
 * A member whose rows disagree takes its earliest row's value, and of rows that are as early the least, since a log's
 * order may follow the outcome. Throws `InputError` if the log lacks the column.
 */
export function memberLabels(runs: PlacedRuns, column: string, level: Level): MemberLabels {
  const { table, rows } = runs;
  if (!table.has(column)) throw unknownColumn(table, column);
  const values: Label[] = [];
  const [byCell, byLabel] = [new Map<Json, number>(), new Map<Label, number>()];
  const codeOf = (cell: Json): number => {
    const label = labelOf(cell);
    if (label !== null && !byLabel.has(label)) byLabel.set(label, values.push(label) - 1);
    const code = label === null ? -1 : byLabel.get(label)!;
    byCell.set(cell, code);
    return code;
  };
  const codes = new Int32Array(memberCount(runs, level)).fill(-1);
  const since = new Float64Array(codes.length);
  const times = runTimes(table)?.earliest;
  for (const row of rows) {
    const member = isPlaced(runs, row) ? memberAt(runs, level, row) : -1;
    const cell = table.value(column, row);
    const code = byCell.get(cell) ?? codeOf(cell);
    if (member < 0 || code < 0) continue;
    const [time, before] = [times?.[row] || Infinity, codes[member]!];
    if (
      before < 0 ||
      time < since[member]! ||
      (time === since[member] && precedes(values[code]!, values[before]!))
    ) {
      codes[member] = code;
      since[member] = time;
    }
  }
  return { values, codes };
}

function precedes(first: Label, second: Label): boolean {
  return typeof first === typeof second ? first < second : typeof first === "number";
}

/** By member: one number, from 0, for each combination of some codes. */
export function combined(columns: readonly ArrayLike<number>[], members: number): Int32Array {
  const groups = new Int32Array(members);
  for (const codes of columns) {
    const numbers = new Map<number, number>();
    for (let member = 0; member < members; member++) {
      const key = (codes[member]! + 1) * members + groups[member]!;
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      groups[member] = numbers.get(key)!;
    }
  }
  return groups;
}

/** By member of the level that gets the arms: its group of `analysis.within`. Those with no value are a group too. */
export function withinGroups(runs: PlacedRuns): Int32Array {
  const { analysis, assignment } = runs.design;
  const columns = analysis.within.map((column) => memberLabels(runs, column, assignment.level).codes);
  return combined(columns, memberCount(runs, assignment.level));
}

/** By unit: its position among the cells that `analysis.by` lists, or -1 if it is in none. */
export function listedCellOfEach(runs: AuditContext, listed: Record<string, string[]>): Int32Array {
  const cells = new Int32Array(runs.units.ids.length);
  for (const column of runs.design.analysis.by) {
    const wanted = listed[column]!.map(labelOf);
    const { values, codes } = memberLabels(runs, column, "inner");
    const places = values.map((value) => wanted.indexOf(value));
    codes.forEach((code, unit) => {
      const place = code < 0 ? -1 : at(places, code);
      cells[unit] = place < 0 || cells[unit]! < 0 ? -1 : cells[unit]! * wanted.length + place;
    });
  }
  return cells;
}
