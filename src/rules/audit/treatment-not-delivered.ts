import { didYouMean } from "../../common/nearest.js";
import { code, count, counted, figure, listed, percent } from "../../common/words.js";
import { truthOf } from "../../design/expression/values.js";
import type { DeliveryCheck } from "../../design/model.js";
import { rowEvaluator } from "../../logs/row-evaluator.js";
import { Summary, summaryAt } from "../../stats/summary.js";
import type { Fault } from "../rule.js";
import type { PlacedRuns } from "../../audit/context.js";
import type { AuditRule } from "./audit-rule.js";
import { errorReader, mayErr } from "../../logs/run-flags.js";
import { rowEvidence, seeRows } from "./rows.js";
import { followsSequence } from "./trace.js";
import { FULL_DELIVERY } from "../../design/delivery.js";
import { at } from "../../common/at.js";
import { sum } from "../../stats/sum.js";
import { placedByArm, unmarked } from "../../audit/placed-rows.js";

type Failure = Omit<Fault, "at">;
type OrderCheck = Extract<DeliveryCheck, { kind: "order" }>;

export const treatmentNotDelivered: AuditRule = {
  name: "treatment-not-delivered",
  family: "audit",
  severity: "error",
  summary:
    "A `delivery` check fails: the arms' means are out of order, or a condition or sequence holds in under 90% of the arm's runs, or under its `at_least`.",
  why: "If the plugin never loaded, the experiment compared the control with itself. That would be read as proof that the treatment does not work. Runs with an error are not counted. Nor are excluded runs, unless `exclude` reads a column that the check reads.",
  bad: "# delivery: [{ arm: plugin, when: loaded == 1 }]\ntask,arm,loaded\nt1,plugin,0\nt2,plugin,0",
  good: "task,arm,loaded\nt1,plugin,1\nt2,plugin,1",
  *caveats(context) {
    for (const check of checksOf(context)) {
      if (check.kind === "order" || check.atLeast === null || unlogged(context, check)) continue;
      const { runs, held, message } = delivered(context, check);
      if (held < FULL_DELIVERY * runs) yield `${message}, and the figures are over all of them`;
    }
  },
  check: failedDeliveries,
};

export function* failedDeliveries(runs: PlacedRuns): Iterable<Fault> {
  for (const [index, check] of checksOf(runs).entries()) {
    const failure =
      unlogged(runs, check) ?? (check.kind === "order" ? outOfOrder(runs, check) : tooRare(runs, check));
    if (failure) yield { at: ["delivery", index], ...failure };
  }
}

/** The log's columns that a check reads. */
export function deliveryColumns(check: DeliveryCheck): string[] {
  return check.kind === "condition"
    ? check.when.columns
    : [check.kind === "order" ? check.metric : check.trace];
}

/** A table of one row an arm shows none of them, and a caveat says so. */
function checksOf({ design, sums }: PlacedRuns): DeliveryCheck[] {
  return sums && !sums.isQueried ? [] : design.delivery;
}

/** Of summed rows: the runs that a check counts, and their total. */
function summedFor(
  { design, sums }: PlacedRuns,
  check: DeliveryCheck,
  rows: Int32Array,
): { runs: number; total: number } {
  const parts = Array.from(rows, (row) =>
    at(sums!.groups.get(row)!.delivery, design.delivery.indexOf(check)),
  );
  return { runs: sum(parts.map((part) => part.count)), total: sum(parts.map((part) => part.sum)) };
}

function unlogged({ table, sums }: PlacedRuns, check: DeliveryCheck): Failure | null {
  const column = deliveryColumns(check).find((name) => !sums && !table.has(name));
  if (column === undefined) return null;
  return {
    message: `the log has no column ${code(column)}, so nothing shows that the treatment arrived${didYouMean(column, table.columns)}`,
    details: [`its columns are ${listed(table.columns.map(code), "and", 12)}`],
    help: `log ${code(column)} with every run`,
    evidence: { column },
  };
}

/** A run that crashed or was excluded shows nothing, unless it was excluded for the very condition that is checked. */
function witnesses(context: PlacedRuns, check: DeliveryCheck, name: string): Int32Array {
  const { design, table, excluded } = context;
  const arm = design.arms.findIndex((candidate) => candidate.name === name);
  const checked = deliveryColumns(check);
  const hidesFailures = design.analysis.exclude.some(({ columns }) =>
    columns.some((column) => checked.includes(column)),
  );
  const own = placedByArm(context)[arm] ?? new Int32Array(0);
  const rows = hidesFailures ? own : unmarked(own, excluded);
  const hasError = errorReader(table);
  return mayErr(table) ? rows.filter((row) => !hasError(row)) : rows;
}

function outOfOrder(context: PlacedRuns, check: OrderCheck): Failure | null {
  const values = context.sums ? null : context.table.numbers(check.metric);
  const means = check.order.flatMap((arm) => {
    const rows = witnesses(context, check, arm);
    const summary = values ? summaryAt(values, rows) : new Summary();
    if (values === null) {
      const { runs, total } = summedFor(context, check, rows);
      summary.addGroup(runs, total / runs, 0);
    }
    return rows.length === 0 ? [] : [{ arm, mean: summary.count > 0 ? summary.mean : null }];
  });
  const rises = means.every(
    ({ mean }, place) => mean !== null && mean > (means[place - 1]?.mean ?? -Infinity),
  );
  if (rises) return null;
  const found = means.map(
    ({ arm, mean }) => `${mean === null ? "not logged" : figure(mean, 4)} under ${code(arm)}`,
  );
  return {
    message: `the mean of ${code(check.metric)} does not rise from ${check.order.map(code).join(" to ")}`,
    details: [`it is ${listed(found)}`],
    help: "make sure that each arm's settings reach its runs, then run the experiment again",
    evidence: { means },
  };
}

function delivered(
  context: PlacedRuns,
  check: Exclude<DeliveryCheck, OrderCheck>,
): { runs: number; failed: number[]; held: number; message: string } {
  const rows = witnesses(context, check, check.arm);
  const failed = context.sums ? [] : failing(rows, testOf(context, check));
  const { runs, total: held } = context.sums
    ? summedFor(context, check, rows)
    : { runs: rows.length, total: rows.length - failed.length };
  const what = code(check.kind === "condition" ? check.when.text : check.sequence.join(" → "));
  const message = `${what} holds in ${count(held)} of ${counted(runs, "run")} under ${code(check.arm)}`;
  return { runs, failed, held, message };
}

function failing(rows: Int32Array, holds: (row: number) => boolean): number[] {
  const failed: number[] = [];
  for (let index = 0; index < rows.length; index++) if (!holds(rows[index]!)) failed.push(rows[index]!);
  return failed;
}

function tooRare(context: PlacedRuns, check: Exclude<DeliveryCheck, OrderCheck>): Failure | null {
  const { table } = context;
  const { runs, failed, held, message } = delivered(context, check);
  const least = check.atLeast ?? FULL_DELIVERY;
  if (held >= least * runs - 1e-9) return null;
  return {
    message,
    details: [
      `that is ${percent(held / runs, 3)}, and ${percent(least)} is needed for the arm to be what the design says`,
      ...(failed.length > 0 ? [seeRows(table, failed)] : []),
    ],
    help: "find why these runs did not get what their arm should, mend it, and run the experiment again",
    evidence: { ...rowEvidence(table, failed), share: held / runs },
  };
}

function testOf({ table }: PlacedRuns, check: Exclude<DeliveryCheck, OrderCheck>): (row: number) => boolean {
  if (check.kind === "sequence")
    return (row) => followsSequence(table.value(check.trace, row), check.sequence);
  const evaluate = rowEvaluator(table, check.when);
  return (row) => truthOf(evaluate(row)) === true;
}
