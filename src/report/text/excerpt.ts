import { clamp } from "../../common/clamp.js";
import { printable } from "../../common/printable.js";
import type { Span as Place } from "../../design/place.js";
import type { Finding } from "../../rules/rule.js";
import type { Tone } from "../document.js";
import { STATUS_TONES, statusOf } from "../finding-words.js";
import { type Line, blank, columnsOf, indented, lineOf, muted, padded, startOf, widthOf } from "./line.js";
import { wrapped } from "./wrap.js";

interface Mark extends Place {
  label: string | null;
  stroke: "^" | "-";
  tone: Tone;
}

/** The columns left of the gutter's rule, which hold the line numbers. */
export function gutterWidth(finding: Finding): number {
  const lastLine = finding.related.reduce((last, { line }) => Math.max(last, line), finding.line);
  return Math.max(2, String(lastLine).length) + 1;
}

/** The lines of the design that a finding points at, underlined. */
export function excerptLines(finding: Finding, source: string, width: number): Line[] {
  const marks: Mark[] = [
    { stroke: "^", tone: STATUS_TONES[statusOf(finding)], ...finding },
    ...finding.related.map((place): Mark => ({ stroke: "-", tone: "muted", ...place })),
  ];
  const gutter = gutterWidth(finding);
  const lines: Line[] = [];
  let shown = "";
  for (const mark of marks.sort((first, second) => first.line - second.line)) {
    const text = sourceLine(source, mark.line);
    if (text.trim() === "") continue;
    const { code, offset, length } = windowOn(text, mark, width - gutter - 2);
    const number = `${mark.line} `.padStart(gutter);
    if (shown !== number + code) lines.push([muted(`${number}│ `), { text: code }]);
    shown = number + code;
    for (const line of underlined(mark, offset, length, width - gutter - 2))
      lines.push([blank(gutter), muted("│ "), ...line]);
  }
  return lines;
}

// A design's findings are drawn one after another, so its text is split once.
let split = { source: "", lines: [""] };

function sourceLine(source: string, line: number): string {
  if (split.source !== source) split = { source, lines: source.split(/\r?\n/) };
  return split.lines[line - 1] ?? "";
}

/** As much of a line as fits around the marked part, and where that part then stands. */
function windowOn(text: string, mark: Mark, width: number): { code: string; offset: number; length: number } {
  const start = Math.min(mark.column - 1, text.length);
  const end = mark.endLine > mark.line ? text.trimEnd().length : mark.endColumn - 1;
  // The slices keep the work small on a line of any length.
  const reach = 4 * width;
  const before = printable(text.slice(Math.max(0, start - reach), start));
  const marked = printable(text.slice(start, Math.min(end, start + reach)));
  const rest = printable(text.slice(start, start + reach)).trimEnd();
  const lead = Math.max(Math.floor(width / 4), width - Math.min(columnsOf(rest), columnsOf(marked) + 8));
  const left = columnsOf(before) <= lead ? before : `…${reversed(startOf(reversed(before), lead - 1))}`;
  const offset = columnsOf(left);
  const right = columnsOf(rest) <= width - offset ? rest : `${startOf(rest, width - offset - 1)}…`;
  return { code: left + right, offset, length: clamp(columnsOf(marked), 1, columnsOf(right)) };
}

function reversed(text: string): string {
  return Array.from(text).reverse().join("");
}

/** The label goes beside the underline if it fits, and otherwise below. */
function underlined({ stroke, tone, label }: Mark, offset: number, length: number, width: number): Line[] {
  const strokes = { text: stroke.repeat(length), tone };
  const underline = [blank(offset), strokes];
  if (!label) return [underline];
  const words = lineOf(label, tone);
  if (offset + length + 1 + widthOf(words) <= width) return [[...underline, blank(1), ...words]];
  if (widthOf(words) < offset) return [[...padded([...words, blank(1)], offset, "right"), strokes]];
  const indent = clamp(offset, 0, width - widthOf(words));
  return [underline, ...indented(wrapped(words, width - indent), indent)];
}
