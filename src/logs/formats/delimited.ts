// Tables with commas, semicolons, tabs or bars between their cells.
import { InputError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { Sheet } from "../table/sheet.js";
import { isBlank, layoutOf } from "../text/header.js";
import { streamRows } from "../text/rows.js";
import { type ToolFile, tableIn } from "./format.js";
import { OddRows } from "./odd-rows.js";

/** Room for later rows being shorter than the first. */
const SPARE = 1.1;

export async function readDelimited(file: ToolFile, head: string, sheet: Sheet): Promise<void> {
  if (head.startsWith("version https://git-lfs."))
    throw new InputError(
      `${file.name}: this is a Git LFS pointer, not the log; fetch it with \`git lfs pull\``,
    );
  const layout = layoutOf(head, (name) => sheet.expects(name));
  if (!layout && !/[^\s,;|"]/.test(head) && file.bytes <= head.length + 3) return;
  if (!layout) throw new InputError(`${file.name}: the first rows are blank; a table starts with its header`);
  const part = sheet.begin({ ...tableIn(file, "row"), marks: layout.marks });
  const kept = layout.names.flatMap((name, index) => {
    const column = name === "" ? null : sheet.column(part, name);
    return column ? [{ column, index }] : [];
  });
  const { skipped } = layout;
  const guess = sheet.size + (SPARE * file.bytes * head.split(layout.newline).length) / head.length;
  for (const { column } of kept) column.expectedRows = Math.min(Math.ceil(guess), LIMITS.logRows);
  const odd = new OddRows(layout, part, sheet);
  await streamRows(file, layout, (rows, first) => {
    for (let start = Math.max(0, skipped + 2 - first), end; start < rows.length; start = end) {
      const cells = rows[start]!;
      end = start + 1;
      if (cells.length === 1 && cells[0]!.length < 2 && isBlank(cells[0]!)) continue;
      if (!odd.isOrdinary(cells) && !odd.holdsRun(cells, first + start)) continue;
      end = odd.endOfOrdinary(rows, end, Math.min(rows.length, start + sheet.rowsAtOnce));
      const row = sheet.addRows(part, first + start, end - start);
      // A column at a time, the processor foresees what each cell is like.
      const some = end - start === rows.length ? rows : rows.slice(start, end);
      for (const { column, index } of kept) if (!column.isDropped) column.setTexts(row, some, index);
    }
  });
  odd.requireNoDoubt();
}
