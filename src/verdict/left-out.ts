// Rows of live traffic that no comparison could take, for want of an id, an arm or a time. Each counts against a verdict.
import type { AuditContext } from "../audit/context.js";
import { placedByArm } from "../audit/placed-rows.js";
import { valuesAt } from "../audit/run-values.js";
import { anyOf } from "../audit/table-views.js";
import { at } from "../common/at.js";
import { summaryAt } from "../stats/summary.js";
import type { Challenge } from "./challenge.js";

/** Those that may belong to one of these arms. Sums do not show their values, and so may leave out fewer. */
export function leftOutRows(
  { design, table, armOf, slips, sums }: AuditContext,
  arms: readonly number[],
): number[] {
  if (sums) return [];
  const isExcluded = anyOf(table, design.analysis.exclude);
  return [...slips.strays, ...slips.undated].filter(
    (row) => (armOf[row] === -1 || arms.includes(armOf[row]!)) && !isExcluded(row),
  );
}

/**
 * By term of the contrast: how far the arm's mean would move, were each row put back only where that goes against the
 * verdict. `worstOf` gives an arm's value for a row that has none.
 */
export function driftsFromLeftOut(
  runs: AuditContext,
  { estimand, values, contrast: { arms, weights }, side, leftOut }: Challenge,
  worstOf: (arm: number) => number,
): number[] {
  // A row with neither id nor arm may be a sheet's total.
  const isRun = (row: number): boolean => runs.armOf[row] !== -1 || runs.units.ofRow[row] !== -1;
  const own = valuesAt(runs.table, estimand, leftOut.filter(isRun));
  return arms.map((arm, term) => {
    const favoured = side * Math.sign(at(weights, term));
    const { mean, count } = summaryAt(values, at(placedByArm(runs), arm));
    let total = 0;
    for (const row of leftOut)
      if (runs.armOf[row] === arm || runs.armOf[row] === -1)
        total += Math.min(0, favoured * ((Number.isNaN(own[row]) ? worstOf(arm) : own[row]!) - mean));
    return (favoured * total) / count;
  });
}
