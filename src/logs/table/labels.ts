import { sortedInto } from "../../common/group-by.js";
import { InputError } from "../../common/errors.js";
import { lazy, remembered } from "../../common/lazy.js";
import { isGarbled, notUtf8 } from "../../common/spelling.js";
import { code } from "../../common/words.js";
import type { Labels } from "../run-table.js";
import { Column } from "./column.js";
import type { Part, Sheet } from "./sheet.js";
import { Texts } from "../texts.js";

/** A column, or a name for each row. Null leaves the rows without one. */
export type Source = Column | ((row: number) => string | null) | null;

export type AnyLabels = Labels<{ length: number }>;

const NOT_ASCII = /[^ -~]/;
const NO_BREAK_SPACES = /[\u00a0\u2007\u202f]/g;

/** The names that each file's source gives its rows, or null if no file has a source. */
export function labelsOf(sheet: Sheet, sourceFor: (part: Part) => Source): Labels<Texts> | null {
  const parts = sheet.parts.filter((part) => part.end > part.start);
  const sources = parts.map(sourceFor);
  const [first = null] = sources;
  const shared = sources.every((source) => source === first);
  if (shared && first === null) return null;
  const column = shared && first instanceof Column ? first : merged(parts, sources);
  if (column.doubled)
    throw new InputError(`${parts[0]?.file}: two columns are named ${code(column.name)}; rename one`);

  const labels = { ...column.labels(sheet.size), column: column.name || undefined };
  return labels.names.holds(NOT_ASCII) ? packed(inOneEncoding(unpacked(labels), sheet)) : labels;
}

export function unpacked(labels: Labels<Texts>): Labels {
  return { ...labels, names: [...labels.names] };
}

function packed(labels: Labels): Labels<Texts> {
  return { ...labels, names: Texts.of(labels.names) };
}

/** An accent can be written in two ways, and a space in several, which makes no second name. */
function inOneEncoding(labels: Labels, sheet: Sheet): Labels {
  const garbled = labels.names.findIndex(isGarbled);
  if (garbled >= 0)
    throw new InputError(`${sheet.place(labels.codes.indexOf(garbled))}: ${notUtf8(labels.names[garbled]!)}`);
  const names = lazy(() => new Set(labels.names.map((name) => name.normalize())));
  return renamed(labels, (written) => {
    const name = written.normalize();
    const plain = name.replace(NO_BREAK_SPACES, " ");
    // An id that is only ever written one way keeps that spelling, which its design has too.
    return plain !== name && names().has(plain) ? plain : name;
  });
}

/** Names that become the same are merged. */
export function renamed(labels: Labels, rename: (name: string) => string): Labels {
  const known = new Map<string, number>();
  const renumbered = labels.names.map(rename).map((name) => remembered(known, name, () => known.size));
  return { ...labels, names: [...known.keys()], codes: labels.codes.map((old) => renumbered[old] ?? -1) };
}

export function nameAt(source: Source, row: number): string | null {
  if (source instanceof Column) return (source.other(source.code(row)) as string | undefined) ?? null;
  return source?.(row) ?? null;
}

function merged(parts: Part[], sources: Source[]): Column {
  const column = new Column("", true);
  parts.forEach((part, index) => {
    const source = sources[index];
    for (let row = part.start; source && row < part.end; row++) column.set(row, nameAt(source, row));
  });
  return column;
}

/** The labels of some rows, without the names that none of them has. */
export function labelsAt(labels: Labels, rows: Int32Array): Labels {
  const { kept, codes } = codesAt(labels, rows);
  return { ...labels, names: Array.from(kept, (old) => labels.names[old]!), codes };
}

export function unitsAt(labels: Labels<Texts>, rows: Int32Array): Labels<Texts> {
  const { kept, codes } = codesAt(labels, rows);
  if (kept.length === labels.names.length && kept.every((old, place) => old === place))
    return { ...labels, codes };
  const names = new Texts(kept.length);
  for (const old of kept) names.push(labels.names.get(old)!);
  return { ...labels, names, codes };
}

function codesAt(labels: AnyLabels, rows: Int32Array): { kept: Int32Array; codes: Int32Array } {
  const renumbered = new Int32Array(labels.names.length).fill(-1);
  const kept = new Int32Array(renumbered.length);
  let count = 0;
  const codes = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const old = labels.codes[rows[index]!]!;
    if (old >= 0 && renumbered[old] === -1) kept[(renumbered[old] = count++)] = old;
    codes[index] = old < 0 ? -1 : renumbered[old]!;
  }
  return { kept: kept.subarray(0, count), codes };
}

/** The rows of each name, in order. */
export function rowsByName({ names, codes }: AnyLabels): Int32Array[] {
  return sortedInto(names.length, null, codes);
}

/** Each row's place among the runs of its unit in its arm, from 1. */
export function repeatNumbers(unit: AnyLabels, arm: Labels): Int32Array {
  const repeats = new Int32Array(unit.codes.length);
  const seen = new Int32Array(unit.names.length + 1);
  for (const rows of rowsByName(arm)) {
    for (const row of rows) repeats[row] = ++seen[unit.codes[row]! + 1]!;
    for (const row of rows) seen[unit.codes[row]! + 1] = 0;
  }
  return repeats;
}
