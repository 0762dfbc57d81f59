// YAML as it was written: every value with its spelling and its place, aliases followed and merge keys applied.
import { type Pair, type ParsedNode, type YAMLMap, isAlias, isMap, isScalar } from "yaml";
import type { Scalar } from "../../common/json.js";
import { LIMITS } from "../../common/limits.js";
import { isGarbled } from "../../common/spelling.js";
import { code, count } from "../../common/words.js";
import { problemsOf, refuse } from "../problems.js";
import { readDocument } from "./document.js";
import { spanOf } from "./span.js";
import { TOO_DEEP } from "./syntax-errors.js";

interface Extent {
  start: number;
  end: number;
  /** Characters and levels of nesting, with every alias written out. */
  size: number;
  depth: number;
}
export type WrittenScalar = Extent & { kind: "scalar"; value: Scalar; spelling: string };
type WrittenMap = Extent & { kind: "map"; entries: Map<string, { key: Written; value: Written }> };
export type Written = WrittenScalar | WrittenMap | (Extent & { kind: "list"; items: Written[] });

interface Reading {
  text: string;
  /** Null while the anchored value is still being read. */
  anchors: Map<string, Written | null>;
  expansion: number;
}

export function readTree(text: string): Written {
  return read(readDocument(text), { text, anchors: new Map(), expansion: 0 }, 0, 0);
}

/** Null if the text has a fault. */
export function treeOrNull(text: string, treeOf = readTree): Written | null {
  try {
    return treeOf(text);
  } catch (error) {
    // Throws whatever is not a fault of the text.
    problemsOf(error);
    return null;
  }
}

function refusal({ text }: Reading, start: number, end: number): (message: string, help: string) => never {
  return (message, help) => refuse(spanOf(text, start, end), message, help);
}

function scalar(value: Scalar, spelling: string, start: number, end: number): WrittenScalar {
  return { kind: "scalar", value, spelling, start, end, size: spelling.length + 1, depth: 0 };
}

function read(node: ParsedNode | null, reading: Reading, level: number, offset: number): Written {
  if (node === null) return scalar(null, "", offset, offset);
  const [start, end] = node.range;
  const written = isAlias(node) ? follow(node.source, reading, start, end) : null;
  if (level + (written?.depth ?? 0) > LIMITS.nesting) refuse(spanOf(reading.text, start, end), ...TOO_DEEP);
  if (written) return written;
  if (node.anchor) reading.anchors.set(node.anchor, null);
  const value = readValue(node, reading, level);
  if (node.anchor) reading.anchors.set(node.anchor, value);
  return value;
}

function readValue(node: ParsedNode, reading: Reading, level: number): Written {
  const [start, end] = node.range;
  if (isMap(node)) {
    const entries = readEntries(node, reading, level + 1);
    const map: Written = { kind: "map", entries, start, end, size: 1, depth: 1 };
    entries.forEach(({ key, value }) => include(include(map, key), value));
    return map;
  }
  if (isScalar(node) && (isGarbled(node.source) || /\p{Cs}/u.test(node.source)))
    refuse(
      spanOf(reading.text, start, end),
      "this is not UTF-8 text: a character in it is broken",
      "type the character again, and save the file as UTF-8",
    );
  if (isScalar(node) || isAlias(node))
    return scalar(isScalar(node) ? (node.value as Scalar) : null, node.source, start, end);
  const items = node.items.map((item) => read(item, reading, level + 1, start));
  return items.reduce(include, { kind: "list", items, start, end, size: 1, depth: 1 });
}

/** Counts a child toward its parent's size and depth. */
function include(parent: Written, child: Written): Written {
  parent.size += child.size;
  parent.depth = Math.max(parent.depth, child.depth + 1);
  return parent;
}

function follow(anchor: string, reading: Reading, start: number, end: number): Written {
  const fail = refusal(reading, start, end);
  const target = reading.anchors.get(anchor);
  if (target === undefined)
    return fail(
      `YAML reads ${code(`*${anchor}`)} as an alias, and no anchor of that name comes before it`,
      "if it is text, such as a glob, put it in quotes",
    );
  if (target === null)
    return fail(`the alias ${code(`*${anchor}`)} is inside its own anchor`, "write the value out");
  reading.expansion += target.size;
  if (reading.expansion > LIMITS.aliasExpansion)
    fail(
      `aliases expand to more than ${count(LIMITS.aliasExpansion)} characters`,
      "use fewer or smaller aliases",
    );
  return { ...target, start, end };
}

function readEntries(map: YAMLMap.Parsed, reading: Reading, level: number): WrittenMap["entries"] {
  const entries: WrittenMap["entries"] = new Map();
  const own = new Set<string>();
  let last: { key: Written; value: Written } | undefined;
  for (const pair of map.items) {
    const key = read(pair.key, reading, level, map.range[0]);
    const fail = refusal(reading, key.start, key.end);
    if (key.kind !== "scalar") return fail("a key must be a name", "if this is text, put it in quotes");
    if (last && map.flow && continuesNumber(last.value, pair, reading.text)) {
      const spelling = reading.text.slice(last.value.start, key.end);
      last.value = scalar(spelling, spelling, last.value.start, key.end);
      continue;
    }
    if (pair.value === null && /^[\w.-]+:\S/.test(key.spelling))
      fail(
        `YAML reads ${code(key.spelling)} as one key with no value`,
        `put a space after the colon: ${code(key.spelling.replace(":", ": "))}`,
      );
    const value = read(pair.value, reading, level, key.end);
    if (key.spelling === "<<") {
      for (const merged of value.kind === "list" ? value.items : [value]) {
        if (merged.kind !== "map") return fail("`<<` merges only maps", "give it the alias of a map");
        for (const [name, entry] of merged.entries) if (!entries.has(name)) entries.set(name, entry);
      }
      continue;
    }
    if (own.has(key.spelling)) fail(`${code(key.spelling)} is written twice`, "keep one of them");
    own.add(key.spelling);
    entries.set(key.spelling, (last = { key, value }));
  }
  return entries;
}

/** In `{ task: 1,000 }` YAML sees `task: 1` and a key `000` with no value. */
function continuesNumber(before: Written, pair: Pair<ParsedNode, ParsedNode | null>, text: string): boolean {
  const comma = pair.key.range[0] - 1;
  return pair.value === null && before.end === comma && /^\d,\d$/.test(text.slice(comma - 1, comma + 2));
}
