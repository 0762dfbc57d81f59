import type { ArmRuns, SortedRuns } from "../logs/measure/arm-runs.js";
import type { Spread } from "./model.js";
import { extremesOf } from "../stats/extremes.js";
import { knownAt } from "../stats/known.js";

const BINS = { values: 40, rates: 11 };

export function spreadOf({ values, arms, unlabelled }: SortedRuns, binary: boolean): Spread | null {
  const measured = arms.filter(({ runs }) => runs > 0);
  if (
    binary &&
    !measured.some(({ runs, replays, groups }) => runs - replays > groups.size && groups.size > 1)
  )
    return null;
  const { min, max } = binary
    ? { min: 0, max: 1 }
    : extremesOf(unlabelled > 0 ? knownAt(values, ...measured.map(({ rows }) => rows)) : values);
  const bins = binary ? BINS.rates : BINS.values;
  const countsOf = ({ rows, groups }: ArmRuns): number[] => {
    const counts = new Int32Array(bins);
    for (let index = 0; index < (binary ? groups.size : rows.length); index++) {
      const value = binary ? groups.means[index]! : values[rows[index]!]!;
      if (!Number.isNaN(value))
        counts[Math.min(bins - 1, Math.floor((bins * (value - min)) / (max - min)))]!++;
    }
    return [...counts];
  };
  return max > min
    ? { min, max, arms: measured.map((arm) => ({ arm: arm.arm, counts: countsOf(arm) })) }
    : null;
}
