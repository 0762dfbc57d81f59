// The covariates that an estimand's results can soundly be adjusted for.
import { type AuditContext, dueRows } from "../audit/context.js";
import { areAllPlaced } from "../audit/placed-rows.js";
import { code, counted, pluralOf } from "../common/words.js";
import { regressors } from "../design/measured.js";
import { valueOfLost } from "../design/missing.js";
import type { Estimand } from "../design/model.js";
import { covariatesIn, regressorsOf } from "../logs/covariates.js";
import { errorReader, mayErr } from "../logs/run-flags.js";
import type { Regressor } from "../stats/indicator.js";

export interface Adjusting {
  adjustedFor: string[];
  /** By unit. */
  covariates: Regressor[];
  notes: string[];
}

/** Filling in k of n units' covariates moves an estimate by about k / √n of its standard error. */
const FEW_PER_ROOT = 0.1;

/**
 * A run that is absent or broke takes its covariates with it, and an arm may be the cause. An indicator of those gaps
 * would adjust that harm away, so they get none; and if many such runs count, the column is not used.
 */
export function adjustingOf(runs: AuditContext, estimand: Estimand): Adjusting {
  const { design, table, units, analysed, excluded, withheld } = runs;
  const names = regressors(design, estimand);
  if (names.length === 0) return { adjustedFor: [], covariates: [], notes: [] };
  const rows =
    excluded.includes(1) || !areAllPlaced(runs)
      ? dueRows(runs).filter((row) => analysed[row])
      : dueRows(runs);
  const failed = mayErr(table) ? rows.filter(errorReader(table)) : [];
  const broken = new Set([...withheld.keys(), ...failed].map((row) => units.ofRow[row]!));
  const notes: string[] = [];
  const used = covariatesIn(table, names, { rows, unitOf: units.ofRow, count: units.ids.length }).filter(
    ({ name, lacking, varies }) => {
      const gone = [...broken].filter((unit) => lacking[unit]);
      for (const unit of gone) lacking[unit] = 0;
      const isSound =
        valueOfLost(estimand) === null || gone.length <= FEW_PER_ROOT * Math.sqrt(units.ids.length);
      if (!isSound)
        notes.push(
          `${code(estimand.metric)} is not adjusted for ${code(name)}, which was lost with the runs of ${counted(gone.length, design.inner.name)}. Log it with every run, or list it in \`units\`.`,
        );
      else if (varies)
        notes.push(
          `${code(name)} differs between the rows of some ${pluralOf(design.inner.name)}. If an arm could change it, the adjusted estimate is biased.`,
        );
      return isSound;
    },
  );
  return { adjustedFor: used.map(({ name }) => name), covariates: regressorsOf(used), notes };
}
