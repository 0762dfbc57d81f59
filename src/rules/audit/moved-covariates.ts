// The part of `unstable-split` about a covariate that an arm seems to change, where the arms' shares alone do not show it.
import type { AuditContext } from "../../audit/context.js";
import { type Classes, countsByGroup, covariateClasses } from "../../audit/splits.js";
import { memberLabels } from "../../audit/unit-labels.js";
import { at } from "../../common/at.js";
import { pText } from "../../common/p-value.js";
import { code, count, counted, listed, percent, pluralOf } from "../../common/words.js";
import { levelName } from "../../design/model.js";
import { columnTotals, departure } from "../../stats/contingency.js";
import { chiSquareTail } from "../../stats/distributions.js";
import { homogeneityP } from "../../stats/homogeneity.js";
import { sum } from "../../stats/sum.js";
import type { Fault } from "../rule.js";

const LEVEL = 0.001;
/** Totals that are this ordinary for an even split were hardly made by several uneven ones. */
const EVEN = 0.01;
/** Times the root of the units: a pair of runs may straddle midnight. */
const FEW_PER_ROOT = 0.5;

/**
 * `within` lets the split differ between phases or markets. But if it is even in all, and the groups are no periods,
 * it is likelier that everyone had the same odds and an arm moved them between groups.
 */
export function* regroupedUnits(runs: AuditContext, arms: Int32Array, time: Classes | null): Iterable<Fault> {
  const { design } = runs;
  const { weights, level } = design.assignment;
  if (time === null || new Set(weights).size > 1) return;
  const oneGroup = new Int32Array(arms.length);
  for (const column of design.analysis.within.filter((name) => design.covariates.includes(name))) {
    const classes = covariateClasses(runs, column);
    const [table] = countsByGroup(classes, arms, oneGroup, design.arms.length);
    const p = table && homogeneityP([table.counts]);
    if (!table || !(typeof p === "number" && p < LEVEL)) continue;
    const totals = columnTotals(table.counts);
    if (chiSquareTail(departure(totals, weights), totals.length - 1) < EVEN) continue;
    const periods = countsByGroup(
      classes,
      time.codes,
      oneGroup,
      1 + time.codes.reduce((most, band) => Math.max(most, band)),
    );
    const byPeriod = homogeneityP(periods.map(({ counts }) => counts));
    if (byPeriod === null || byPeriod < LEVEL) continue;
    const members = pluralOf(levelName(design, level));
    const last = design.arms.length - 1;
    const shares = table.counts.map(
      (counts, row) => `${percent(at(counts, last) / sum(counts))} ${classes.nameOf(at(table.classes, row))}`,
    );
    yield {
      at: ["analysis", "within"],
      message: `the arms have even shares of all ${members}, but not of each ${code(column)}`,
      details: [
        `${code(at(design.arms, last).name)} has ${listed(shares, "and", 4)} (${pText(p)})`,
        `${code(column)} does not follow the time, as a ramp-up would, so an arm seems to change it`,
      ],
      help: `compare only within what is known before the arm is given; if each ${code(column)} had its own split, make each an experiment of its own`,
      evidence: { column, counts: table.counts, p },
    };
  }
}

/** In a paired design, what puts a unit in a cell of `by` must be the same under every arm. */
export function* cellsThatVary(runs: AuditContext): Iterable<Fault> {
  const { design, rows, armOf, units } = runs;
  if (!design.analysis.cells) return;
  for (const column of design.analysis.by) {
    const byArm = design.arms.map((_, arm) =>
      memberLabels({ ...runs, rows: rows.filter((row) => armOf[row] === arm) }, column, "inner"),
    );
    let varying = 0;
    for (let unit = 0; unit < units.known; unit++)
      varying += Number(new Set(byArm.flatMap(({ values, codes }) => values[codes[unit]!] ?? [])).size > 1);
    if (varying <= FEW_PER_ROOT * Math.sqrt(units.known)) continue;
    yield {
      at: ["analysis", "by"],
      message: `${code(column)} differs between the arms of ${count(varying)} of ${counted(units.known, design.inner.name)}`,
      details: [`so it is no property of a ${design.inner.name}, and how a run went may decide its cell`],
      help: `give every run of a ${design.inner.name} the ${code(column)} that it had before any was made`,
      evidence: { column, units: varying },
    };
  }
}
