// What a verdict is put through, to see whether it survives its lost runs.
import type { Estimand } from "../design/model.js";
import type { Contrast } from "../inference/contrast.js";
import type { Unlogged } from "./unlogged.js";

/** `side` is the sign of the difference that the verdict rests on. `lost` are rows of the compared arms. */
export interface Challenge {
  estimand: Estimand;
  values: Float64Array;
  lost: number[];
  contrast: Contrast;
  side: number;
  /** The runs of each of the contrast's arms. */
  due: number[];
  unlogged: Unlogged | null;
  /** Rows that no comparison could take. */
  leftOut: number[];
}

export interface WorstCase<Values> {
  values: Values;
  /** The most that a censored run counts as, in the metric's own units; null if none is taken for one. */
  censoredAt: number | null;
}
