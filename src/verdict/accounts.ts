// What a reader must know beside the estimates: which runs were lost, and what was changed or left out.
import { code, counted, listed, pluralOf } from "../common/words.js";
import { decides, levelName } from "../design/model.js";
import { type AuditContext, isSummed } from "../audit/context.js";
import { judgedAgainst } from "../design/preference.js";
import { lossReader } from "../rules/audit/losses.js";
import { RULES } from "../rules/catalogue.js";
import { type Family, type Finding } from "../rules/rule.js";
import { errorReader, mayErr } from "../logs/run-flags.js";
import type { ArmAccount } from "./model.js";
import { summedLosses, totalsByArm } from "../audit/sums/accounts.js";
import { placedByArm, unmarked } from "../audit/placed-rows.js";

/** The design faults that bias an estimate, as opposed to widening its interval. */
const BIASING: Family[] = ["confounds", "measurement"];

export function runsByArm(runs: AuditContext): ArmAccount[] {
  const arms = runs.design.arms.map(({ name }) => ({
    arm: name,
    runs: 0,
    excluded: 0,
    errored: 0,
    missing: 0,
  }));
  if (isSummed(runs)) {
    const deciding = [...runs.design.estimands.entries()].filter(([, estimand]) => decides(estimand));
    // Sums do not show whether two metrics lack the same runs.
    const empty = deciding.map(([index]) => summedLosses(runs, index));
    return totalsByArm(runs, (group) => group.runs).map((logged, arm) => ({
      ...arms[arm]!,
      runs: logged,
      errored: Math.max(0, ...empty.map((byArm) => byArm[arm]!.errored)),
      missing: Math.max(0, ...empty.map((byArm) => byArm[arm]!.empty)),
    }));
  }
  const { armOf, excluded, metrics, table, withheld } = runs;
  const lost = new Set(metrics.flatMap((metric) => metric?.lost ?? []));
  const [lossOf, hasError] = [lossReader(runs), errorReader(table)];
  for (const row of lost)
    if (withheld.get(row) !== "absent") arms[armOf[row]!]![hasError(row) ? "errored" : "missing"]++;
  placedByArm(runs).forEach((rows, place) => {
    const [arm, kept] = [arms[place]!, unmarked(rows, excluded)];
    arm.runs = rows.length;
    arm.excluded = rows.length - kept.length;
    if (mayErr(table))
      arm.errored += kept.filter(
        (row) => hasError(row) && !lost.has(row) && lossOf(row) === "errored",
      ).length;
  });
  return arms.filter(({ arm }) => arm !== judgedAgainst(runs.design));
}

export function notesOnRuns(runs: AuditContext): string[] {
  const { design, structure, table, rows, absent, progress } = runs;
  const [declared, independent] = [levelName(design, design.unit), levelName(design, structure.level)];
  const replaced = isSummed(runs)
    ? 0
    : table.size -
      rows.length -
      absent.length -
      progress.late -
      progress.stages.afterDrop -
      runs.slips.copies.length -
      runs.slips.strays.length;
  const notes: [boolean, string][] = [
    [
      design.unit !== structure.level,
      `${code(`unit: ${declared}`)} counts ${pluralOf(declared)}, but only ${pluralOf(independent)} are independent. These figures are computed over ${pluralOf(independent)}; over ${pluralOf(declared)} the intervals would be falsely narrow.`,
    ],
    [
      replaced > 0,
      `Left out, as retried or removed from the plan by an amendment: ${counted(replaced, "row")}.`,
    ],
    [
      progress.stages.afterDrop > 0,
      `Left out, as made after their arm was dropped: ${counted(progress.stages.afterDrop, "run")}.`,
    ],
    [
      runs.retried.length > 0,
      `Money, tokens and time are summed over the attempts of ${counted(runs.retried.length, "retried run")}.`,
    ],
  ];
  return [...notes.filter(([applies]) => applies).map(([, note]) => note), ...table.notes];
}

/** For a design that registration has not vetted. `findings` are those of `check`. */
export function notesOnDesign(findings: Finding[]): string[] {
  const biasing = RULES.filter(
    ({ name, family, severity, biases }) =>
      severity === "error" &&
      (BIASING.includes(family) || biases) &&
      findings.some(({ rule, waived }) => rule === name && waived === null),
  );
  if (biasing.length === 0) return [];
  return [
    `The estimates may be biased: \`ablint check\` reports ${listed(biasing.map(({ name }) => code(name)))}.`,
  ];
}
