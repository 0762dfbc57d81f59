/** A column that is 1 where a text has one value. The indicators of a text share its codes, in which 0 is a gap. */
export interface Indicator {
  codes: Int32Array;
  code: number;
  inGap: number;
}

export type Regressor = ArrayLike<number> | Indicator;

export function isIndicator(column: Regressor): column is Indicator {
  return "codes" in column;
}

export function writtenOut(column: Regressor): ArrayLike<number> {
  if (!isIndicator(column)) return column;
  const { codes, code, inGap } = column;
  const values = new Float64Array(codes.length);
  for (let key = 0; key < codes.length; key++)
    values[key] = codes[key] === 0 ? inGap : Number(codes[key] === code);
  return values;
}
