// The longest stretch of time in which every item is alike.

export interface Stretch {
  /** The moments of its first and last items. */
  from: number;
  to: number;
  length: number;
  /** The places at which one could have begun. */
  starts: number;
  /** The share of the items outside it that are not alike. */
  rateElsewhere: number;
}

/**
 * An item whose moment is NaN is passed over. A moment that an unlike item shares is in no stretch, so the order of
 * the items has no say. Null if all are alike, or no moment has only like ones.
 */
export function longestStretch(
  items: Int32Array,
  momentOf: (item: number) => number,
  isAlike: (item: number) => boolean,
): Stretch | null {
  const moments = new Float64Array(items.length);
  let [alike, firstUnlike] = [0, items.length];
  for (let place = 0; place < items.length; place++) {
    const moment = momentOf(items[place]!);
    if (!Number.isNaN(moment)) moments[isAlike(items[place]!) ? alike++ : --firstUnlike] = moment;
  }
  if (alike === 0 || firstUnlike === items.length) return null;
  const [like, unlike] = [moments.subarray(0, alike).sort(), moments.subarray(firstUnlike).sort()];
  let [length, end, current, passed] = [0, 0, 0, 0];
  for (let place = 0; place < alike; place++) {
    for (; passed < unlike.length && unlike[passed]! <= like[place]!; passed++) current = 0;
    if (unlike[passed - 1] !== like[place] && ++current > length) [length, end] = [current, place];
  }
  if (length === 0) return null;
  return {
    from: like[end - length + 1]!,
    to: like[end]!,
    length,
    starts: unlike.length + 1,
    rateElsewhere: unlike.length / (unlike.length + alike - length),
  };
}
