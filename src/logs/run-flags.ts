// What a log's own bookkeeping says befell a run.
import type { Json } from "../common/json.js";
import type { RunTable } from "./run-table.js";
import { keyOf } from "./table/column-names.js";

type RowTest = (row: number) => boolean;

export const CRASH_FLAGS = ["timed_out", "crashed", "exception", "error_message"];
/** In lower case: a `status` that is a crash, and a flag's cell that says no. */
export const CRASH_STATUSES = [
  "error",
  "errored",
  "exception",
  "crash",
  "crashed",
  "aborted",
  ...["", " ", "_", "-"].map((gap) => `rate${gap}limited`),
];
export const NO_FLAG = ["0", "f", "false", "n", "no", "none", "null", "na", "n/a", "nan", "ok", "-"];

/** What an error or a status says, in lower case, of a run that was stopped at a limit. `_` is any one character. */
export const CUT_OFF_TEXTS = [
  "timeout",
  "timed_out",
  "time_out",
  "timedout",
  "time_limit",
  "timelimit",
  "deadline",
  "killed",
  "max_turns",
  "max_steps",
  "budget",
];
const CUT_OFF = new RegExp(CUT_OFF_TEXTS.join("|").replaceAll("_", "."), "i");
/** As `timeout`, a kill signal and HTTP report it. */
export const CUT_OFF_CODES = { exit_code: [124, 137, 143], status: [408, 504] };
export const CAUSE_COLUMNS = ["error", "error.message", "error_message", "exception", "status"];

export const FLAG_COLUMNS = [
  "error",
  "error.message",
  "is_error",
  "cached",
  "status",
  "exit_code",
  ...CRASH_FLAGS,
];

/** Any text in one of these tells of a crash. */
const EXCEPTION_COLUMNS = [
  "err",
  "err_msg",
  "exc",
  "exc_type",
  "exc_info",
  "exception_type",
  "exception_message",
  "traceback",
];
/** These also tell of ordinary results, such as a wrong answer, so only their words show a crash. */
export const REASON_COLUMNS = [
  ...EXCEPTION_COLUMNS,
  ...["error", "err", "failure", "fail"]
    .flatMap((noun) =>
      ["type", "kind", "class", "name", "code", "msg", "message", "reason", "mode"].map(
        (ending) => `${noun}_${ending}`,
      ),
    )
    .filter((name) => name !== "error_message" && name !== "err_msg"),
  ...["finish", "stop", "end", "exit", "termination"].map((event) => `${event}_reason`),
  "failure",
  "outcome",
  "exit_status",
  "run_status",
  "http_status",
  "status_code",
];
const CRASH_WORDS = /error|exception|crash|abort|rate.?limit|content.?filter|out.?of.?memory|\boom\b/i;
/** The answer's own fault, which a finished run found. */
const WRONG_ANSWER = /assert|compil|syntax|test|logic|^no.?error/i;

/** The columns of this log that may say why a run ended. */
export function causeColumns(table: RunTable): string[] {
  return [...CAUSE_COLUMNS, ...REASON_COLUMNS].filter((column) => table.has(column));
}

export function isErrorColumn(column: string): boolean {
  return keyOf(column) === "error" || keyOf(column) === "is_error";
}

/** Whether the log has a column that `errorReader` reads. */
export function mayErr(table: RunTable): boolean {
  return ["error", "is_error"].some((name) => table.has(name) || table.has(`${name}.message`));
}

/** Whether a row's run ended in an error. */
export function errorReader(table: RunTable): RowTest {
  const [hasError, isError] = [flagReader(table, "error"), flagReader(table, "is_error")];
  return (row) => hasError(row) || isError(row);
}

/** Whether the log has a column that `crashReader` reads. */
export function mayCrash(table: RunTable): boolean {
  return [...FLAG_COLUMNS, ...REASON_COLUMNS].some((column) => column !== "cached" && table.has(column));
}

/** An error, under any of its usual names. A time-out may be a result like any other, so this only explains a value. */
export function crashReader(table: RunTable): RowTest {
  const tests = [
    errorReader(table),
    cutOffReader(table),
    ...CRASH_FLAGS.map((column) => flagReader(table, column)),
  ];
  if (table.has("status")) tests.push((row) => isCrashStatus(table.value("status", row)));
  for (const column of REASON_COLUMNS.filter((name) => table.has(name)))
    tests.push((row) => tellsOfCrash(column, table.value(column, row)));
  return (row) => tests.some((test) => test(row));
}

/** Whether a run was stopped at a limit on its time or its spending. */
export function cutOffReader(table: RunTable): RowTest {
  const isFlagged = flagReader(table, "timed_out");
  const texts = causeColumns(table);
  const codes = Object.entries(CUT_OFF_CODES).filter(([column]) => table.has(column));
  const says = (cell: Json): boolean => typeof cell === "string" && CUT_OFF.test(cell);
  return (row) =>
    isFlagged(row) ||
    texts.some((column) => says(table.value(column, row))) ||
    codes.some(([column, known]) => known.includes(Number(table.value(column, row))));
}

function tellsOfCrash(column: string, cell: Json): boolean {
  if (typeof cell !== "string") return /status|code/.test(column) && isCrashStatus(cell);
  return (
    (EXCEPTION_COLUMNS.includes(column) ? isYes(cell) : CRASH_WORDS.test(cell)) && !WRONG_ANSWER.test(cell)
  );
}

function isCrashStatus(cell: Json): boolean {
  return typeof cell === "number"
    ? cell >= 400 && cell < 600
    : typeof cell === "string" && CRASH_STATUSES.includes(cell.toLowerCase());
}

/** A `cached` above 1 counts the tokens that a provider's prompt cache held, and the run was made all the same. */
export function replayReader(table: RunTable): RowTest {
  const isSet = flagReader(table, "cached");
  return (row) => isSet(row) && !(Number(table.value("cached", row)) > 1);
}

/** Whether a run's cell in a column such as `error` says that it happened: any value but a plain no. */
export function flagReader(table: RunTable, column: string): RowTest {
  // Most logs have no such column, and need no look at each row.
  const [first, second] = [column, `${column}.message`].filter((name) => table.has(name));
  if (first === undefined) return () => false;
  return (row) => isYes(table.value(first, row) ?? (second === undefined ? null : table.value(second, row)));
}

function isYes(cell: Json): boolean {
  if (Array.isArray(cell)) return cell.length > 0;
  return typeof cell === "string" ? !NO_FLAG.includes(cell.toLowerCase()) : Boolean(cell);
}
