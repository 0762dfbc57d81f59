// Hands the audited runs to the declared analysis, one question for each estimand and cell.
import { sortedInto } from "../common/group-by.js";
import { type AuditContext, type SummedContext, isSummed } from "../audit/context.js";
import { at } from "../common/at.js";
import { poolsRuns } from "../design/measured.js";
import type { Estimand } from "../design/model.js";
import { quantityText } from "../design/quantity-text.js";
import { type Analysis, type Procedure, needsRuns } from "../inference/analysis.js";
import { type Answer, answer } from "../inference/answer.js";
import type { Sides } from "../inference/contrast.js";
import { groupOfEach, groupUnits, stratifiesByOuter } from "../schedule/unit-groups.js";
import { groupRows } from "../stats/grouped.js";
import type { AnalysisResult, Totals } from "./model.js";
import type { Runs } from "../inference/estimator.js";
import { UNCAPPED, ingredientsOf, totalsOf } from "./totals.js";
import { isAboutRatio } from "../design/averages.js";
import type { Adjusting } from "./covariates.js";
import { summedRuns } from "./summed-runs.js";
import { type SummedValues, withoutCap } from "./summed-values.js";
import { combined, listedCellOfEach, withinGroups } from "../audit/unit-labels.js";
import { placedByArm } from "../audit/placed-rows.js";

/** An estimand that the log has values for. */
export interface Measured extends Omit<Adjusting, "notes"> {
  estimand: Estimand;
  index: number;
  analysis: Analysis;
  values: Float64Array;
  /** By row, for a ratio of totals. */
  divisors: Float64Array | null;
  /** In place of the values, divisors and covariates, if the results came as sums. */
  summed?: SummedValues;
}

/** One estimand in one cell. */
interface Asked extends Measured {
  key: AnalysisResult["cell"];
  runs: () => Runs;
  /** The same runs, with other values. */
  runsOf: (values: Float64Array) => Runs;
}

export function questionsOf(
  procedure: Procedure,
  runs: AuditContext,
  measured: Measured[],
  rows: number[],
): Asked[] {
  const { ids, clusters } = runs.units;
  const units = {
    count: ids.length,
    clusters: clusters && { of: clusters.ofUnit, count: clusters.ids.length },
    stratumOf: strataOf(runs),
  };
  const cells = rowsByCell(runs, rows);
  return measured.flatMap((metric) => {
    const keepsRuns = procedure.estimator.level === "run" || needsRuns(metric.analysis);
    return cells.map(({ key, byArm }) => {
      const runsOf = (values: Float64Array): Runs => {
        const keyed = {
          keyCount: units.count,
          keys: runs.units.ofRow,
          isRowEach: runs.units.isRowEach,
          values,
          divisors: metric.divisors,
        };
        return {
          units,
          covariates: metric.covariates,
          arms: byArm.map((own) => groupRows(own, keyed, keepsRuns)),
        };
      };
      return { ...metric, key, runsOf, runs: () => runsOf(metric.values) };
    });
  });
}

type Totalled = Omit<Asked, "runsOf"> & { totals: (Totals | null)[] };

function ofRows(procedure: Procedure, runs: AuditContext, measured: Measured[], rows: number[]): Totalled[] {
  const ingredientsBy = new Map(
    measured.map(({ index, estimand, values }) => [index, ingredientsOf(runs, estimand, values)]),
  );
  return questionsOf(procedure, runs, measured, rows).map((question) => {
    const ingredients = ingredientsBy.get(question.index);
    const columns = ingredients?.columns.map(question.runsOf);
    const totals = procedure.contrasts.map((contrast) =>
      ingredients && columns ? totalsOf(question.analysis, ingredients, columns, contrast) : null,
    );
    return { ...question, totals };
  });
}

function ofSums(
  { contrasts }: Procedure,
  runs: SummedContext,
  measured: Measured[],
  rows: number[],
): Totalled[] {
  return measured.flatMap((metric) =>
    runs.structure.cells.map(({ key }) => {
      const runsOf = (values: SummedValues): Runs => summedRuns(runs, values, rows, key);
      const uncapped = metric.estimand.cap && [runsOf(withoutCap(metric.summed!))];
      const totals = contrasts.map(
        (contrast) => uncapped && totalsOf(metric.analysis, UNCAPPED, uncapped, contrast),
      );
      return { ...metric, key, totals, runs: () => runsOf(metric.summed!) };
    }),
  );
}

/** `look` is counted from 1, and `rows` are the runs that had been made by then. */
export function compare(
  procedure: Procedure,
  runs: AuditContext,
  measured: Measured[],
  { look, rows, seed }: { look: number; rows: number[]; seed: number },
): AnalysisResult[] {
  const asked = isSummed(runs)
    ? ofSums(procedure, runs, measured, rows)
    : ofRows(procedure, runs, measured, rows);
  const answers = answer(procedure, asked, look, seed);
  return asked.flatMap(({ estimand, index, analysis: { hypothesis }, key, totals, adjustedFor }, question) =>
    at(answers, question).map((found, contrast) => ({
      metric: estimand.metric,
      quantity: quantityText(estimand),
      adjustedFor,
      cell: key,
      ...found,
      estimate: withoutRounding(found),
      // A share of one half would only say the win rate again.
      relative: estimand.type === "preference" ? null : found.relative,
      estimand: index,
      role: estimand.role,
      scale: estimand.scale,
      type: estimand.type,
      direction: hypothesis.direction,
      aboutRatio: isAboutRatio(estimand),
      relativeMargin: estimand.margin?.kind === "relative" ? estimand.margin.value : null,
      equivalence: estimand.equivalence,
      totals: totals[contrast] ?? null,
      means: inOwnUnits(estimand, found.means),
      medians: poolsRuns(estimand) || adjustedFor.length > 0 ? null : inOwnUnits(estimand, found.medians),
      carriedFrom: null,
    })),
  );
}

function inOwnUnits({ scale }: Estimand, sides: Sides<number> | null): Sides<number> | null {
  return sides && scale === "log"
    ? { arm: Math.exp(sides.arm), reference: Math.exp(sides.reference) }
    : sides;
}

/** Differences that cancel leave a trace such as 1e-16, which is no estimate. */
function withoutRounding({ estimate, lower, upper }: Answer): number | null {
  if (estimate === null || lower === null || upper === null) return estimate;
  return Math.abs(estimate) < 1e-12 * (upper - lower) ? 0 : estimate;
}

/** By unit; null without strata. */
function strataOf(runs: AuditContext): ArrayLike<number> | null {
  const { design, units } = runs;
  const assigned = assignedStrata(runs);
  if (design.analysis.within.length === 0) return assigned;
  const groups = withinGroups(runs);
  const ofUnit =
    design.assignment.level === "outer" ? units.clusters!.ofUnit.map((cluster) => groups[cluster]!) : groups;
  return assigned ? combined([assigned, ofUnit], units.known) : ofUnit;
}

function assignedStrata({ design, units }: AuditContext): ArrayLike<number> | null {
  if (design.units === null) return stratifiesByOuter(design) ? (units.clusters?.ofUnit ?? null) : null;
  const { strata } = design.assignment;
  return strata.length > 0 ? groupOfEach(groupUnits(design.units, strata), units.known) : null;
}

function rowsByCell(
  runs: AuditContext,
  rows: number[],
): { key: AnalysisResult["cell"]; byArm: Int32Array[] }[] {
  const { design, structure, units, armOf, analysed } = runs;
  const { cells: listed, by } = design.analysis;
  if (by.length === 0 && rows === runs.rows && !analysed.includes(0))
    return [{ key: at(structure.cells, 0).key, byArm: placedByArm(runs) }];
  const cellOf = listed
    ? listedCellOfEach(runs, listed)
    : groupOfEach(
        structure.cells.map(({ members }) => members ?? []),
        units.known,
      );
  const arms = design.arms.length;
  const placeOf = new Int32Array(armOf.length);
  for (let row = 0; row < placeOf.length; row++) {
    const cell = analysed[row] ? cellOf[units.ofRow[row]!]! : -1;
    placeOf[row] = cell < 0 ? -1 : cell * arms + armOf[row]!;
  }
  const byPlace = sortedInto(structure.cells.length * arms, rows, placeOf);
  return structure.cells.map(({ key }, cell) => ({
    key,
    byArm: byPlace.slice(cell * arms, (cell + 1) * arms),
  }));
}
