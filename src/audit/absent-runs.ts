// A run that is due and not in the log gets an empty row, so that it is lost like any other.
import type { Json } from "../common/json.js";
import type { Design } from "../design/model.js";
import { repeatsByArm } from "../design/repeats.js";
import type { RunTable } from "../logs/run-table.js";
import { keyOf } from "../logs/table/column-names.js";
import type { Shortfall } from "./context.js";
import { type Placement, slotOf, upTo } from "./slots.js";

interface AbsentRun {
  unit: number;
  arm: number;
  repeat: number;
}

/** The new rows follow the logged ones. */
export function withAbsentRows(
  design: Design,
  log: Placement,
  rows: number[],
  shortfalls: Shortfall[],
): Placement & { absent: number[] } {
  if (shortfalls.length === 0) return { ...log, absent: [] };
  const { table, units, armOf } = log;
  const runs = absentRuns(design, log, rows, shortfalls);
  const size = table.size + runs.length;
  const extended = (logged: Int32Array, field: "unit" | "arm"): Int32Array => {
    const all = new Int32Array(size);
    all.set(logged);
    runs.forEach((run, index) => (all[table.size + index] = run[field]));
    return all;
  };
  const idsOf = (row: number): Map<string, Json> => {
    const { unit, arm, repeat } = runs[row - table.size]!;
    const id = units.ids.get(unit)!;
    return new Map(
      Object.entries({ unit: id, [keyOf(design.inner.name)]: id, arm: design.arms[arm]!.name, repeat }),
    );
  };
  const longer: RunTable = {
    ...table,
    size,
    numbers(column) {
      const numbers = new Float64Array(size).fill(NaN, table.size);
      numbers.set(table.numbers(column));
      return numbers;
    },
    value: (column, row) =>
      row < table.size ? table.value(column, row) : (idsOf(row).get(keyOf(column)) ?? null),
    place: (row) =>
      row < table.size
        ? table.place(row)
        : `no row for ${design.inner.name} ${units.ids.get(runs[row - table.size]!.unit)}`,
  };
  return {
    table: longer,
    armOf: extended(armOf, "arm"),
    units: { ...units, isRowEach: false, ofRow: extended(units.ofRow, "unit") },
    absent: runs.map((_, index) => table.size + index),
  };
}

function absentRuns(design: Design, log: Placement, rows: number[], shortfalls: Shortfall[]): AbsentRun[] {
  const slotAt = ({ unit, arm }: Shortfall): number => unit * design.arms.length + arm;
  const logged = new Map(shortfalls.map((shortfall) => [slotAt(shortfall), new Set<Json>()]));
  const most = Math.max(...repeatsByArm(design));
  if (most > 1)
    for (const row of rows) logged.get(slotOf(design, log, row))?.add(log.table.value("repeat", row));
  const repeats = upTo(most).map((repeat) => repeat + 1);
  return shortfalls.flatMap((shortfall) =>
    repeats
      .filter((repeat) => !logged.get(slotAt(shortfall))!.has(repeat))
      .slice(0, shortfall.runs)
      .map((repeat) => ({ unit: shortfall.unit, arm: shortfall.arm, repeat })),
  );
}
