// Rows of a user's table that are not runs, or may not be: blanks, comments, totals, the header again.
import { InputError } from "../../common/errors.js";
import { code, counted } from "../../common/words.js";
import { keyOf } from "../table/column-names.js";
import type { Part, Sheet } from "../table/sheet.js";
import { isBlank, type TableLayout } from "../text/header.js";
import { isSameText, startsInRuns } from "../table/text-index.js";

const TOTALS = "(?:grand |sub)?totals?|total général|somme|summe|gesamt(?:summe|ergebnis)?";
/** These could also be the name of a task. */
const STATISTICS = "sum|average|avg|mean|median|sd|std|stdev|min|max|mittelwert|durchschnitt|moyenne";
const TOTAL = new RegExp(`^(?:${TOTALS})\\s*:?$`, "i");
const SUMMARY = new RegExp(`^(?:${TOTALS}|${STATISTICS})\\s*:?$`, "i");
/** `#12` is the number of an issue. */
const HASHED = /^#(?!\d)/;
/** More rows than this with such a word are runs that happen to have it as their name. */
const MOST_SUMMARIES = 10;

/** A row that was read as a run, though it starts as other rows do. */
interface Doubt {
  first: string;
  row: number;
}

export class OddRows {
  private readonly oddStart: RegExp;
  private readonly summaries: Doubt[] = [];
  private firstHashed: Doubt | undefined;
  private hashed = 0;
  /** Whether the header's first name has no digit, as no word for a summary has. */
  private readonly digitsTell: boolean;

  constructor(
    private readonly layout: TableLayout,
    private readonly part: Part,
    private readonly sheet: Sheet,
  ) {
    const header = (layout.names[0] ?? "").slice(0, 100).replace(/\W/g, ".");
    this.digitsTell = !/\d/.test(header);
    const words = `${TOTALS}|${STATISTICS}|${header}|:?-{3,}`;
    this.oddStart = new RegExp(`^(?:[#\`]|(?:${words})?(?:[\\s:"${layout.delimiter}]|$))`, "i");
  }

  /** A quick test. Such a row is a run; any other is for `holdsRun` to judge. */
  isOrdinary(cells: string[]): boolean {
    if (cells.length !== this.layout.names.length) return false;
    return (this.digitsTell && startsAsId(cells[0]!)) || !this.oddStart.test(cells[0]!);
  }

  /** Where the ordinary rows from `start` on end, at `last` or before. */
  endOfOrdinary(rows: string[][], start: number, last: number): number {
    const mayRecur = startsInRuns(rows, 0);
    for (let end = start; end < last; end++) {
      const cells = rows[end]!;
      const above = rows[end - 1]!;
      const isAgain =
        mayRecur && end > start && cells.length === above.length && isSameText(cells[0]!, above[0]!);
      if (!isAgain && !this.isOrdinary(cells)) return end;
    }
    return last;
  }

  /** For the row that would be added next. Throws if it is ragged. */
  holdsRun(cells: string[], number: number): boolean {
    const { names } = this.layout;
    const first = cells.find((cell) => !isBlank(cell))?.trim();
    if (first === undefined || cells.every((cell) => /^\s*(?::?-{3,}:?)?\s*$/.test(cell))) return false;
    const ragged = cells.length < names.length || !cells.slice(names.length).every(isBlank);
    const isAlone = cells.slice(1).every(isBlank);
    if (/^(?:#(?:\s|$)|```)/.test(first) && (ragged || isAlone)) return false;
    if (HASHED.test(first) && (ragged || (isAlone && names.length > 1))) return false;
    if (ragged) throw this.raggedRow(cells, number);
    if (SUMMARY.test(first) && this.lacksWhatRunsHave(first, cells)) {
      this.sheet.notes.add(
        `${this.part.file}: the ${code(first)} row sums up the others, and is not read as a run.`,
      );
      return false;
    }
    if (names.every((name, index) => keyOf(cells[index]!) === keyOf(name))) return false;
    this.recordDoubt({ first: cells[0]!.trim(), row: this.sheet.size });
    return true;
  }

  /** Once the table is read: throws for a row that is as likely a total or a comment as a run. */
  requireNoDoubt(): void {
    const { start, end } = this.part;
    const refuse = ({ first, row }: Doubt, looks: string, ifRun: string): never => {
      throw new InputError(
        `${this.sheet.place(row)}: ${code(first)} ${looks}. Delete the row or, if it is a run, ${ifRun}`,
      );
    };
    const isFew = (rows: number): boolean => 2 * rows < end - start;
    const last = this.summaries.at(-1);
    if (last?.row === end - 1 && this.summaries.length <= MOST_SUMMARIES && isFew(this.summaries.length))
      refuse(last, "seems to sum up the rows above it", "move it up from the end");
    if (this.firstHashed && isFew(this.hashed))
      refuse(this.firstHashed, "seems to be commented out", "drop the `#`");
  }

  private lacksWhatRunsHave(first: string, cells: string[]): boolean {
    const isTotal = TOTAL.test(first);
    return this.layout.names.some(
      (name, index) => isBlank(cells[index]!) && (isTotal || this.sheet.holdsIds(name)),
    );
  }

  /** A bare list of ids has nothing to sum up. */
  private recordDoubt(doubt: Doubt): void {
    if (HASHED.test(doubt.first) && this.hashed++ === 0) this.firstHashed = doubt;
    const maySum = this.layout.names.length > 1 && this.summaries.length <= MOST_SUMMARIES;
    if (maySum && SUMMARY.test(doubt.first)) this.summaries.push(doubt);
  }

  private raggedRow(cells: string[], number: number): InputError {
    const { names, delimiter } = this.layout;
    const cause =
      cells.length < names.length
        ? "Is the row cut short, or a note below the table?"
        : `Does a column lack a name, or a cell hold ${JSON.stringify(delimiter)} without quotes around it?`;
    return new InputError(
      `${this.part.file}, row ${number}: the row has ${counted(cells.length, "cell")}, but the header has ${names.length}. ${cause}`,
    );
  }
}

/** Whether a digit follows its first letters and dashes, which is quicker to see than what a pattern finds. */
function startsAsId(cell: string): boolean {
  for (let index = 0; index < cell.length; index++) {
    const character = cell.charCodeAt(index);
    if (character >= 48 && character <= 57) return true;
    if (character < 65 ? character !== 45 : character > 122 || character === 96) return false;
  }
  return false;
}
