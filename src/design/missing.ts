import type { Estimand } from "./model.js";

export type MissingSetting = Pick<Estimand, "missing" | "range" | "effect" | "margin">;

/** Whether the design hopes for less of the metric, or fears more of it. */
export function lowerIsBetter({ effect, margin }: Partial<MissingSetting>): boolean {
  return effect ? effect.value < 0 : (margin?.value ?? 0) > 0;
}

/** What a lost run counts as, in the metric's own units. Null if it is dropped, or the range has no bad end. */
export function valueOfLost(estimand: Partial<MissingSetting>): number | null {
  const { missing, range } = estimand;
  if (missing === "fail") return range?.[lowerIsBetter(estimand) ? 1 : 0] ?? null;
  return typeof missing === "number" ? missing : null;
}

/** A lost cost or time has no worst value to count as, and to drop it favours the arm that gives up. */
export function isBestLeftUnsaid(estimand: Estimand): boolean {
  return estimand.type === "number" && lowerIsBetter(estimand);
}
