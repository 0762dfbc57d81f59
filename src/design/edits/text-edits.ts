// Edits by key, turned into edits of the text.
import { at } from "../../common/at.js";
import { DESIGN_SHAPE } from "../parse.js";
import type { Span } from "../place.js";
import { type Written, readTree, treeOrNull } from "../yaml/tree.js";
import { type Edit, editedData } from "./edit.js";
import { type Splice, dataOf, holds, splicesFor } from "./splices.js";

/** Replaces a span, which may be empty or take several lines. Columns count UTF-16 code units. */
export interface TextEdit extends Span {
  text: string;
}

/**
 * Gives the text edits for one fix after another, to `text` as a `DesignSource` has it. The answer is null if the
 * text cannot be made to say just that, as when the value is an anchor that other keys share.
 */
export function editorOf(text: string, treeOf = readTree): (edits: readonly Edit[]) => TextEdit[] | null {
  let tree: Written | null | undefined;
  return (edits) => {
    tree ??= treeOrNull(text, treeOf);
    const data = tree && editedData(dataOf(tree), edits);
    if (tree === null || data === null) return null;
    const textEdits = placed(text, splicesFor(text, tree, data, DESIGN_SHAPE));
    const reread = treeOrNull(applyTextEdits(text, textEdits), treeOf);
    return reread && textEdits.length > 0 && holds(reread, data) ? textEdits : null;
  };
}

/** `raw` is the text as it was saved. It keeps its byte-order mark and its kind of line ending. */
export function applyTextEdits(raw: string, edits: readonly TextEdit[]): string {
  const starts = lineStarts(raw);
  const lineEnding = /\r\n?|\n/.exec(raw)?.[0] ?? "\n";
  let [edited, from] = ["", 0];
  for (const { line, column, endLine, endColumn, text } of edits) {
    edited += raw.slice(from, at(starts, line - 1) + column - 1) + text.replaceAll("\n", lineEnding);
    from = at(starts, endLine - 1) + endColumn - 1;
  }
  return edited + raw.slice(from);
}

function lineStarts(text: string): number[] {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
  return [text.startsWith("\ufeff") ? 1 : 0, ...breaks];
}

/** Splices that touch are joined, so that the order in which a reader applies them does not matter. */
function placed(text: string, splices: Splice[]): TextEdit[] {
  const joined: Splice[] = [];
  for (const splice of splices) {
    const last = joined.at(-1);
    if (last && splice.start <= last.end)
      Object.assign(last, { end: Math.max(last.end, splice.end), text: last.text + splice.text });
    else joined.push({ ...splice });
  }
  const starts = lineStarts(text);
  const positionOf = (offset: number): [line: number, column: number] => {
    const index = starts.findLastIndex((start) => start <= offset);
    return [index + 1, offset - at(starts, index) + 1];
  };
  return joined.map((splice) => {
    const [[line, column], [endLine, endColumn]] = [positionOf(splice.start), positionOf(splice.end)];
    return { line, column, endLine, endColumn, text: splice.text };
  });
}
