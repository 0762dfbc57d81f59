import type { SortedRuns } from "../logs/measure/arm-runs.js";
import type { Labels } from "../logs/run-table.js";
import { columnTotal } from "../stats/sum.js";
import { emptyGroups, observe } from "../stats/variance-components.js";
import { extremesOf } from "../stats/extremes.js";
import { everyNth } from "../common/every-nth.js";

/** This many tell the scales apart; more would only cost time. */
const RUNS_TRIED = 5_000;
/** The log scale must be this much more likely (in nats), and leave at most this share of the noise. */
const [LEAST_GAIN, MOST_NOISE] = [3, 0.9];

/** Box and Cox's comparison: under which scale is the noise closer to one normal distribution, the same for every unit? */
export function logScaleFitsBetter({ values, arms }: SortedRuns, unit: Labels<unknown>): boolean {
  if (extremesOf(values).min <= 0) return false;
  let [gain, df] = [0, 0];
  for (const { rows, runs, replays, groups: units } of arms) {
    const repeated = runs - replays > units.size;
    // Evenly spaced units with all their runs, if there are many; otherwise evenly spaced runs.
    const byUnit = repeated && units.size > RUNS_TRIED / 10;
    const step = Math.ceil(rows.length / RUNS_TRIED);
    const groups = new Map<number, number[]>();
    const tried = byUnit
      ? rowsOfEvery(step, rows, unit.codes)
      : everyNth(step, rows.length, (index) => rows[index]!);
    for (const row of tried) {
      const value = values[row]!;
      const group = repeated ? unit.codes[row]! : 0;
      if (!Number.isNaN(value) && !groups.get(group)?.push(value)) groups.set(group, [value]);
    }
    const fit = compareScales([...groups.values()]);
    gain += fit.gain;
    df += fit.df;
  }
  return gain > LEAST_GAIN && Math.exp((-2 * gain) / df) < MOST_NOISE;
}

function rowsOfEvery(step: number, rows: Int32Array, codes: Int32Array): number[] {
  const kept: number[] = [];
  for (let index = 0; index < rows.length; index++)
    if (codes[rows[index]!]! % step === 0) kept.push(rows[index]!);
  return kept;
}

/** The log-likelihood that the log scale gains, on the departures of values from their group's mean. */
function compareScales(groups: number[][]): { gain: number; df: number } {
  const [linear, log] = [emptyGroups(groups.length), emptyGroups(groups.length)];
  let [df, jacobian] = [0, 0];
  groups.forEach((values, group) => {
    for (const value of values) {
      observe(linear, group, 1, value, 0);
      observe(log, group, 1, Math.log(value), 0);
    }
    df += values.length - 1;
    jacobian += (values.length - 1) * log.means[group]!;
  });
  const gain = (df / 2) * Math.log(columnTotal(linear.squares) / columnTotal(log.squares)) - jacobian;
  return Number.isFinite(gain) ? { gain, df } : { gain: 0, df: 0 };
}
