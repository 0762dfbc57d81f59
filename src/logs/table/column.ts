import { createHash } from "node:crypto";
import type { Json } from "../../common/json.js";
import type { Texts } from "../texts.js";
import { type Cell, CellPool } from "./cell-pool.js";
import { isSameText, startsInRuns } from "./text-index.js";
import { Codes } from "./codes.js";

/** Codes of cells that are not in `Column.others`. */
export const EMPTY = 0;
export const NUMBER = -1;
/** A number such as 1.234, which is a thousand times larger where the decimal mark is a comma. */
export const DOTTED = -2;
/** A number such as 0,5, whose comma can only mark decimals. */
export const DECIMAL_COMMA = -3;

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][-+]?\d\d?)?$/;
const DOTTED_NUMBER = /^-?[1-9]\d{0,2}\.\d{3}$/;
const LONGEST_BRIEF = 60;
export const CUT_TEXT = "…";
const CUT_LIST = "[…]";
const DIGEST_LENGTH = 12;
const MANY_ROWS = 20_000;

const ZERO = 48;
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS }, (_, power) => Number(`1e${power}`));

/** One column's cells: plain numbers in a typed array, and everything else once each. */
export class Column {
  /** A positive code is a position in `others`, counted from 1. Ask for `others` first, as that may change the codes. */
  readonly codes = new Codes((row) => this.roomFor(row));
  numbers = new Float64Array(0);
  hasNumbers = false;
  hasDecimalCommas = false;
  /** Whether a row filled the column twice, under names that differ only in case or not at all. */
  doubled = false;
  /** Set once nothing needs the column, which is then no longer filled. */
  isDropped = false;
  /** Set once only its words matter, such as `mean` among the numbers of repeats. */
  skipsNumbers = false;
  /** If asked for: the texts whose outer white space is their own, and no padding between cells. */
  spaced: Map<number, string> | undefined;
  /** A guess at the rows to come. A large column grows to it at once, which leaves no trail of copies. */
  expectedRows = 0;
  private lastText = "";
  private lastCode = EMPTY;
  private ids: Column | undefined;
  private labelled: { names: Texts; codes: Int32Array } | undefined;
  private readonly texts = new CellPool(this);
  /** The codes of false and true, once they are met. */
  private readonly flags = [EMPTY, EMPTY];

  /** An id column keeps every cell's spelling. A brief one keeps no lists, and of long text nothing or a digest. */
  constructor(
    readonly name: string,
    readonly holdsIds: boolean,
    readonly brief: "cut" | "digest" | null = null,
  ) {}

  /** The cells that are no plain numbers, each once. Slow to list if they are many. */
  get others(): Cell[] {
    return this.texts.distinct();
  }

  /** How many those are. Past thousands, this may count some twice. */
  get otherCount(): number {
    return this.texts.size;
  }

  /** The cell that has a positive code. */
  other(code: number): Cell | undefined {
    return this.texts.at(code);
  }

  code(row: number): number {
    return this.codes.at(row);
  }

  /** Whether every cell is known and could name something: none is a list, or was cut short. */
  get isLabels(): boolean {
    const isWhole = (cell: Json): boolean =>
      typeof cell !== "object" && cell !== CUT_TEXT && cell !== CUT_LIST;
    return !this.doubled && !this.skipsNumbers && this.others.every(isWhole);
  }

  /** A full column of ids: its names, and each row's place among them; -1 is missing. */
  labels(rows: number): { names: Texts; codes: Int32Array } {
    if (this.labelled?.codes.length === rows) return this.labelled;
    const names = this.texts.texts();
    return (this.labelled = { names, codes: this.codes.fromZero(rows) });
  }

  renumber(places: Int32Array): void {
    this.codes.renumber(places);
    this.lastCode = EMPTY;
  }

  /** The same cells as names. For a column that is full. */
  asIds(): Column {
    if (this.holdsIds) return this;
    if (this.ids) return this.ids;
    this.ids = new Column(this.name, true);
    for (let row = 0; row < this.codes.length; row++) this.ids.copy(row, this, row);
    return this.ids;
  }

  copy(row: number, source: Column, sourceRow: number): void {
    const code = source.code(sourceRow);
    if (code > 0) this.set(row, source.other(code)!);
    else if (code === EMPTY) return;
    else if (this.holdsIds) this.set(row, source.numbers[sourceRow]!);
    else this.setNumber(row, source.numbers[sourceRow]!, code);
    this.hasDecimalCommas ||= code === DECIMAL_COMMA;
  }

  set(row: number, cell: Json): void {
    if (cell === null) return;
    if (this.spaced && typeof cell === "string" && cell !== cell.trim()) this.spaced.set(row, cell);
    if (typeof cell === "string") this.setText(row, cell);
    else if (this.holdsIds) this.setText(row, JSON.stringify(cell));
    else if (typeof cell === "boolean")
      this.setCode(row, (this.flags[Number(cell)] ||= this.texts.add(cell)));
    else if (typeof cell === "object")
      this.setCode(row, this.brief ? this.texts.placeOf(CUT_LIST) : this.texts.add(cell));
    else if (Number.isFinite(cell)) this.setNumber(row, cell, NUMBER);
    else if (!Number.isNaN(cell)) this.setText(row, String(cell));
  }

  setText(row: number, text: string): void {
    if (this.holdsIds) this.setId(row, text);
    else if (!this.setShortDecimal(row, text)) this.setOther(row, text);
  }

  /** As `setText`, from row `first` on, for the cell at `index` of each list. */
  setTexts(first: number, rows: string[][], index: number): void {
    if (this.holdsIds) this.setIds(first, rows, index);
    else this.setValues(first, rows, index);
  }

  private setIds(first: number, rows: string[][], index: number): void {
    const mayRecur = !this.spaced && startsInRuns(rows, index);
    for (let row = 0, code = EMPTY; row < rows.length; row++) {
      const text = rows[row]![index]!;
      const isAgain = mayRecur && row > 0 && isSameText(text, rows[row - 1]![index]!);
      if (!isAgain) code = this.idCode(first + row, text);
      if (code !== EMPTY) this.setCode(first + row, code);
    }
  }

  private setValues(first: number, rows: string[][], index: number): void {
    for (let row = 0; row < rows.length; row++) {
      const text = rows[row]![index]!;
      if (!this.setShortDecimal(first + row, text)) this.setOther(first + row, text);
    }
  }

  private setId(row: number, text: string): void {
    const code = this.idCode(row, text);
    if (code !== EMPTY) this.setCode(row, code);
  }

  private idCode(row: number, text: string): number {
    if (this.skipsNumbers && text.charCodeAt(0) <= ZERO + 9) return EMPTY;
    // `trim` is slow to call for every id, and few have anything to trim.
    const id = hasNoPadding(text) ? text : text.trim();
    // Only a cell in quotes can span lines. The end of a Windows line is not its own.
    if (this.spaced?.has(row) === false && id !== text && text.includes("\n"))
      this.spaced.set(row, text.replace(/\r$/, ""));
    return id.length > 0 ? this.texts.placeOf(id) : EMPTY;
  }

  private setOther(row: number, text: string): void {
    // A setting is the same in row after row.
    if (this.lastCode !== EMPTY && isSameText(text, this.lastText)) return this.setCode(row, this.lastCode);
    const cell = hasNoPadding(text) ? text : text.trim();
    if (cell === "") return;
    if (this.brief && isLong(cell))
      return this.setCode(row, this.texts.placeOf(this.brief === "cut" ? CUT_TEXT : digestOf(cell)));
    if (cell.charCodeAt(0) <= ZERO + 9 && PLAIN_NUMBER.test(cell))
      return this.setNumber(
        row,
        Number(cell),
        cell.length <= 8 && DOTTED_NUMBER.test(cell) ? DOTTED : NUMBER,
      );
    this.lastText = text;
    this.setCode(row, (this.lastCode = this.texts.placeOf(cell)));
  }

  /** The commonest cell. Its digits and its power of ten are both exact, so their quotient is what `Number` gives. */
  private setShortDecimal(row: number, text: string): boolean {
    const end = text.length;
    if (end === 0 || end > EXACT_DIGITS) return false;
    let digits = 0;
    let mark = end;
    for (let index = 0; index < end; index++) {
      const digit = text.charCodeAt(index) - ZERO;
      if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
      else if (mark === end && index > 0 && index < end - 1) mark = index;
      else return false;
    }
    const startsWithZero = text.charCodeAt(0) === ZERO;
    if (startsWithZero && mark > 1) return false;
    const decimals = Math.max(0, end - mark - 1);
    const mayBeThousands = decimals === 3 && mark <= 3 && !startsWithZero;
    let code = mayBeThousands ? DOTTED : NUMBER;
    if (mark < end && text[mark] !== ".") {
      if (text[mark] !== "," || mayBeThousands) return false;
      code = DECIMAL_COMMA;
      this.hasDecimalCommas = true;
    }
    this.setNumber(row, digits / POWERS_OF_TEN[decimals]!, code);
    return true;
  }

  private setNumber(row: number, value: number, code: number): void {
    this.setCode(row, code);
    if (row >= this.numbers.length) {
      const { numbers } = this;
      (this.numbers = new Float64Array(this.roomFor(row))).set(numbers);
    }
    this.numbers[row] = value;
    this.hasNumbers = true;
  }

  private setCode(row: number, code: number): void {
    if (this.codes.set(row, code)) this.doubled = true;
  }

  private roomFor(row: number): number {
    return row > MANY_ROWS && this.expectedRows > row ? this.expectedRows : 2 * row + 16;
  }
}

/** Whether a brief column would leave the cell out. */
export function isLong(cell: Json): boolean {
  return typeof cell === "string" ? cell.length > LONGEST_BRIEF : Array.isArray(cell);
}

/** Tells long texts apart, and shows how each starts. */
function digestOf(text: string): string {
  const start = text.slice(0, LONGEST_BRIEF / 2).replace(/\p{Surrogate}$/u, "");
  return `${start}${CUT_TEXT}${createHash("sha1").update(text).digest("hex").slice(0, DIGEST_LENGTH)}`;
}

export function isDigest(text: string): boolean {
  return text.at(-1 - DIGEST_LENGTH) === CUT_TEXT && /^[\da-f]+$/.test(text.slice(-DIGEST_LENGTH));
}

function hasNoPadding(text: string): boolean {
  return text.length > 0 && isVisible(text.charCodeAt(0)) && isVisible(text.charCodeAt(text.length - 1));
}

function isVisible(character: number): boolean {
  return character > 32 && character < 127;
}
