import { InputError } from "../common/errors.js";
import { type Scalar, asScalar } from "../common/json.js";
import { code } from "../common/words.js";
import { compile } from "../design/expression/compile.js";
import type { Expression } from "../design/model.js";
import type { RunTable } from "./run-table.js";
import { unknownColumn } from "./unknown-column.js";

/** An expression's value in each row of a table. Throws for an unknown column, and names the row where it fails. */
export function rowEvaluator(table: RunTable, expression: Expression): (row: number) => Scalar {
  const unknown = expression.columns.find((column) => !table.has(column));
  if (unknown !== undefined && table.arm.names.includes(unknown))
    throw new InputError(
      `in ${code(expression.text)}, ${code(unknown)} is read as a column; for the arm, write ${code(`"${unknown}"`)}`,
    );
  if (unknown !== undefined) throw unknownColumn(table, unknown);
  return evaluatorOver(table, expression);
}

/** For cells that are known to have the expression's columns. */
export function evaluatorOver(
  table: Pick<RunTable, "value" | "place">,
  expression: Expression,
): (row: number) => Scalar {
  const evaluate = compile(expression);
  let current = 0;
  const valueOf = (column: string): Scalar => asScalar(table.value(column, current));
  // A flag is the same in row after row, and so is what follows from it.
  const only = expression.columns.length === 1 ? expression.columns[0] : undefined;
  let latest: { cell: Scalar; result: Scalar } | undefined;
  return (row) => {
    current = row;
    try {
      if (only === undefined) return evaluate(valueOf);
      const cell = valueOf(only);
      if (latest?.cell !== cell) latest = { cell, result: evaluate(() => cell) };
      return latest.result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${table.place(row)}, in ${code(expression.text)}: ${error.message}`);
    }
  };
}
