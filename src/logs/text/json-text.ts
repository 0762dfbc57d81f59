import { InputError, messageOf } from "../../common/errors.js";
import type { Json } from "../../common/json.js";
import { LIMITS } from "../../common/limits.js";
import { count } from "../../common/words.js";
import { chunksOf, type LogFile } from "./log-file.js";

interface TextLine {
  text: string;
  number: number;
  /** False for a last line with no line end, which a kill may have cut short. */
  ended: boolean;
}

const CONSTANTS = /NaN|-?Infinity/g;
const NUMBERS = /-?\d[\d.eE+-]*/g;
/** From 9e15, which is just short of 2^53. */
const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?(?:9|\d\d)\d{15}/;
/** Finding the place of an error takes forty times the text's size in memory. */
export const LONGEST_SEARCHED = 4_000_000;

/** Undefined if the text is not JSON. Python's bare `NaN` is missing; its infinities, and integers that a number would round, become text. */
export function tryJson(text: string): Json | undefined {
  const exact = MAY_HOLD_LONG_INTEGER.test(text) ? outsideStrings(text, NUMBERS, quotedIfLong) : text;
  const asJson = (constant: string): string => (constant === "NaN" ? "null" : `"${constant}"`);
  try {
    return JSON.parse(exact) as Json;
  } catch {
    try {
      return JSON.parse(outsideStrings(exact, CONSTANTS, asJson)) as Json;
    } catch {
      return undefined;
    }
  }
}

function quotedIfLong(number: string): string {
  return /^-?\d{16,}(?:\.0+)?$/.test(number) && String(Number(number)) !== number ? `"${number}"` : number;
}

/** One regular expression for strings too would run out of stack on a long transcript. */
function outsideStrings(text: string, pattern: RegExp, replacement: (match: string) => string): string {
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const quote = text.indexOf('"', start);
    const opens = quote < 0 ? text.length : quote;
    let closes = opens + 1;
    while (closes < text.length && text[closes] !== '"') closes += text[closes] === "\\" ? 2 : 1;
    pieces.push(text.slice(start, opens).replace(pattern, replacement), text.slice(opens, closes + 1));
    start = closes + 1;
  }
  return pieces.join("");
}

/** Why `text`, which starts on line `firstLine` of the file `name`, is not JSON. */
export async function jsonError(text: string, name: string, firstLine = 1): Promise<InputError> {
  const { printParseErrorCode, visit } = await import("jsonc-parser");
  const standard = standardised(text);
  const onError = (kind: number, offset: number, _length: number, line: number, column: number): never => {
    const problem = printParseErrorCode(kind)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const afterComma = text.slice(0, offset).trimEnd().endsWith(",") && "]}".includes(text[offset] ?? "");
    throw new InputError(
      `${name}, line ${firstLine + line}, column ${column + 1}: not valid JSON (${problem}${afterComma ? " after the last comma" : ""})`,
    );
  };
  const place = firstLine > 1 ? `${name}, line ${firstLine}` : name;
  try {
    if (text.length <= LONGEST_SEARCHED) visit(standard, { onError }, { disallowComments: true });
    return parserError(standard, place);
  } catch (error) {
    if (error instanceof InputError) return error;
    return new InputError(`${place}: not valid JSON (values are nested too deep to read)`);
  }
}

/** Numbers of the same length stand in for the constants, so that places stay as they are. */
function standardised(text: string): string {
  return outsideStrings(text, CONSTANTS, (constant) => "1".repeat(constant.length));
}

/** In the words of `JSON.parse`, which give no line. */
function parserError(standard: string, place: string): InputError {
  try {
    JSON.parse(standard);
    return new InputError(`${place}: not valid JSON`);
  } catch (error) {
    return new InputError(`${place}: not valid JSON (${messageOf(error)})`);
  }
}

export async function parseJson(text: string, name: string): Promise<Json> {
  const value = tryJson(text);
  if (value === undefined) throw await jsonError(text, name);
  return value;
}

/** For a piece of a document, whose lines are not counted. */
export function parsePiece(text: string, place: string): Json {
  const value = tryJson(text);
  if (value === undefined) throw parserError(standardised(text), place);
  return value;
}

/** The lines that are not blank, a batch at a time. */
export async function* linesOf(file: LogFile, newline = "\n"): AsyncGenerator<TextLine[]> {
  let [pending, number] = ["", 0];
  const filled = (line: TextLine): boolean => /\S/.test(line.text);
  for (const chunk of chunksOf(file)) {
    const texts = chunk.split(newline);
    texts[0] = pending + texts[0];
    if (texts[0].length > LIMITS.jsonBytes) throw tooMuchJson(`${file.name}, line ${number + 1}`);
    pending = texts.pop()!;
    yield texts.map((text) => ({ text, number: ++number, ended: true })).filter(filled);
  }
  yield [{ text: pending, number: number + 1, ended: false }].filter(filled);
}

export function tooMuchJson(place: string): InputError {
  return new InputError(
    `${place}: one run, or all that is outside the list of runs, is more than ${count(LIMITS.jsonBytes / 1e6)} MB of JSON; ` +
      "save the runs as a list of objects, JSON Lines or CSV, which can be of any size",
  );
}
