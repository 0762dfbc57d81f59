// Traffic that falls short of its count may not have failed to come: an arm may have driven it away before it was logged.
import type { AuditContext } from "../audit/context.js";
import { at } from "../common/at.js";
import type { Contrast } from "../inference/contrast.js";
import { assignedCounts, followsWeights } from "../rules/audit/sample-ratio-mismatch.js";
import { sum } from "../stats/sum.js";

/** In standard errors: an honest split leaves one arm or the other this short once in twenty. */
const BEYOND_CHANCE = 1.96;

export interface Unlogged {
  arm: number;
  units: number;
  /** Of all that the arm would have with them. */
  share: number;
}

/** The units that a compared arm lacks against its weight, up to as many as the traffic lacks. Null if chance will do. */
export function unloggedUnits(runs: AuditContext, { arms }: Contrast): Unlogged | null {
  const { design, progress } = runs;
  const { level, weights } = design.assignment;
  const absent = (progress.missed ?? 0) - progress.units;
  if (absent <= 0 || level !== "inner" || !followsWeights(design) || design.analysis.within.length > 0)
    return null;
  if (arms.some((arm) => progress.stages.droppedAt[arm] !== null)) return null;
  const counts = assignedCounts(runs);
  if (counts === null) return null;
  const total = (byArm: number[]): number => sum(arms.map((arm) => at(byArm, arm)));
  for (const arm of arms) {
    const own = at(counts, arm);
    const odds = at(weights, arm) / (total(weights) - at(weights, arm));
    const shortfall = odds * (total(counts) - own) - own;
    if (shortfall < BEYOND_CHANCE * Math.sqrt(odds * total(counts))) continue;
    const units = Math.min(Math.round(shortfall), absent);
    return { arm, units, share: units / (own + units) };
  }
  return null;
}

/** How far an arm's mean would move had those units come, each with `value`. Zero if that is towards `favoured`. */
export function driftOf({ share }: Unlogged, mean: number, value: number, favoured: number): number {
  return favoured * Math.min(0, favoured * share * (value - mean));
}
