// Which column dates the runs. Whatever its name, the run table gives it as `started_at`.
import { InputError } from "../../common/errors.js";
import { didYouMean } from "../../common/nearest.js";
import { code } from "../../common/words.js";
import { latestTime } from "../latest-time.js";
import type { ReadOptions } from "../run-table.js";
import { keyOf } from "./column-names.js";
import { type Column, EMPTY } from "./column.js";
import type { Heading, Sheet } from "./sheet.js";

export const STARTED_AT = "started_at";
const GUESSES = [
  "startedat",
  "timestamp",
  "created_at",
  "createdat",
  "start_time",
  "starttime",
  "datetime",
  "ts",
  "date",
];

/** A column dates the runs if any of its first few values is a time. */
const TRIED = 20;

/** Keys of the columns that may date a run, the likeliest first. */
export function timeKeys({ columns: { time } = {} }: ReadOptions): string[] {
  if (time === undefined) return [STARTED_AT, ...GUESSES];
  return keyOf(time) === "none" ? [] : [keyOf(time)];
}

/** Throws `InputError` if the column that the user named is absent, or holds no time. */
export function timeHeading(sheet: Sheet, options: ReadOptions): Heading | null {
  if (sheet.needs.kept?.has(STARTED_AT) === false) return null;
  const keys = timeKeys(options);
  const found = keys
    .flatMap((key) => sheet.headings.get(key) ?? [])
    .find(({ key, column }) => key === STARTED_AT || (column && holdsTimes(sheet, column)));
  const named = options.columns?.time;
  if (found || named === undefined || keys.length === 0 || sheet.size === 0) return found ?? null;
  const names = [...sheet.headings.values()].map(({ name }) => name);
  const fault = sheet.headings.has(keyOf(named))
    ? "which holds no dates; write them like 2027-03-01T09:30:00Z"
    : `and there is no such column${didYouMean(named, names)}`;
  throw new InputError(`${sheet.parts[0]?.file}: \`columns.time\` is ${code(named)}, ${fault}`);
}

function holdsTimes(sheet: Sheet, column: Column): boolean {
  if (column.doubled) return false;
  for (let row = 0, tried = 0; row < sheet.size && tried < TRIED; row++) {
    if (column.code(row) === EMPTY) continue;
    if (latestTime(column.other(column.code(row)) ?? column.numbers[row]!) !== null) return true;
    tried++;
  }
  return false;
}
