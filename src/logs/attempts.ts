// A run that took several attempts cost what they all cost.
import type { RunTable } from "./run-table.js";
import { wordsOf } from "./table/name-hints.js";

const SPENT = /^(?:costs?|usd|tokens?|seconds|secs?|ms|minutes|latency|duration|elapsed|runtime|time)$/;
/** A name with one of these is a setting, a rate or a moment, and no amount. */
const NOT_AN_AMOUNT =
  /^(?:max|min|limit|budget|timeout|per|rate|mean|avg|median|p\d\d|first|start|started|end|ended|created|prior|pre|before)$/;

/** The column in which the runner's log counts a run's finished attempts before its last. */
export const EARLIER_ATTEMPTS = "earlier_attempts";

/** A deterministic system repeats its score, but never its running time. */
export const CLOCK_COLUMNS = ["seconds", "duration", "duration_ms", "latency", "latency_ms", "elapsed"];
/** No run is made without using some of these. */
export const TOKEN_COLUMNS = ["tokens", "total_tokens", "input_tokens", "output_tokens"];
export const SPENDING_COLUMNS = [...CLOCK_COLUMNS, ...TOKEN_COLUMNS, "cost", "cost_usd"];

/** Whether a column's name says that it holds money, tokens or time. */
export function isSpent(column: string): boolean {
  const words = wordsOf(column);
  return words.some((word) => SPENT.test(word)) && !words.some((word) => NOT_AN_AMOUNT.test(word));
}

/** By the row of a run's last attempt, the rows of those that it replaced. */
export type EarlierAttempts = Map<number, number[]>;

/** An attempt that logged no amount adds nothing. */
export function withAttemptsSummed(table: RunTable, earlier: EarlierAttempts): RunTable {
  if (earlier.size === 0) return table;
  const spentBefore = (column: string, row: number): number =>
    (earlier.get(row) ?? []).reduce((total, attempt) => {
      const amount = table.value(column, attempt);
      return typeof amount === "number" ? total + amount : total;
    }, 0);
  return {
    ...table,
    isConstant: undefined,
    numbers(column) {
      const numbers = table.numbers(column);
      if (isSpent(column)) for (const row of earlier.keys()) numbers[row]! += spentBefore(column, row);
      return numbers;
    },
    value(column, row) {
      const own = table.value(column, row);
      return typeof own === "number" && earlier.has(row) && isSpent(column)
        ? own + spentBefore(column, row)
        : own;
    },
  };
}
