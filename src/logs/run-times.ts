import { code } from "../common/words.js";
import { spanOf } from "./latest-time.js";
import type { RunTable } from "./run-table.js";
import { isSameText } from "./table/text-index.js";

/** By row, the first and last moments that its time could mean, in milliseconds since 1970. NaN if it has none. */
export interface RunTimes {
  earliest: Float64Array;
  latest: Float64Array;
}

/** Several rules ask, and a million dates are slow to read. */
const known = new WeakMap<RunTable, RunTimes>();

/** Null if no column dates the runs. */
export function runTimes(table: RunTable): RunTimes | null {
  if (!table.has("started_at")) return null;
  if (!known.has(table)) known.set(table, readTimes(table));
  return known.get(table)!;
}

function readTimes(table: RunTable): RunTimes {
  const [earliest, latest] = [new Float64Array(table.size), new Float64Array(table.size)];
  let [previous, span]: [unknown, ReturnType<typeof spanOf>] = [null, null];
  for (let row = 0; row < table.size; row++) {
    const cell = table.value("started_at", row);
    const isAgain =
      typeof cell === "string" && typeof previous === "string"
        ? isSameText(cell, previous)
        : cell === previous;
    if (!isAgain) span = spanOf(cell);
    previous = cell;
    earliest[row] = span ? span[0] : NaN;
    latest[row] = span ? span[1] : NaN;
  }
  return { earliest, latest };
}

/** The end of a finding's help, if it rests on a guess at the column that dates the runs. */
export function ifMisdated(guessed: string | undefined): string {
  return guessed === undefined
    ? ""
    : `; if ${code(guessed)} is not when a run started, write \`time: COLUMN\` or \`time: none\` in the log's \`columns\``;
}
