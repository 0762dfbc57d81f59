import type { Position, Range } from "vscode-languageserver";
import type { DesignSource, Span } from "../design/place.js";
import { sourceOf } from "../design/yaml/source.js";
import type { TreeReader } from "../design/yaml/tree-reader.js";
import type { DesignReport } from "../workspace/design-report.js";

/** A span counts from 1, and not the byte-order mark that an editor's `buffer` may start with. */
export function rangeOf({ line, column, endLine, endColumn }: Span, buffer: string): Range {
  const position = (row: number, place: number): Position => ({
    line: row - 1,
    character: row === 1 && buffer.startsWith("\ufeff") ? place : place - 1,
  });
  return { start: position(line, column), end: position(endLine, endColumn) };
}

const sources = new WeakMap<DesignReport, DesignSource>();

/** Where the keys of a valid design are. An editor asks at every move of the cursor, so it is parsed once. */
export function sourceOfReport(report: DesignReport, trees: TreeReader): DesignSource {
  const source = sources.get(report) ?? sourceOf(report.text, trees.read(report.text));
  sources.set(report, source);
  return source;
}
