// The rows of each arm's regression, which is read off at the covariates' mean over all arms.
import { groupBy } from "../../common/group-by.js";
import type { Grouped } from "../../stats/grouped.js";
import { type Indicator, isIndicator, writtenOut } from "../../stats/indicator.js";
import type { Entries, Regressors } from "../../stats/regression.js";
import { sum } from "../../stats/sum.js";
import { difference } from "../../stats/summary.js";
import { type Observations, meansBy } from "../observations.js";

interface Numbers {
  place: number;
  values: ArrayLike<number>;
  /** By stratum. */
  centres: number[];
}

interface Text {
  codes: Int32Array;
  /** By code: the place of its indicator, or 0. */
  placeOf: Int32Array;
  indicators: (Indicator & { place: number })[];
}

/** Numbers are centred. Indicators are not, so that they stay mostly zero; but strata and weights leave no such saving. */
export function regressorsByArm(
  { arms, columns, stratumOf }: Observations,
  weights: Float64Array[] | null,
): Regressors[] {
  const origin = [1, ...columns.map(() => 0)];
  const numbers: Numbers[] = [];
  const indicators: Text["indicators"] = [];
  columns.forEach((column, index) => {
    if (isIndicator(column) && !stratumOf && !weights)
      return indicators.push({ ...column, place: index + 1 });
    const values = writtenOut(column);
    return numbers.push({ place: index + 1, values, centres: meansBy(arms, weights, stratumOf, values) });
  });
  const texts = [...groupBy(indicators, ({ codes }) => codes)].map(([codes, own]): Text => {
    const placeOf = new Int32Array(1 + Math.max(...own.map(({ code }) => code)));
    const counts = countsOf(arms, codes, placeOf.length);
    for (const { code, inGap, place } of own) {
      placeOf[code] = place;
      origin[place] = (counts[code]! + inGap * counts[0]!) / sum(arms.map(({ size }) => size));
    }
    return { codes, placeOf, indicators: own };
  });
  return arms.map(({ keys }) => new Rows(origin, keys, stratumOf, numbers, texts));
}

function countsOf(arms: Grouped[], codes: Int32Array, length: number): Int32Array {
  const counts = new Int32Array(length);
  for (const { keys, size } of arms)
    for (let row = 0; row < size; row++) if (codes[keys[row]!]! < length) counts[codes[keys[row]!]!]!++;
  return counts;
}

class Rows implements Regressors {
  constructor(
    readonly origin: number[],
    private readonly keys: Int32Array,
    private readonly stratumOf: ArrayLike<number> | null,
    private readonly numbers: Numbers[],
    private readonly texts: Text[],
  ) {}

  read(row: number, { columns, values: entries }: Entries): number {
    const { numbers, texts, stratumOf } = this;
    const key = this.keys[row]!;
    let size = 1;
    for (let index = 0; index < numbers.length; index++) {
      const { place, values, centres } = numbers[index]!;
      columns[size] = place;
      entries[size++] = difference(values[key]!, centres[stratumOf ? stratumOf[key]! : 0]!);
    }
    for (let index = 0; index < texts.length; index++) {
      const { codes, placeOf, indicators } = texts[index]!;
      const code = codes[key]!;
      if (code === 0)
        for (const { place, inGap } of indicators) {
          columns[size] = place;
          entries[size++] = inGap;
        }
      else if (code < placeOf.length && placeOf[code] !== 0) {
        columns[size] = placeOf[code]!;
        entries[size++] = 1;
      }
    }
    return size;
  }
}
