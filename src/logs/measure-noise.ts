import { InputError } from "../common/errors.js";
import { code, counted } from "../common/words.js";
import type { Comparison, Term } from "../design/model.js";
import { sum } from "../stats/sum.js";
import { armNoise } from "./measure/arm-noise.js";
import { sortRuns, type ArmRuns, type SortedRuns } from "./measure/arm-runs.js";
import { type WeightedArms, pairNoise } from "./measure/pair-noise.js";
import { metricValues, type Metric, divisorValues } from "./metric.js";
import type { ArmNoise, Noise } from "./noise.js";
import type { RunTable } from "./run-table.js";
import { logName } from "./unknown-column.js";
import { noiseOfSummaries, summariesOf } from "./arm-summaries.js";

export interface NoiseQuestion extends Metric {
  /** Those that the log has both arms of are measured. If it has none, each arm is paired with the first. */
  comparisons?: readonly (Comparison | Term)[];
}

/** Without a `type`, a metric whose values are all 0 or 1 is binary. Throws `InputError` if no run has a value. */
export function measureNoise(table: RunTable, question: NoiseQuestion): Noise {
  if (!table.summed) return noiseOf(sortedRuns(table, question), question);
  const summaries = summariesOf(table, question, true);
  if (summaries.length > 0) return noiseOfSummaries(summaries, question);
  throw new InputError(`${logName(table)}: no row's \`metric\` is ${code(question.metric)}`);
}

/** `values` are the metric's, if the caller has them. Throws `InputError` if there is nothing to measure. */
export function sortedRuns(
  table: RunTable,
  metric: Metric,
  { values, keepsValues }: { values?: Float64Array; keepsValues?: boolean } = {},
): SortedRuns {
  if (table.size === 0) throw new InputError(`${logName(table)}: the log holds no runs`);
  const sorted = sortRuns(
    table,
    values ?? metricValues(table, metric),
    keepsValues,
    divisorValues(table, metric),
  );
  if (sorted.arms.some(({ runs }) => runs > 0)) return sorted;
  const lacking =
    sorted.unlabelled === table.size ? "both a unit and an arm" : `a value for ${code(metric.metric)}`;
  throw new InputError(
    `${logName(table)}: the log has ${counted(table.size, "run")}, and none has ${lacking}`,
  );
}

export function noiseOf(sorted: SortedRuns, question: NoiseQuestion): Noise {
  const { metric, scale, type, comparisons = [] } = question;
  const measured = sorted.arms.filter(({ runs }) => runs > 0);
  const binary = type ? type === "binary" : scale === "linear" && sorted.values.every(isZeroOneOrMissing);
  const arms = measured.map((arm) => armNoise(arm, sorted.clusterOf, binary));
  return {
    metric,
    scale,
    binary,
    runs: sum(arms.map(({ runs }) => runs)),
    units: distinctUnits(measured, sorted.unitCodes),
    arms,
    pairs: (type === "preference" ? [] : pairsOf(measured, comparisons)).map((pair) =>
      pairNoise(pair, sorted),
    ),
    leftOut: {
      runs: sorted.unlabelled,
      arms: sorted.arms.filter(({ runs }) => runs === 0).map(({ arm }) => arm),
    },
    sameRepeats: sameRepeats(arms),
  };
}

function isZeroOneOrMissing(value: number): boolean {
  return value === 0 || value === 1 || Number.isNaN(value);
}

function distinctUnits(arms: ArmRuns[], unitCodes: number): number {
  if (arms.some(({ groups }) => groups.size === unitCodes)) return unitCodes;
  const seen = new Uint8Array(unitCodes);
  let distinct = 0;
  for (const { groups } of arms)
    for (let group = 0; group < groups.size; group++) {
      distinct += 1 - seen[groups.keys[group]!]!;
      seen[groups.keys[group]!] = 1;
    }
  return distinct;
}

function pairsOf(arms: ArmRuns[], comparisons: readonly (Comparison | Term)[]): WeightedArms[] {
  const byName = new Map(arms.map((arm) => [arm.arm, arm]));
  const weighted = (comparison: Comparison | Term): WeightedArms[] => {
    const { pairs, weight } = "pairs" in comparison ? comparison : { pairs: [comparison], weight: 1 };
    if (!pairs.every(({ arm, reference }) => byName.has(arm) && byName.has(reference))) return [];
    const parts = pairs.flatMap(({ arm, reference }) => [
      { runs: byName.get(arm)!, weight },
      { runs: byName.get(reference)!, weight: -weight },
    ]);
    return [{ arm: comparison.arm, reference: comparison.reference, parts }];
  };
  const asked = comparisons.flatMap(weighted);
  return asked.length > 0
    ? asked
    : arms.slice(1).flatMap(({ arm }) => weighted({ arm, reference: arms[0]!.arm }));
}

function sameRepeats(arms: ArmNoise[]): Noise["sameRepeats"] {
  const floors = arms.flatMap(({ sd }) => (sd.run ? [sd.run.value] : []));
  if (arms.some(({ replays, sd }) => replays > 0 && !sd.run)) return "cached";
  return floors.length > 0 && floors.every((floor) => floor === 0) ? "identical" : null;
}
