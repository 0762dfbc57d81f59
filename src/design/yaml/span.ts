import type { Span } from "../place.js";

/** The line and columns of a stretch of text, cut at the end of its first line. */
export function spanOf(text: string, start: number, end: number): Span {
  let [line, lineStart] = [1, 0];
  for (let next; (next = text.indexOf("\n", lineStart) + 1) > 0 && next <= start; lineStart = next) line++;
  const column = Math.min(start, text.length) - lineStart + 1;
  const lineEnd = text.indexOf("\n", start);
  const last = lineEnd === -1 ? end : Math.min(end, lineEnd);
  return { line, column, endLine: line, endColumn: column + Math.max(1, last - start) };
}
