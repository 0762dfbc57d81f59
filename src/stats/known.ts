/** The values in some lists of rows, less those that are NaN. A typed array's `filter` would box each one. */
export function knownAt(values: Float64Array, ...lists: Int32Array[]): Float64Array {
  const kept = new Float64Array(lists.reduce((total, { length }) => total + length, 0));
  return kept.subarray(
    0,
    lists.reduce((size, rows) => copyKnown(values, rows, kept, size), 0),
  );
}

function copyKnown(values: Float64Array, rows: Int32Array, into: Float64Array, from: number): number {
  let size = from;
  for (let index = 0; index < rows.length; index++)
    if (!Number.isNaN((into[size] = values[rows[index]!]!))) size++;
  return size;
}
