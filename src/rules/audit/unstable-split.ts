import { type AuditContext, memberAt } from "../../audit/context.js";
import {
  type Classes,
  type GroupCounts,
  countsByGroup,
  covariateClasses,
  timeClasses,
} from "../../audit/splits.js";
import { assignedArms, memberLabels, withinGroups } from "../../audit/unit-labels.js";
import { at } from "../../common/at.js";
import { pText } from "../../common/p-value.js";
import { code, count, counted, listed, percent, pluralOf } from "../../common/words.js";
import { type Design, levelName } from "../../design/model.js";
import { errorReader } from "../../logs/run-flags.js";
import { ifMisdated } from "../../logs/run-times.js";
import { columnTotals, departure } from "../../stats/contingency.js";
import { homogeneityP, trendP } from "../../stats/homogeneity.js";
import { sum } from "../../stats/sum.js";
import type { Fault } from "../rule.js";
import type { AuditRule } from "./audit-rule.js";
import { followsWeights } from "./sample-ratio-mismatch.js";
import { cellsThatVary, regroupedUnits } from "./moved-covariates.js";

export const UNSTABLE_LEVEL = 0.001;

/** Leaving k of n units out moves an estimate by about k / √n of its standard error. */
const FEW_PER_ROOT = 0.1;

export const unstableSplit: AuditRule = {
  name: "unstable-split",
  family: "audit",
  severity: "error",
  summary:
    "In an unpaired design, the arms' shares differ over time or over a covariate (p < 0.001 over all these tests).",
  why: "If the new arm had 10% of a slow week and 50% of a good one, it wins without doing anything. `analysis.within` compares the arms inside each phase, and the rule then looks inside each. It also fails if broken runs have lost their group or cell, or an arm seems to change it. Chi-square tests cover ten periods and each covariate; one with many numbers gets ten bands and a test for trend.",
  bad: "week 1: 10% new, 15% bought\nweek 2: 50% new, 30% bought",
  good: "covariates: [week]\nanalysis: { within: [week] }",
  *check(context) {
    yield* unplacedLosses(context);
    const { design, table, dueArms, progress } = context;
    const { rule, level } = design.assignment;
    if (level === "run") return yield* cellsThatVary(context);
    if (!followsWeights(design)) return;
    // A schedule says who gets which arm, whenever they run; `run-order` judges that.
    const isScheduled = dueArms !== null && (design.units !== null || rule !== "hash" || context.stamped);
    const time = isScheduled || design.assignment.order === "by-arm" ? null : timeClasses(context);
    const covariates = design.covariates.filter((column) => table.has(column));
    if (time === null && covariates.length === 0) return;
    // A dropped arm falls behind by design.
    const { droppedAt } = progress.stages;
    const given = assignedArms(context);
    const arms = droppedAt.every((look) => look === null)
      ? given
      : given.map((arm) => (droppedAt[arm] === null ? arm : -1));
    const groups = withinGroups(context);
    const tests = [
      ...covariates.map((column) => covariateClasses(context, column)),
      ...(time ? [time] : []),
    ].flatMap((classes) => {
      const tables = countsByGroup(classes, arms, groups, design.arms.length);
      const counts = tables.map((group) => group.counts);
      const [any, rising] = [homogeneityP(counts), classes.isRanked ? trendP(tables) : null];
      // Bands hide a small shift of a whole covariate, which is just what would mislead an adjustment.
      const p = any === null || rising === null ? any : Math.min(1, 2 * any, 2 * rising);
      return p === null ? [] : [{ classes, tables, p }];
    });
    const [worst] = tests.toSorted((one, other) => one.p - other.p);
    if (worst && worst.p < UNSTABLE_LEVEL / tests.length) yield unstable(context, worst);
    else yield* regroupedUnits(context, arms, time);
  },
};

function unstable(
  { design, table }: AuditContext,
  { classes, tables, p }: { classes: Classes; tables: GroupCounts[]; p: number },
): Fault {
  const { column } = classes;
  const { within } = design.analysis;
  const members = levelName(design, design.assignment.level);
  const cells = tables.flatMap((group) => {
    const totals = columnTotals(group.counts);
    return group.counts.map((counts, row) => ({
      counts,
      totals,
      code: at(group.classes, row),
      size: departure(counts, totals),
    }));
  });
  const {
    counts,
    totals,
    code: oddest,
  } = cells.reduce((most, cell) => (cell.size > most.size ? cell : most));
  const gaps = counts.map((own, arm) => own / sum(counts) - at(totals, arm) / sum(totals));
  const arm = gaps.indexOf(Math.max(...gaps));
  const rest = (at(totals, arm) - at(counts, arm)) / (sum(totals) - sum(counts));
  const phase = column ?? "phase";
  const remedy = `if the split was changed on purpose, ${column ? "" : "log each `phase` and "}register ${code(`analysis.within: [${[...within, phase].join(", ")}]`)}`;
  return {
    at: ["assignment"],
    message: `the arms' shares of ${pluralOf(members)} differ ${column ? `by ${code(column)}` : "over time"}${within.length > 0 ? `, even within one ${listed(within.map(code))}` : ""}`,
    details: [
      `${classes.nameOf(oddest)}, ${code(at(design.arms, arm).name)} has ${count(at(counts, arm))} of ${counted(sum(counts), members)} (${percent(at(counts, arm) / sum(counts))}), against ${percent(rest)} of the others`,
      `that is more uneven than chance explains (${pText(p)}), so the arms do not hold the same kind of ${members}`,
    ],
    help: column
      ? `${remedy}; if an arm can change ${code(column)}, it is no covariate`
      : `${remedy}, with \`phase\` among the \`covariates\`${ifMisdated(table.guessedTime)}`,
    evidence: { column, counts, totals, p },
  };
}

/** A run that is absent or broke may take its covariates with it, and would then escape the comparison that it counts in. */
function* unplacedLosses(context: AuditContext): Iterable<Fault> {
  const { design, table, analysed, withheld, metrics } = context;
  const { within, cells, by } = design.analysis;
  const columns = [...within, ...(cells ? by : [])];
  if (columns.length === 0) return;
  const level = design.assignment.level === "outer" ? "outer" : "inner";
  const hasError = errorReader(table);
  const failed = context.rows.filter((row) => analysed[row] && hasError(row) && !withheld.has(row));
  const counting = design.estimands.flatMap((estimand, index) =>
    estimand.missing === "drop" ? [] : (metrics[index]?.lost ?? []),
  );
  const broken = [...new Set([...failed, ...counting].map((row) => memberAt(context, level, row)))];
  for (const column of columns) {
    const { codes } = memberLabels(context, column, level);
    const lacking = broken.filter((member) => codes[member] === -1).length;
    yield* unplacedFault(design, column, lacking, codes.length);
  }
}

export function* unplacedFault(
  design: Design,
  column: string,
  lacking: number,
  members: number,
): Iterable<Fault> {
  if (lacking > Math.max(1, FEW_PER_ROOT * Math.sqrt(members)))
    yield {
      at: ["analysis", design.analysis.within.includes(column) ? "within" : "by"],
      message: `${counted(lacking, levelName(design, design.assignment.level === "outer" ? "outer" : "inner"))} with lost or failed runs have no ${code(column)}`,
      details: [
        "nothing says which comparison they count in, so an arm that breaks would not be held to account",
      ],
      help: `log ${code(column)} when the arm is given, so that a run which breaks still has it`,
      evidence: { column, units: lacking },
    };
}
