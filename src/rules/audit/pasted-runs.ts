// The part of `run-count` about rows that fill the plan, but are other runs written out again.
import { type AuditContext, isPlaced } from "../../audit/context.js";
import { slotOf } from "../../audit/slots.js";
import { code, count, counted, pluralOf } from "../../common/words.js";
import { runTimes } from "../../logs/run-times.js";
import type { Fault } from "../rule.js";
import { rowEvidence, seeRows } from "./rows.js";
import { CLOCK_COLUMNS } from "../../logs/attempts.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { repeatsOf } from "../../design/repeats.js";

/** So many values in a row, most of them different, do not come twice by chance. */
const STRETCH = { rows: 20, distinct: 15 };
const HELP = "take the copies out, and make those runs";

export function pastedRuns(runs: AuditContext): Fault | null {
  return pastedEnd(runs) ?? pastedRepeats(runs);
}

/** A log that was padded ends with a stretch that it already has. */
function pastedEnd({ design, table, rows, armOf, units, metrics }: AuditContext): Fault | null {
  const end = rows.slice(-STRETCH.rows);
  const series = design.estimands.map(({ metric }, index) => ({ metric, values: metrics[index]?.values }));
  // A rate has too few values to show a copy. Times have enough, beside arms that were drawn at random.
  if (design.assignment.level === "inner")
    series.push({ metric: "started_at", values: runTimes(table)?.earliest });
  for (const { metric, values } of series) {
    if (!values || new Set(end.map((row) => values[row])).size < STRETCH.distinct) continue;
    const isCopyOf = (row: number, other: number): boolean =>
      Object.is(values[row], values[other]) &&
      metrics.every((each) => Object.is(each?.values[row], each?.values[other]) || metric !== "started_at") &&
      armOf[row] === armOf[other] &&
      units.ofRow[row] !== units.ofRow[other];
    // The greatest value is likely to be rare, so few places need trying.
    const mark = Math.max(...end.map((row) => values[row]!).filter((value) => !Number.isNaN(value)));
    const offset = end.findIndex((row) => values[row] === mark);
    for (let found = values.indexOf(mark), place = 0; found >= 0; found = values.indexOf(mark, found + 1)) {
      if (rows.length === values.length) place = found;
      while (rows[place]! < found) place++;
      const start = place - offset;
      if (
        start < 0 ||
        start + 2 * end.length > rows.length ||
        !end.every((row, step) => isCopyOf(row, rows[start + step]!))
      )
        continue;
      return {
        at: ["n"],
        message: `the log ends with a copy of earlier runs, under the ids of other ${pluralOf(design.inner.name)}`,
        details: [
          `its last ${count(end.length)} runs have the arms and the ${code(metric)} of those from ${table.place(rows[start]!)} on`,
          seeRows(table, end),
        ],
        help: HELP,
        evidence: { ...rowEvidence(table, end), metric },
      };
    }
  }
  return null;
}

/** It matters where the repeats are the evidence, and where one arm alone has them, as its best run may have been picked. */
function pastedRepeats(runs: AuditContext): Fault | null {
  const { design, table, structure } = runs;
  const column = CLOCK_COLUMNS.find((name) => table.has(name));
  if (column === undefined || design.repeats === 1) return null;
  if (structure.level === "run") return repeatedTimes(runs, runs.rows, column);
  const faults = placedByArm(runs).map((rows) => repeatedTimes(runs, rows, column));
  const isOneSided = faults.some(
    (fault, arm) => fault === null && repeatsOf(design, design.arms[arm]!.name) > 1,
  );
  return (isOneSided && faults.find((fault) => fault !== null)) || null;
}

function repeatedTimes(runs: AuditContext, rows: Iterable<number>, column: string): Fault | null {
  const { design, table, withheld } = runs;
  const firsts = new Map<number, unknown>();
  const copies: number[] = [];
  let repeats = 0;
  for (const row of rows) {
    const time = table.value(column, row);
    if (!isPlaced(runs, row) || typeof time !== "number" || withheld.has(row)) continue;
    const slot = slotOf(design, runs, row);
    if (firsts.has(slot)) repeats++;
    if (firsts.get(slot) === time && String(time).length > 3) copies.push(row);
    if (!firsts.has(slot)) firsts.set(slot, time);
  }
  if (2 * copies.length <= repeats || new Set(firsts.values()).size < STRETCH.distinct) return null;
  return {
    at: ["repeats"],
    message: `${count(copies.length)} of ${counted(repeats, "repeat")} have the very ${code(column)} of the first run`,
    details: [
      "no two runs take just as long, so these are one run written out again",
      seeRows(table, copies),
    ],
    help: HELP,
    evidence: { ...rowEvidence(table, copies), column },
  };
}
