// The part of `uneven-exclusions` about exclusions that are even in number, and take opposite results from the arms.
import { type AuditContext, memberAt } from "../../audit/context.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { valuesAt } from "../../audit/run-values.js";
import { at } from "../../common/at.js";
import { groupBy } from "../../common/group-by.js";
import { pText } from "../../common/p-value.js";
import { code, figure, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { lowerIsBetter } from "../../design/missing.js";
import { decides } from "../../design/model.js";
import { bothSides, positionOf } from "../../inference/contrast.js";
import { tCdf } from "../../stats/distributions.js";
import { Summary } from "../../stats/summary.js";
import type { Fault } from "../rule.js";
import { rowEvidence, seeRows } from "./rows.js";
import { sum } from "../../stats/sum.js";

const LEVEL = 0.0005;
const FEWEST = 5;

/**
 * An arm may really do worse on units that the claim leaves out, so that is only said. But in a paired design, what
 * excludes a unit under one arm alone is no property of the unit.
 */
export function* tellingExclusions(runs: AuditContext): Iterable<Fault> {
  const { design, table, excluded, units } = runs;
  if (!excluded.includes(1)) return;
  const byArm = placedByArm(runs).map((rows) => Array.from(rows.filter((row) => excluded[row] === 1)));
  for (const estimand of design.estimands.filter((each) => decides(each) && each.type !== "preference")) {
    const values = valuesAt(table, estimand, byArm.flat());
    for (const pair of comparedPairs(design)) {
      const rows = bothSides((side) => at(byArm, positionOf(design, pair[side])));
      const { arm, reference } = bothSides((side) => memberMeans(runs, rows[side], values));
      const p = worseP(arm, reference, lowerIsBetter(estimand) ? -1 : 1);
      if (!(p < LEVEL)) continue;
      const own = new Set(rows.arm.map((row) => units.ofRow[row]));
      const shared = rows.reference.filter((row) => own.has(units.ofRow[row])).length;
      const isOfRun = design.assignment.level === "run" && shared < rows.reference.length / 2;
      const shown = ({ mean }: Summary): string =>
        estimand.type === "binary" ? percent(mean) : figure(estimand.scale === "log" ? Math.exp(mean) : mean);
      return yield {
        at: ["analysis", "exclude"],
        severity: isOfRun ? "error" : "warning",
        message: `in the excluded runs, ${code(estimand.metric)} is ${shown(arm)} under ${code(pair.arm)} and ${shown(reference)} under ${code(pair.reference)}`,
        details: [
          `that is more than chance explains (${pText(p)}), and leaving them out helps the claim`,
          isOfRun
            ? "the arms lose different units, so what excludes a run seems to depend on how it went"
            : "either the arm does harm to these units, or it changes which are excluded",
          seeRows(table, rows.arm),
        ],
        help: "exclude only on columns that are filled in before the arm is given",
        evidence: { ...rowEvidence(table, rows.arm), metric: estimand.metric, ...pair, p },
      };
    }
  }
}

function memberMeans(runs: AuditContext, rows: number[], values: Float64Array): Summary {
  const means = new Summary();
  const known = rows.filter((row) => !Number.isNaN(values[row]));
  for (const own of groupBy(known, (row) => memberAt(runs, runs.structure.level, row)).values())
    means.add(sum(own.map((row) => values[row]!)) / own.length);
  return means;
}

/** One-sided, with the variance of both together, which a sample of all passes against all failures still has. */
function worseP(arm: Summary, reference: Summary, direction: number): number {
  if (Math.min(arm.count, reference.count) < FEWEST) return 1;
  const both = new Summary();
  for (const part of [arm, reference]) both.addAll(part);
  const error = Math.sqrt((both.squares / (both.count - 1)) * (1 / arm.count + 1 / reference.count));
  return error > 0 ? tCdf((direction * (arm.mean - reference.mean)) / error, both.count - 2) : 1;
}
