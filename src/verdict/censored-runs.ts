// What a log's rows say of how much its lost runs had spent.
import type { AuditContext } from "../audit/context.js";
import { at } from "../common/at.js";
import { lazy } from "../common/lazy.js";
import type { Design } from "../design/model.js";
import { flatten } from "../common/json.js";
import {
  cutOffTimeReader,
  isTime,
  mayBeCensored,
  isTimeLimit,
  perSecond,
  secondsIn,
} from "../logs/cut-offs.js";
import { causeColumns, cutOffReader } from "../logs/run-flags.js";
import { type CensoredArm, type Finished, censoringOf } from "./censoring.js";
import type { Challenge } from "./challenge.js";

/** Enough finished runs to tell how long one takes. */
const MOST_TIMED = 1000;

/** The seconds that the design allows a run of this arm; 0 if it does not say. */
export function plannedLimit({ arms, environment }: Design, arm: number): number {
  const settings = [...flatten(at(arms, arm).settings, "", flatten(environment.fixed))];
  return Math.max(0, ...settings.map(([name, value]) => (isTimeLimit(name) ? secondsIn(name, value) : 0)));
}

/** From the usual worst case of a lost row to its own, on the analysis scale. Null if that changes none. */
export function censoredRuns(
  runs: AuditContext,
  challenge: Challenge,
): ((row: number, usual: number) => number) | null {
  const { design, table, armOf, withheld } = runs;
  const { estimand, lost, contrast, side, due } = challenge;
  if (!mayBeCensored(estimand)) return null;
  const [toOwn, toScale] = estimand.scale === "log" ? [Math.exp, Math.log] : [Number, Number];
  const finished = lazy((): Finished => {
    const { mean, dearest } = finishedRuns(runs, challenge);
    return { mean: toOwn(mean), dearest: toOwn(dearest) };
  });
  // A run that `where` removed still has its cell.
  const logged = (row: number): number =>
    withheld.get(row) === "filtered" && !estimand.formula
      ? Number(table.value(estimand.metric, row)) || 0
      : 0;
  const isFlagged = cutOffReader(table);
  const isCutOff = (row: number): boolean =>
    isFlagged(row) || (logged(row) > 0 && logged(row) > finished().dearest);
  const kindOf = (row: number): "cutOff" | "other" => (isCutOff(row) ? "cutOff" : "other");

  const arms = contrast.weights.map((weight, term): CensoredArm => ({
    runs: at(due, term),
    isHurt: side * weight < 0,
    cutOff: 0,
    other: 0,
  }));
  const armAt = (row: number): CensoredArm => at(arms, contrast.arms.indexOf(armOf[row]!));
  for (const row of lost) if (withheld.get(row) !== "cached") armAt(row)[kindOf(row)]++;
  const censoring = censoringOf(arms, finished);
  if (censoring === null) return null;

  const secondsOf = cutOffTimeReader(table, causeColumns(table));
  const limits = design.arms.map((_, arm) => plannedLimit(design, arm));
  const pace = lazy(() => spentPerSecond(runs, challenge, finished()));
  return (row, usual) => {
    if (withheld.get(row) === "cached") return usual;
    const kind = kindOf(row);
    const seconds = isFlagged(row) ? secondsOf(row) || at(limits, armOf[row]!) : 0;
    const least = Math.max(logged(row), seconds && seconds * pace());
    const value = censoring(armAt(row), { kind, least, usual: toOwn(usual) });
    return value === toOwn(usual) ? usual : toScale(value);
  };
}

function finishedRuns({ armOf }: AuditContext, { values, contrast }: Challenge): Finished {
  let [count, total, dearest] = [0, 0, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    if (Number.isNaN(value) || !contrast.arms.includes(armOf[row]!)) continue;
    count++;
    total += value;
    if (value > dearest) dearest = value;
  }
  return { mean: total / count, dearest };
}

/** Money and tokens are taken to go at the pace of the runs that finished; 0 if nothing timed those. */
function spentPerSecond(
  { table }: AuditContext,
  { estimand, values }: Challenge,
  { mean }: Finished,
): number {
  if (isTime(estimand.metric)) return perSecond(estimand.metric);
  const step = Math.ceil(values.length / MOST_TIMED);
  // Of several clocks, the longest is the whole run's.
  const times = table.columns.filter(isTime).map((column) => {
    let [count, total] = [0, 0];
    for (let row = 0; row < values.length; row += step) {
      const seconds = Number.isNaN(values[row]) ? 0 : secondsIn(column, table.value(column, row));
      count += Number(seconds > 0);
      total += seconds;
    }
    return total && total / count;
  });
  const seconds = Math.max(0, ...times);
  return seconds && mean / seconds;
}
