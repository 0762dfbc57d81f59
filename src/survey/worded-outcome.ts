// An outcome in words, of which some are neither yes nor no: `correct`, `partial`, `wrong`.
import { outcomeValue } from "../design/expression/values.js";
import type { RunTable } from "../logs/run-table.js";
import { inExpression } from "../logs/table/column-names.js";
import { metricHint, wordsOf } from "../logs/table/name-hints.js";
import { meansNoValue } from "../logs/text/written-number.js";
import { sampleOf } from "./column-profile.js";

export const MOST_WORDS = 6;
const NOT_JUDGED = /^(?:skip|skipped|pending|unknown|not[ _]run|\?|-)$/i;

export interface WordedOutcome {
  column: string;
  /** The word that passes, and those that do not. */
  passes: string;
  fails: string[];
  formula: string;
}

export function wordedOutcome(table: RunTable): WordedOutcome | null {
  for (const column of table.columns) {
    const found = namesVerdict(column) && outcomeIn(table, column);
    if (found) return found;
  }
  return null;
}

export function namesVerdict(column: string): boolean {
  const isNamed =
    metricHint(column)?.kind === "outcome" ||
    /(?:^|_)(?:result|outcome|verdict|judge?ment)(?:_type)?$/.test(wordsOf(column).join("_"));
  return isNamed && !/^(?:expected|gold)/i.test(column);
}

function outcomeIn(table: RunTable, column: string): WordedOutcome | null {
  const sample = new Set(sampleOf(table, column).filter((cell) => cell !== null));

  if (sample.size > MOST_WORDS || ![...sample].every(isWord)) return null;
  if (![...sample].some((word) => isWord(word) && outcomeValue(word) === 1)) return null;
  const words = everyWord(table, column);
  const [passes, another] = words.filter((word) => outcomeValue(word) === 1);
  const fails = words.filter((word) => word !== passes && !isGap(word));
  if (passes === undefined || another !== undefined || fails.length === 0) return null;
  return { column, passes, fails, formula: shareFormula(table, column, passes) };
}

/** Whether a run has `word`. The formula must know every word that stands for no value, however rare. */
export function shareFormula(table: RunTable, column: string, word: string): string {
  const gaps = everyWord(table, column).filter(isGap);
  const is = (text: string): string => `${inExpression(column)} == ${JSON.stringify(text)}`;
  return gaps.length > 0 ? `${gaps.map(is).join(" or ")} ? null : ${is(word)}` : is(word);
}

export function isGap(word: string): boolean {
  return meansNoValue(word) || NOT_JUDGED.test(word);
}

function everyWord(table: RunTable, column: string): string[] {
  return [...new Set(Array.from({ length: table.size }, (_, row) => table.value(column, row)))].filter(
    isWord,
  );
}

function isWord(cell: unknown): cell is string {
  return typeof cell === "string";
}
