// Finds, without parsing it, where a JSON document's long lists can be cut into batches of whole items.
import { InputError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { count } from "../../common/words.js";
import { tooMuchJson } from "./json-text.js";
import type { Bytes } from "./log-file.js";

/** Small enough that a batch's values are dropped while they are young, which is cheap. */
const BATCH_BYTES = 256 * 1024;
const [QUOTE, BACKSLASH, COMMA, NEWLINE, RETURN, SPACE] = [34, 92, 44, 10, 13, 32];
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [91, 93, 123, 125];

export interface Scan {
  /** For each long list that is in no other list: the commas that start its later batches, then its closing bracket. */
  lists: number[][];
  /** Whether the first value is written on one line. */
  startsOnOneLine: boolean;
  /** In JSON Lines, where the second line starts. The scan stops there. */
  secondLine: number | null;
  /** What ends the first line. */
  newline: "\n" | "\r";
  /** Whether every bracket and quote is closed. */
  closed: boolean;
}

export function scanJson(source: Bytes): Scan {
  const scanner = new Scanner();
  for (let start = 0; start < source.bytes && scanner.secondLine === null; start += BATCH_BYTES) {
    scanner.take(source.read(start, start + BATCH_BYTES), start);
    if (start - scanner.batchStart > source.longestPiece) throw tooMuchJson(source.name);
    if (scanner.bracketsSinceCut > LIMITS.jsonBrackets)
      throw new InputError(
        `${source.name}: one run holds more than ${count(LIMITS.jsonBrackets)} lists and objects`,
      );
  }
  const { lists, startsOnOneLine, secondLine, newline, depth, inString } = scanner;
  return { lists, startsOnOneLine, secondLine, newline, closed: depth <= 0 && !inString };
}

class Scanner {
  readonly lists: number[][] = [];
  secondLine: number | null = null;
  newline: Scan["newline"] = "\n";
  startsOnOneLine = true;
  batchStart = 0;
  bracketsSinceCut = 0;
  depth = 0;
  inString = false;
  private escaped = false;
  private firstLineIsObject = false;
  /** The last byte outside strings that is not white space. */
  private previous = 0;
  /** Of the outermost list that is open; 0 if none is. */
  private listDepth = 0;
  private cuts: number[] = [];

  take(chunk: Uint8Array, start: number): void {
    for (let index = 0; index < chunk.length && this.secondLine === null; index++) {
      if (this.inString) index = this.endOfString(chunk, index);
      else if (chunk[index]! > SPACE) this.takeMark(chunk[index]!, start + index);
      else if (this.startsOnOneLine && (chunk[index] === NEWLINE || chunk[index] === RETURN))
        this.takeNewline(chunk[index]!);
    }
  }

  private endOfString(chunk: Uint8Array, from: number): number {
    let index = this.escaped ? from + 1 : from;
    while (index < chunk.length && chunk[index] !== QUOTE) index += chunk[index] === BACKSLASH ? 2 : 1;
    this.escaped = index > chunk.length;
    this.inString = index >= chunk.length;
    return index;
  }

  private takeNewline(byte: number): void {
    this.newline = byte === RETURN ? "\r" : "\n";
    if (this.depth > 0) this.startsOnOneLine = false;
    else if (this.previous === CLOSE_MAP) this.firstLineIsObject = true;
  }

  private takeMark(byte: number, offset: number): void {
    if (this.firstLineIsObject) this.secondLine = offset;
    else if (byte === QUOTE) this.inString = true;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) this.open(byte, offset);
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) this.close(offset);
    else if (byte === COMMA && this.depth === this.listDepth && offset - this.batchStart > BATCH_BYTES)
      this.cutAfterRecord(offset);
    this.previous = byte;
  }

  private open(bracket: number, offset: number): void {
    this.depth++;
    this.bracketsSinceCut++;
    if (bracket !== OPEN_LIST || this.listDepth > 0) return;
    this.listDepth = this.depth;
    this.batchStart = offset;
  }

  private close(offset: number): void {
    if (this.depth-- !== this.listDepth) return;
    this.listDepth = 0;
    if (this.cuts.length === 0) return;
    this.lists.push([...this.cuts, offset]);
    this.cuts = [];
  }

  private cutAfterRecord(offset: number): void {
    if (this.previous !== CLOSE_MAP && this.previous !== CLOSE_LIST) return;
    this.cuts.push(offset);
    this.bracketsSinceCut = 0;
    this.batchStart = offset;
  }
}
