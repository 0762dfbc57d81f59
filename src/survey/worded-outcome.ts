// An outcome in words, of which some are neither yes nor no: `correct`, `partial`, `wrong`.
import { outcomeValue } from "../design/expression/values.js";
import type { RunTable } from "../logs/run-table.js";
import { inExpression } from "../logs/table/column-names.js";
import { metricHint, wordsOf } from "../logs/table/name-hints.js";
import { meansNoValue } from "../logs/text/written-number.js";
import { sampleOf } from "./column-profile.js";

const MOST_WORDS = 6;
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
    const isNamed =
      metricHint(column)?.kind === "outcome" ||
      /(?:^|_)(?:result|outcome|verdict|judge?ment)(?:_type)?$/.test(wordsOf(column).join("_"));
    const found = isNamed && !/^(?:expected|gold)/i.test(column) && outcomeIn(table, column);
    if (found) return found;
  }
  return null;
}

function outcomeIn(table: RunTable, column: string): WordedOutcome | null {
  const sample = new Set(sampleOf(table, column).filter((cell) => cell !== null));
  const isWord = (cell: unknown): cell is string => typeof cell === "string";
  if (sample.size > MOST_WORDS || ![...sample].every(isWord)) return null;
  if (![...sample].some((word) => isWord(word) && outcomeValue(word) === 1)) return null;
  // The formula must know every word that stands for no value, however rare.
  const cells = new Set(Array.from({ length: table.size }, (_, row) => table.value(column, row)));
  const words = [...cells].filter(isWord);
  const gaps = words.filter((word) => meansNoValue(word) || NOT_JUDGED.test(word));
  const [passes, another] = words.filter((word) => outcomeValue(word) === 1);
  const fails = words.filter((word) => word !== passes && !gaps.includes(word));
  if (passes === undefined || another !== undefined || fails.length === 0) return null;
  const is = (word: string): string => `${inExpression(column)} == ${JSON.stringify(word)}`;
  const formula = gaps.length > 0 ? `${gaps.map(is).join(" or ")} ? null : ${is(passes)}` : is(passes);
  return { column, passes, fails, formula };
}
