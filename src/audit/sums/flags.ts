// What a table's own bookkeeping says befell a run, as conditions in SQL. They follow `logs/run-flags.ts`.
import { InputError } from "../../common/errors.js";
import { code, listed } from "../../common/words.js";
import {
  CAUSE_COLUMNS,
  CRASH_FLAGS,
  CRASH_STATUSES,
  CUT_OFF_CODES,
  CUT_OFF_TEXTS,
  FLAG_COLUMNS,
  NO_FLAG,
} from "../../logs/run-flags.js";
import { keyOf } from "../../logs/table/column-names.js";
import { YES, columnOf, literal, lowered } from "./sql-text.js";

const KNOWN = FLAG_COLUMNS.filter((name) => !name.includes("."));

/** None is ever NULL. */
export type RunFlags = Record<"isError" | "errored" | "crashed" | "cutOff" | "cached", string>;

/** `columns` are spelt as in the table. */
export function runFlags(columns: string[]): RunFlags {
  const stray = columns.find((column) => !KNOWN.includes(keyOf(column)));
  if (stray !== undefined)
    throw new InputError(
      `--flags: ${code(stray)} is not one of ${listed(KNOWN.map(code), "or", KNOWN.length)}\nGive it such a name in a view.`,
    );
  const any = (names: string[], test: (text: string) => string): string[] =>
    columns
      .filter((column) => names.includes(keyOf(column)))
      .map((column) => test(`COALESCE(${lowered(columnOf(column))}, '')`));
  const among = (values: (string | number)[]): string =>
    values.map((value) => literal(String(value))).join(", ");
  const isSet = (text: string): string => `${text} NOT IN ('', '0.0', ${among(NO_FLAG)})`;
  const either = (conditions: string[]): string => `(${conditions.join(" OR ") || "1 = 0"})`;

  const errored = any(["error", "is_error"], isSet);
  const cutOff = [
    ...any(["timed_out"], isSet),
    ...CUT_OFF_TEXTS.flatMap((words) => any(CAUSE_COLUMNS, (text) => `${text} LIKE '%${words}%'`)),
    ...Object.entries(CUT_OFF_CODES).flatMap(([name, codes]) =>
      any([name], (text) => `${text} IN (${among(codes)})`),
    ),
  ];
  const failed = any(
    ["status"],
    (text) =>
      `${text} IN (${among(CRASH_STATUSES)}) OR (${text} LIKE '___' AND ${text} BETWEEN '400' AND '599')`,
  );
  return {
    isError: either(any(["is_error"], isSet)),
    errored: either(errored),
    crashed: either([...errored, ...any(CRASH_FLAGS, isSet), ...failed]),
    cutOff: either(cutOff),
    cached: either(any(["cached"], (text) => `${text} IN (${YES})`)),
  };
}
