import { at } from "../../common/at.js";
import { sum } from "../../stats/sum.js";
import type { Table } from "../document.js";
import { type Line, blank, indented, lineOf, muted, padded, widest, widthOf } from "./line.js";
import { packed, wordsOf, wrapped } from "./wrap.js";

const GAP = 2;
/** A cell no wider than this is a figure or a name, and is the last to be wrapped. */
const SHORT_CELL = 20;

/** Columns if they fit, with titles and long cells wrapped as needed; otherwise a short record for each row. */
export function tableLines(table: Table, width: number): Line[] {
  const titles = table.columns.map(({ title }) => lineOf(title, "muted"));
  const rows = table.rows.map((row) => titles.map((_, column) => lineOf(row[column] ?? "")));
  const widths = columnWidths(titles, rows, width - GAP * (titles.length - 1));
  if (widths === null) return rows.flatMap((row) => recordLines(titles, row, width));
  const draw = (row: Line[], sink = false): Line[] => rowLines(row, widths, table.columns, sink);
  const rule = widths.map((columns) => [muted("─".repeat(columns))]);
  const head = widest(titles) > 0 ? [...draw(titles, true), ...draw(rule)] : [];
  return [...head, ...rows.flatMap((row) => draw(row))];
}

interface Column {
  title: Line;
  cells: Line[];
  width: number;
}

/** How narrow a column's cells may get. Titles give way first, then sentences, then any cell with a space in it. */
const FLOORS: ((cells: Line[]) => number)[] = [
  widest,
  (cells) => Math.max(Math.min(widest(cells), SHORT_CELL), longestWord(cells)),
  longestWord,
];

function longestWord(lines: Line[]): number {
  return widest(lines.flatMap((line) => wordsOf(line)));
}

function columnWidths(titles: Line[], rows: Line[][], room: number): number[] | null {
  const columns = titles.map((title, index): Column => {
    const cells = rows.map((row) => at(row, index));
    return { title, cells, width: Math.max(widest(cells), widthOf(title)) };
  });
  let excess = sum(columns.map((column) => column.width)) - room;
  for (const floorOf of FLOORS) if (excess > 0) excess = shrink(columns, floorOf, excess);
  return excess > 0 ? null : columns.map((column) => column.width);
}

/** Takes from whichever column has most to spare, and gives what is still to be found. */
function shrink(columns: Column[], floorOf: (cells: Line[]) => number, excess: number): number {
  const slack = columns.map((column) => ({
    column,
    spare: column.width - Math.max(floorOf(column.cells), longestWord([column.title])),
  }));
  let left = excess;
  while (left > 0) {
    const loosest = slack.reduce((best, next) => (next.spare > best.spare ? next : best));
    const step = Math.min(loosest.spare, Math.ceil(left / 8));
    if (step <= 0) break;
    loosest.column.width -= step;
    loosest.spare -= step;
    left -= step;
  }
  return left;
}

/** With `sink`, cells of fewer lines sit at the bottom, as titles should. */
function rowLines(row: Line[], widths: number[], columns: Table["columns"], sink: boolean): Line[] {
  const cells = row.map((cell, index) => wrapped(cell, at(widths, index)));
  const height = Math.max(...cells.map((cell) => cell.length));
  const lines: Line[] = [];
  while (lines.length < height) lines.push([]);
  cells.forEach((cell, index) =>
    lines.forEach((line, row) => {
      const text = cell[row - (sink ? height - cell.length : 0)] ?? [];
      line.push(blank(index === 0 ? 0 : GAP), ...padded(text, at(widths, index), columns[index]?.align));
    }),
  );
  return lines;
}

function recordLines(titles: Line[], row: Line[], width: number): Line[] {
  const items = row
    .map((cell, index) => ({ cell, title: at(titles, index) }))
    .filter(({ cell }) => cell.length > 0)
    .map(({ cell, title }) => (title.length > 0 ? [...title, blank(1), ...cell] : cell));
  const [first = [], ...others] = packed(items, width - GAP);
  return [first, ...indented(others, GAP)];
}
