import { InputError } from "../../common/errors.js";
import type { Json } from "../../common/json.js";
import { remembered } from "../../common/lazy.js";
import { code } from "../../common/words.js";
import type { Labels, ReadOptions } from "../run-table.js";
import { Cells, idValue } from "./cells.js";
import { REPEAT_NAMES, keyOf } from "./column-names.js";
import { repeatNumbers } from "./labels.js";
import type { Roles } from "./roles.js";
import type { Heading, Sheet } from "./sheet.js";
import { STARTED_AT } from "./time-column.js";
import type { Texts } from "../texts.js";

type Reader = Pick<Cells, "number" | "value"> & Partial<Pick<Cells, "numbers" | "isConstant">>;

interface Found {
  name: string;
  reader: Reader | null;
}

/** Finds a column by any spelling of its name. */
export type Readers = (name: string) => Reader | null;

/** Besides the logs' own columns there are `unit`, `arm`, `repeat`, `started_at` and the design's level names. */
export function readersOf(
  sheet: Sheet,
  roles: Roles,
  { levels }: ReadOptions,
  time: Heading | null,
): Readers {
  const logged = (key: string): Reader | null => {
    const column = sheet.headings.get(key)?.column;
    return column ? new Cells(sheet, column) : null;
  };
  const find = (key: string): Reader | null => {
    if (key === "unit" || key === "arm") return labelReader(sheet, key, roles[key]);
    if (key === STARTED_AT) return time && logged(time.key);
    if (key === "repeat") {
      const repeatKey = REPEAT_NAMES.find((name) => sheet.headings.get(name)?.column);
      return repeatKey ? logged(repeatKey) : countedRepeats(roles);
    }
    if (sheet.headings.has(key)) return logged(key);
    if (key === keyOf(levels?.inner ?? "task")) return labelReader(sheet, key, roles.unit);
    return roles.outer && key === keyOf(levels?.outer ?? "") ? labelReader(sheet, key, roles.outer) : null;
  };
  const found = new Map<string, Found>();
  const lookUp = (name: string): Found =>
    found.get(name) ?? remembered(found, name, () => ({ name, reader: find(keyOf(name)) }));
  // One column is mostly read for row after row.
  let latest: Found | undefined;
  return (name) => (latest?.name === name ? latest : (latest = lookUp(name))).reader;
}

function labelReader(sheet: Sheet, name: string, { names, codes }: Labels<string[] | Texts>): Reader {
  const nameOf = (place: number): string => (Array.isArray(names) ? names[place] : names.get(place))!;
  const value = (row: number): Json => (codes[row]! < 0 ? null : idValue(nameOf(codes[row]!)));
  const number = (row: number): number => {
    const cell = value(row) ?? NaN;
    if (typeof cell === "number") return cell;
    throw new InputError(`${sheet.place(row)}: ${code(name)} holds names, not numbers`);
  };
  return { value, number };
}

function countedRepeats({ unit, arm }: Roles): Reader {
  let repeats: Int32Array | undefined;
  const number = (row: number): number => (repeats ??= repeatNumbers(unit, arm))[row] || NaN;
  return { number, value: (row) => number(row) || null };
}
