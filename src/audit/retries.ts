import { groupBy } from "../common/group-by.js";
import type { Json } from "../common/json.js";
import { mentions } from "../design/mentions.js";
import type { Design } from "../design/model.js";
import { repeatsByArm } from "../design/repeats.js";
import type { EarlierAttempts } from "../logs/attempts.js";
import { causeColumns } from "../logs/run-flags.js";
import type { RunTable } from "../logs/run-table.js";
import { REPEAT_NAMES, keyOf } from "../logs/table/column-names.js";
import { isPlaced } from "./context.js";
import { type Placement, runKeys, slotOf } from "./slots.js";

export const ATTEMPT = "attempt";
export const RETRY_COUNTS = ["retries", "num_retries", "n_retries", "retry_count", "reruns"];

const OUTAGE =
  /rate.?limit|too many requests|overloaded|quota|outage|service.?unavailable|bad.?gateway|invalid.{1,3}api.?key|infra(?:structure)?.?(?:error|fail)|econn(?:reset|refused)|connection.?(?:error|reset|refused)|internal.?server|authentication.?error|^(?:(?:http|api)? ?(?:error|status)?(?: code)?:? ?)(?:429|502|503|529)\b/i;

/** Whether a run met a fault that no arm causes. Null if the log cannot say, or the design is about such faults. */
export function outageReader(design: Design, table: RunTable): ((row: number) => boolean) | null {
  const columns = causeColumns(table);
  if (columns.length === 0 || mentions(design, /retr(?:y|ies)|back.?off|fail.?over|fallback|concurren/i))
    return null;
  const says = (cell: Json): boolean =>
    (typeof cell === "string" || typeof cell === "number") && OUTAGE.test(String(cell));
  return (row) => columns.some((column) => says(table.value(column, row)));
}

/** The attempts that `mayBeReplaced` is true of, and that another attempt has replaced. */
export function earlierAttempts(
  design: Design,
  log: Placement,
  rows: number[],
  mayBeReplaced: (row: number) => boolean,
): EarlierAttempts {
  const earlier: EarlierAttempts = new Map();
  const placed = rows.filter((row) => isPlaced(log, row));
  const candidates = new Set(placed.filter(mayBeReplaced));
  if (candidates.size === 0) return earlier;
  const keys = runKeys(design, log, placed, design.repeats);
  const runOf = (row: number): number => keys?.[row] ?? slotOf(design, log, row);
  const rooms = repeatsByArm(design).map((repeats) => (keys ? 1 : repeats));
  const tried = new Set([...candidates].map(runOf));
  const involved = placed.filter((row) => tried.has(runOf(row)));
  for (const attempts of groupBy(involved, runOf).values()) {
    const spare = Math.max(0, attempts.length - rooms[log.armOf[attempts[0]]!]!);
    const replaced = new Set(attempts.filter((row) => candidates.has(row)).slice(0, spare));
    let next = attempts.findLast((row) => !replaced.has(row))!;
    for (const row of attempts.toReversed()) {
      if (!replaced.has(row)) next = row;
      else if (earlier.has(next)) earlier.get(next)!.push(row);
      else earlier.set(next, [row]);
    }
  }
  return earlier;
}

/** Whether a row numbers itself as a later attempt. Null if the log does not, or `attempt` may mean something else. */
export function laterAttemptReader(
  design: Design,
  table: RunTable,
  rows: number[],
): ((row: number) => boolean) | null {
  if (!table.has(ATTEMPT) || mentions(design, /attempt|retr[iy]/i)) return null;
  const hasRepeats = design.repeatsVary || repeatsByArm(design).some((repeats) => repeats > 1);
  if (hasRepeats && !table.columns.some((name) => REPEAT_NAMES.includes(keyOf(name)))) return null;
  const numberOf = (row: number): number => Number(table.value(ATTEMPT, row) ?? NaN);
  const first = rows.some((row) => numberOf(row) === 0) ? 0 : 1;
  return (row) => numberOf(row) > first;
}
