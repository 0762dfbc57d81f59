// A metric's values where the units were summed.
import type { SummedContext } from "../audit/context.js";
import type { GroupMetric, RunSpread } from "../audit/sums/model.js";
import { valueOfLost } from "../design/missing.js";
import type { Estimand } from "../design/model.js";
import type { MeasureSetting } from "../inference/measure.js";
import { sum } from "../stats/sum.js";

/** By row of the sums. */
export type SummedValues = Map<number, GroupMetric>;

export function summedValues({ sums, rows, analysed }: SummedContext, index: number): SummedValues {
  return new Map(
    rows.flatMap((row) => {
      const metric = sums.groups.get(row)!.metrics[index];
      return metric && analysed[row] ? [[row, metric]] : [];
    }),
  );
}

export function withoutCap(values: SummedValues): SummedValues {
  return new Map([...values].map(([row, metric]) => [row, { ...metric, value: [metric.uncapped!] }]));
}

export function pooled(
  all: RunSpread[],
): NonNullable<MeasureSetting["seen"]> & Pick<RunSpread, "least" | "most"> {
  const spreads = all.filter(({ count }) => count > 0);
  const meanOf = (part: "sum" | "squares"): number =>
    sum(spreads.map((spread) => spread[part])) / sum(spreads.map(({ count }) => count));
  const [mean, square] = [meanOf("sum"), meanOf("squares")];
  const least = spreads.reduce((lowest, spread) => Math.min(lowest, spread.least), Infinity);
  const most = spreads.reduce((highest, spread) => Math.max(highest, spread.most), -Infinity);
  return {
    mean,
    // These squares are about zero, so what rounding may have taken is put back.
    variance: Math.max(0, square - mean ** 2) + 1e-13 * square,
    least,
    most,
    isZeroOrOne: least >= 0 && most <= 1 && Math.abs(square - mean) <= 1e-12 * mean,
  };
}

export function seenInSums(values: SummedValues, estimand: Estimand): MeasureSetting["seen"] {
  const filler = valueOfLost(estimand);
  const spreads = [...values.values()].flatMap(({ spread, lostRuns: count }) => {
    if (spread === null) return [];
    if (filler === null) return [spread.value];
    return [
      spread.value,
      { count, least: filler, most: filler, sum: count * filler, squares: count * filler ** 2 },
    ];
  });
  return spreads.length > 0 ? pooled(spreads) : undefined;
}
