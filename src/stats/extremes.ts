export interface Extremes {
  min: number;
  max: number;
}

/** Passes over NaN. With no value, `min` is Infinity and `max` is -Infinity. */
export function extremesOf(values: Float64Array): Extremes {
  const ends = { min: Infinity, max: -Infinity };
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    if (value < ends.min) ends.min = value;
    if (value > ends.max) ends.max = value;
  }
  return ends;
}
