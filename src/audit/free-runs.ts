// A run that spent exactly nothing, where runs always spend something, was not made or not priced.
import { lowerIsBetter, valueOfLost } from "../design/missing.js";
import type { Design, Estimand } from "../design/model.js";
import { isSpent } from "../logs/attempts.js";
import { selectQuantile } from "../stats/quartiles.js";
import { extremesOf } from "../stats/extremes.js";

/** What the arms speak of if some runs are meant to be free. */
const MAKES_FREE =
  /cach|memoi[sz]|local(?![ei])|free(?!z)|self.?host|offline|skip|short.?c(?:ut|ircuit)|early.?exit/i;
/** Zero is an ordinary value if every arm has this share of them, */
const USUAL = 0.05;
/** or if this share of the other values lie under this share of their median. */
const NEAR = { share: 0.02, ofMedian: 0.05 };

/** Whether a zero could stand for no value. `missing: 0` says that such a run is free all the same. */
export function mustSpend(design: Design, estimand: Estimand): boolean {
  const { type, scale, formula, metric } = estimand;
  // A difference or a condition may well come to zero.
  const isAmount = formula
    ? formula.columns.every(isSpent) && !/[-(<>=]/.test(formula.text)
    : isSpent(metric);
  return (
    type === "number" &&
    scale !== "log" &&
    isAmount &&
    lowerIsBetter(estimand) &&
    valueOfLost(estimand) !== 0 &&
    !MAKES_FREE.test(JSON.stringify(design.arms.map(({ name, settings }) => [name, settings])))
  );
}

/** The rows whose zero is no value. `values` is NaN where a row does not count. */
export function freeRuns(
  design: Design,
  estimand: Estimand,
  values: Float64Array,
  armOf: Int32Array,
): number[] {
  if (!mustSpend(design, estimand) || !values.includes(0)) return [];
  const arms = design.arms.map(() => ({ runs: 0, free: 0 }));
  const [free, amounts]: [number[], Float64Array] = [[], new Float64Array(values.length)];
  let paid = 0;
  for (let row = 0; row < values.length; row++) {
    const [value, arm] = [values[row]!, arms[armOf[row]!]];
    if (value < 0) return [];
    if (!arm || Number.isNaN(value)) continue;
    arm.runs++;
    if (value > 0) amounts[paid++] = value;
    else {
      arm.free++;
      free.push(row);
    }
  }
  const isRare = arms.some((arm) => arm.free < USUAL * arm.runs);
  return isRare && !nearsZero(amounts.subarray(0, paid)) ? free : [];
}

/** Whether the amounts run down to zero, or go in steps of which zero is the next, as when they are rounded. */
function nearsZero(amounts: Float64Array): boolean {
  const least = extremesOf(amounts).min;
  return (
    selectQuantile(amounts, NEAR.share) < NEAR.ofMedian * selectQuantile(amounts, 0.5) ||
    (amounts.some((amount) => amount > least) &&
      amounts.every((amount) => Math.abs(amount / least - Math.round(amount / least)) < 1e-9))
  );
}
