/** Groups in order of first appearance, as `Map.groupBy` gives them from Node 21. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Of items with the same key, the first. */
export function firstOfEach<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return Array.from(groupBy(items, keyOf).values(), ([first]) => first);
}

/**
 * Whole numbers by their group, which is below `groups`, or -1 for none. Null stands for all that `groupOf` lists.
 * Counting first means that no list has to grow.
 */
export function sortedInto(
  groups: number,
  items: ArrayLike<number> | null,
  groupOf: Int32Array,
): Int32Array[] {
  const ends = sizesOf(groups, items, groupOf);
  const starts = new Int32Array(groups + 1);
  for (let group = 0; group < groups; group++) starts[group + 1] = starts[group]! + ends[group + 1]!;
  // Those with no group go last.
  ends[0] = starts[groups]!;
  ends.set(starts.subarray(0, groups), 1);
  const all = inOrder(items, groupOf, ends);
  return Array.from({ length: groups }, (_, group) => all.subarray(starts[group], starts[group + 1]));
}

function sizesOf(groups: number, items: ArrayLike<number> | null, groupOf: Int32Array): Int32Array {
  const sizes = new Int32Array(groups + 1);
  const { length } = items ?? groupOf;
  for (let place = 0; place < length; place++) sizes[groupOf[items ? items[place]! : place]! + 1]!++;
  return sizes;
}

function inOrder(items: ArrayLike<number> | null, groupOf: Int32Array, next: Int32Array): Int32Array {
  const all = new Int32Array((items ?? groupOf).length);
  for (let place = 0; place < all.length; place++) {
    const item = items ? items[place]! : place;
    all[next[groupOf[item]! + 1]!++] = item;
  }
  return all;
}
