/** All that a t test needs to know of some numbers. It can take them one by one, or a group at a time. */
export class Summary {
  count = 0;
  mean = 0;
  /** The sum of squared deviations from the mean. */
  squares = 0;
  /** And of cubed ones, but for those within groups that were added whole. */
  cubes = 0;

  /** `values` collects the numbers themselves, for the tests that need them. */
  constructor(readonly values: number[] | null = null) {}

  add(value: number): this {
    this.values?.push(value);
    return this.addGroup(1, value, 0);
  }

  addGroup(count: number, mean: number, squares: number, cubes = 0): this {
    if (count === 0) return this;
    const step = mean - this.mean;
    const share = count / (this.count + count);
    const between = step * step * this.count * share;
    this.cubes +=
      cubes + step * (between * (1 - 2 * share) + 3 * ((1 - share) * squares - share * this.squares));
    this.squares += squares + between;
    this.mean += step * share;
    this.count += count;
    return this;
  }

  addAll(other: Summary): this {
    if (this.values && other.values) for (const value of other.values) this.values.push(value);
    return this.addGroup(other.count, other.mean, other.squares, other.cubes);
  }

  copy(): Summary {
    return new Summary(this.values && []).addAll(this);
  }
}

/** Of the values at these places, less those that are NaN. */
export function summaryAt(values: Float64Array, places: Int32Array): Summary {
  const summary = new Summary();
  for (let index = 0; index < places.length; index++) {
    const value = values[places[index]!]!;
    if (!Number.isNaN(value)) summary.add(value);
  }
  return summary;
}

/** `a - b`, but zero where they differ only by rounding, as the means of the same numbers in another order do. */
export function difference(a: number, b: number): number {
  return Math.abs(a - b) <= 1e-13 * Math.abs(a) ? 0 : a - b;
}
