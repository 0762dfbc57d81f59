import { columnTotal, sum } from "./sum.js";
import { Summary } from "./summary.js";
import { type GroupColumns, observe } from "./variance-components.js";
import { knownAt } from "./known.js";

/** The counts of every set of single values. */
let ones = new Float64Array(0);

/** Values grouped by a numeric key, as columns. Groups are in the order in which they were opened. */
export class Grouped implements GroupColumns {
  size = 0;
  readonly keys: Int32Array;
  readonly counts: Float64Array;
  readonly means: Float64Array;
  readonly squares: Float64Array;
  /** Each group's own values, for the methods that need more than their moments. */
  readonly values: number[][] | null;
  /** Beside each of `values`, what it adds to the total that divides theirs. */
  divisors: number[][] | null = null;
  /** A variance of the groups' mean that their values do not show. */
  stepVariance = 0;

  constructor(capacity: number, keepsValues = false) {
    // One allocation costs a simulation a quarter of what four do.
    const buffer = new ArrayBuffer(28 * capacity);
    this.counts = new Float64Array(buffer, 0, capacity);
    this.means = new Float64Array(buffer, 8 * capacity, capacity);
    this.squares = new Float64Array(buffer, 16 * capacity, capacity);
    this.keys = new Int32Array(buffer, 24 * capacity, capacity);
    this.values = keepsValues ? [] : null;
  }

  /** One value a key. It keeps the arrays that it is given, and is full. */
  static ofSingles(keys: Int32Array, means: Float64Array): Grouped {
    const size = means.length;
    if (ones.length < size) ones = new Float64Array(size + (size >> 3)).fill(1);
    const [counts, squares] = [ones.subarray(0, size), new Float64Array(size)];
    return Object.assign(new Grouped(0), { size, keys, counts, means, squares });
  }

  /** Starts an empty group, and gives its place. */
  open(key: number): number {
    if (this.size === this.keys.length) throw new RangeError(`No room for more than ${this.size} groups.`);
    const group = this.size++;
    this.keys[group] = key;
    this.counts[group] = this.means[group] = this.squares[group] = 0;
    if (this.values) this.values[group] = [];
    return group;
  }

  add(group: number, value: number): void {
    this.values?.[group]!.push(value);
    observe(this, group, 1, value, 0);
  }

  /** Adds a group's values to `summary`. */
  addTo(summary: Summary, group: number): Summary {
    if (summary.values) for (const value of this.values![group]!) summary.values.push(value);
    return summary.addGroup(this.counts[group]!, this.means[group]!, this.squares[group]!);
  }

  summaryOf(group: number): Summary {
    const summary = new Summary(this.values && this.values[group]!.slice());
    return summary.addGroup(this.counts[group]!, this.means[group]!, this.squares[group]!);
  }

  /** The groups at these places. */
  pick(groups: ArrayLike<number>): Grouped {
    const picked = new Grouped(groups.length, this.values !== null);
    for (let place = 0; place < groups.length; place++) {
      const group = groups[place]!;
      picked.open(this.keys[group]!);
      observe(picked, place, this.counts[group]!, this.means[group]!, this.squares[group]!);
      if (picked.values) picked.values[place] = this.values![group]!;
    }
    picked.divisors = this.divisors && Array.from(groups, (group) => this.divisors![group]!);
    return picked;
  }

  /** The same groups with each value changed. Needs kept values. */
  map(change: (value: number, group: number, place: number) => number): Grouped {
    const changed = new Grouped(this.size, true);
    for (let group = 0; group < this.size; group++) {
      const own = this.values![group]!;
      changed.open(this.keys[group]!);
      for (let place = 0; place < own.length; place++) changed.add(group, change(own[place]!, group, place));
    }
    changed.divisors = this.divisors;
    return changed;
  }

  /** Without the spare capacity. */
  columns(): GroupColumns {
    const used = (column: Float64Array): Float64Array => column.subarray(0, this.size);
    return { counts: used(this.counts), means: used(this.means), squares: used(this.squares) };
  }
}

/** By key, a place counted from 1. It is all zeros between calls, so that work follows the data and not the keys. */
let places = new Int32Array(0);

function placesFor(keyCount: number): Int32Array {
  return places.length < keyCount ? (places = new Int32Array(keyCount)) : places;
}

function release({ keys, size }: Grouped): void {
  for (let group = 0; group < size; group++) places[keys[group]!] = 0;
}

export interface Keyed {
  /** Keys are below this. */
  keyCount: number;
  /** By row. A row whose value is NaN is passed over. */
  keys: ArrayLike<number>;
  values: ArrayLike<number>;
  /** Whether it is known that each row is its own key. */
  isRowEach?: boolean;
  /** Kept beside the values. A missing one adds nothing. */
  divisors?: ArrayLike<number> | null;
}

export function groupRows(
  rows: ArrayLike<number>,
  { keyCount, keys, values, divisors, isRowEach }: Keyed,
  keepsValues = false,
): Grouped {
  if (isRowEach && !keepsValues && rows instanceof Int32Array && values instanceof Float64Array)
    return oneEach(rows, values);
  const grouped = new Grouped(Math.min(rows.length, keyCount), keepsValues);
  const placeOf = placesFor(keyCount);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const value = values[row]!;
    if (!Number.isNaN(value)) grouped.add((placeOf[keys[row]!] ||= 1 + grouped.open(keys[row]!)) - 1, value);
  }
  if (divisors && keepsValues) {
    grouped.divisors = Array.from({ length: grouped.size }, () => []);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index]!;
      if (!Number.isNaN(values[row])) grouped.divisors[placeOf[keys[row]!]! - 1]!.push(divisors[row] || 0);
    }
  }
  release(grouped);
  return grouped;
}

function oneEach(rows: Int32Array, values: Float64Array): Grouped {
  const means = knownAt(values, rows);
  return Grouped.ofSingles(
    means.length === rows.length ? rows : rowsWithValue(rows, values, means.length),
    means,
  );
}

function rowsWithValue(rows: Int32Array, values: Float64Array, count: number): Int32Array {
  const kept = new Int32Array(count);
  for (let index = 0, size = 0; size < count; index++)
    if (!Number.isNaN(values[rows[index]!])) kept[size++] = rows[index]!;
  return kept;
}

/** Of all groups of all sets, which must have kept them. */
export function allValues(sets: Grouped[]): Float64Array {
  const all = new Float64Array(sum(sets.map((set) => columnTotal(set.columns().counts))));
  let filled = 0;
  for (const { values, size } of sets)
    for (let group = 0; group < size; group++) for (const value of values![group]!) all[filled++] = value;
  return all;
}

/** The groups' means, grouped in their turn by the cluster of each key. */
export function groupMeans(
  { keys, means, size }: Grouped,
  clusters: { of: ArrayLike<number>; count: number },
): Grouped {
  const parents = new Grouped(Math.min(size, clusters.count));
  const placeOf = placesFor(clusters.count);
  for (let group = 0; group < size; group++) {
    const parent = clusters.of[keys[group]!]!;
    parents.add((placeOf[parent] ||= 1 + parents.open(parent)) - 1, means[group]!);
  }
  release(parents);
  return parents;
}

/** Each set, cut down to the keys that all of them have, in one order. */
export function aligned(sets: Grouped[], keyCount: number): Grouped[] {
  const [first] = sets;
  if (!first || sets.every((set) => hasSameKeys(set, first))) return sets;
  const placeOf = placesFor(keyCount);
  const found = sets.map((set) => {
    for (let group = 0; group < set.size; group++) placeOf[set.keys[group]!] = group + 1;
    const groups = new Int32Array(first.size);
    for (let group = 0; group < first.size; group++) groups[group] = placeOf[first.keys[group]!]! - 1;
    release(set);
    return groups;
  });
  let shared = 0;
  for (let place = 0; place < first.size; place++) {
    let set = 0;
    while (set < found.length && found[set]![place]! >= 0) set++;
    if (set < found.length) continue;
    for (const groups of found) groups[shared] = groups[place]!;
    shared++;
  }
  return sets.map((set, index) => set.pick(found[index]!.subarray(0, shared)));
}

function hasSameKeys(first: Grouped, second: Grouped): boolean {
  if (first === second || first.size !== second.size) return first === second;
  for (let group = 0; group < first.size; group++) if (first.keys[group] !== second.keys[group]) return false;
  return true;
}
