import quickselect from "quickselect";
import { at } from "../common/at.js";
import { extremesOf } from "./extremes.js";

/** A simulation sorts the same few values again and again, and a new array costs more than the sort. */
let sorted = new Float64Array(0);

/** For so few, calling the built-in sort takes longer than sorting. */
const FEW_VALUES = 16;

/** The median and the interquartile range, with quartiles interpolated linearly (R's type 7). */
export function medianAndRange(values: readonly number[]): { median: number; range: number } {
  if (sorted.length !== values.length) sorted = new Float64Array(values.length);
  if (values.length <= FEW_VALUES) insertInOrder(values, sorted);
  else {
    sorted.set(values);
    sorted.sort();
  }
  return { median: quantileOf(sorted, 0.5), range: quantileOf(sorted, 0.75) - quantileOf(sorted, 0.25) };
}

function insertInOrder(values: readonly number[], into: Float64Array): void {
  for (let count = 0; count < values.length; count++) {
    const value = values[count]!;
    let place = count;
    for (; place > 0 && into[place - 1]! > value; place--) into[place] = into[place - 1]!;
    into[place] = value;
  }
}

/** Of values in rising order. */
export function quantileOf(rising: Float64Array, share: number): number {
  const place = share * (rising.length - 1);
  const below = rising[Math.floor(place)];
  const above = rising[Math.ceil(place)];
  if (below === undefined || above === undefined)
    throw new RangeError(`No quantile ${share} of ${rising.length} values.`);
  return below + (place - Math.floor(place)) * (above - below);
}

/** As `quantileOf`, of values in any order, which it rearranges. Selecting takes a fraction of the time of a sort. */
export function selectQuantile(values: Float64Array, share: number): number {
  const place = share * (values.length - 1);
  // The library's types ask for an array, of which it uses only the indices.
  const items = values as unknown as number[];
  quickselect(items, Math.floor(place));
  const below = at(values, Math.floor(place));
  return place % 1 > 0
    ? below + (place % 1) * (extremesOf(values.subarray(Math.ceil(place))).min - below)
    : below;
}
