// Columns of a few words, whose share can be measured though ablint cannot tell which word is the good one.
import { code, listed } from "../common/words.js";
import type { RunTable } from "../logs/run-table.js";
import { asArgument } from "../logs/table/column-names.js";
import { sampleOf } from "./column-profile.js";
import { MOST_WORDS, isGap, namesVerdict, shareFormula } from "./worded-outcome.js";

const MOST_LISTED = 5;
/** Short and printable, and no date. */
const WORD = /^(?!\d{4})\P{C}{1,40}$/u;

/** Lists those of `columns` that hold a few words, with a flag to paste. Null if none does. */
export function wordsOffer(table: RunTable, columns: string[]): string | null {
  const found = columns
    .map((column) => ({ column, words: wordsIn(table, column) }))
    .filter(({ words }) => words.length > 1)
    .sort((a, b) => Number(namesVerdict(b.column)) - Number(namesVerdict(a.column)));
  const [first] = found;
  if (!first) return null;
  const each = found.map(({ column, words }) => `${code(column)} (${listed(words.map(code), "or")})`);
  const word = first.words[0]!;
  return (
    `A few words recur in ${listed(each, "and", MOST_LISTED)}.\n` +
    `For the share of runs with one of them, such as ${code(word)}, give --formula ${asArgument(shareFormula(table, first.column, word))}`
  );
}

function wordsIn(table: RunTable, column: string): string[] {
  const cells = sampleOf(table, column).filter((cell) => cell !== null);
  const distinct = [...new Set(cells)];
  const words = distinct.filter((cell) => typeof cell === "string").filter((cell) => WORD.test(cell));
  const areFew = words.length === distinct.length && words.length <= Math.min(MOST_WORDS, cells.length - 1);
  return areFew ? words.filter((word) => !isGap(word)) : [];
}
