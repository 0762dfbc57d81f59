// Which runs give no usable result, and whether they fall on one arm more than chance explains.
import { type AuditContext, dueRows, isPlaced, memberAt } from "../../audit/context.js";
import { type Cause, causeReader } from "../../audit/ledger.js";
import { lowerIsBetter, valueOfLost } from "../../design/missing.js";
import type { Estimand } from "../../design/model.js";
import type { Sides } from "../../inference/contrast.js";
import { hasSpread } from "../../inference/sample.js";
import { Pairs } from "../../inference/samples/pairs.js";
import { errorReader, isErrorColumn } from "../../logs/run-flags.js";
import { keyOf } from "../../logs/table/column-names.js";
import { fewTails } from "../../stats/binomial.js";
import { independenceP } from "../../stats/contingency.js";
import { tCdf } from "../../stats/distributions.js";
import { columnTotal, sum } from "../../stats/sum.js";
import { Summary } from "../../stats/summary.js";
import { placedByArm } from "../../audit/placed-rows.js";

export type Loss = Cause | "excluded" | "exited";

/** What befell each row; null if nothing did, or if the design says what that counts as. */
export function lossReader(context: AuditContext): (row: number) => Loss | null {
  const { design, table, excluded, metrics } = context;
  const deciding = design.estimands.flatMap((estimand, at) =>
    metrics[at] ? [{ estimand, ...metrics[at] }] : [],
  );
  const columns = deciding.flatMap(({ estimand }) => estimand.formula?.columns ?? [estimand.metric]);
  const lost = new Set(deciding.flatMap((metric) => metric.lost));
  const isDeclared = deciding.every(({ estimand }) => valueOfLost(estimand) !== null);
  // Where an error or an exit code is itself a metric, it is a result.
  const countsErrors = !isDeclared && !columns.some(isErrorColumn);
  const countsExits = !isDeclared && table.has("exit_code") && !columns.map(keyOf).includes("exit_code");
  // So is the exit code of a test suite that has reported its failure.
  const hasFailed = (row: number): boolean =>
    deciding.some(
      ({ estimand, values }) =>
        isPassOrScore(estimand) && values[row] !== estimand.range[lowerIsBetter(estimand) ? 0 : 1],
    );
  const [causeOf, hasError] = [causeReader(context), errorReader(table)];
  return (row) => {
    if (excluded[row]) return "excluded";
    if (lost.size > 0 && lost.has(row))
      return deciding.some(({ values }) => Number.isNaN(values[row])) ? causeOf(row) : null;
    if (countsErrors && hasError(row)) return "errored";
    return countsExits && table.value("exit_code", row) && !hasFailed(row) ? "exited" : null;
  };
}

function isPassOrScore({ range }: Estimand): boolean {
  return range[0] !== null && range[1] !== null;
}

/** One arm's runs and lost runs, by independent unit or cluster. */
interface ArmLosses {
  runs: Int32Array;
  lost: Int32Array;
}

/** Where each run is an independent unit, an arm's totals say all. */
function isUnitEach({ structure, units }: AuditContext): boolean {
  return structure.layout === "parallel" && units.isRowEach === true;
}

export function lossesByArm(context: AuditContext, lostRows: number[]): ArmLosses[] {
  const { design, structure, armOf, units } = context;
  if (isUnitEach(context))
    return placedByArm(context).map((rows, arm) => ({
      runs: Int32Array.of(rows.length),
      lost: Int32Array.of(lostRows.filter((row) => armOf[row] === arm).length),
    }));
  const size = units.ids.length;
  const arms = design.arms.map(() => ({ runs: new Int32Array(size), lost: new Int32Array(size) }));
  const add = (kind: keyof ArmLosses, row: number): number =>
    arms[armOf[row]!]![kind][memberAt(context, structure.level, row)]!++;
  for (const row of dueRows(context)) if (isPlaced(context, row)) add("runs", row);
  for (const row of lostRows) add("lost", row);
  return arms;
}

/** Losses come in clusters, as when one task's sandbox is broken, so the test is over independent units or clusters. */
export function unevennessP(
  context: AuditContext,
  arms: ArmLosses[],
  pair: Sides<number>,
  level: number,
): number {
  const [arm, reference] = [arms[pair.arm]!, arms[pair.reference]!];
  const { structure } = context;
  if (structure.layout === "blocked" || isUnitEach(context)) return tableP([arm, reference], 1, level);
  if (structure.layout !== "parallel" && structure.layout !== "clustered") return pairedP(arm, reference);
  return tableP([arm, reference], designEffect([arm, reference]), level);
}

function tableP(arms: ArmLosses[], deflation: number, level: number): number {
  const counts = arms.map(({ runs, lost }) => [columnTotal(lost), columnTotal(runs) - columnTotal(lost)]);
  return independenceP(
    counts.map((row) => row.map((count) => Math.round(count / deflation))),
    level,
  );
}

/** Rao and Scott's: how many runs are worth one independent run. If units are lost whole, it is a unit's runs. */
function designEffect(arms: ArmLosses[]): number {
  const runCount = sum(arms.map(({ runs }) => columnTotal(runs)));
  const rate = sum(arms.map(({ lost }) => columnTotal(lost))) / runCount;
  let squares = 0;
  for (const { runs, lost } of arms)
    for (let unit = 0; unit < runs.length; unit++) squares += (lost[unit]! - rate * runs[unit]!) ** 2;
  return squares > 0 ? Math.max(1, squares / (runCount * rate * (1 - rate))) : 1;
}

/**
 * A t test on each unit's difference in the share that was lost. That overstates a handful of losses, so McNemar's
 * exact test on the runs must agree.
 */
function pairedP(arm: ArmLosses, reference: ArmLosses): number {
  const differences = new Summary();
  let [more, fewer] = [0, 0];
  arm.runs.forEach((runs, unit) => {
    const others = reference.runs[unit]!;
    if (runs === 0 || others === 0) return;
    const gap = arm.lost[unit]! / runs - reference.lost[unit]! / others;
    differences.add(gap);
    if (gap > 0) more += gap * Math.min(runs, others);
    else fewer -= gap * Math.min(runs, others);
  });
  const t = new Pairs(differences).statistic();
  const overUnits = hasSpread(t)
    ? tCdf(-Math.abs(t.estimate) / t.standardError, t.degrees)
    : 2 ** -differences.count;
  const overRuns = fewTails(Math.round(Math.min(more, fewer)), Math.round(more) + Math.round(fewer));
  return Math.min(1, 2 * Math.max(overUnits, overRuns));
}
