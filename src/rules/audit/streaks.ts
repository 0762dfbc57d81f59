// The part of `run-order` about a stretch in which one arm logs nothing but the value that helps the claim.
import { type AuditContext, memberAt } from "../../audit/context.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { at } from "../../common/at.js";
import { pText } from "../../common/p-value.js";
import { code, counted, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { lowerIsBetter } from "../../design/missing.js";
import { positionOf } from "../../inference/contrast.js";
import { ifMisdated, runTimes } from "../../logs/run-times.js";
import { independenceP } from "../../stats/contingency.js";
import { type Stretch, longestStretch } from "../../stats/stretch.js";
import type { Fault } from "../rule.js";
import { rowEvidence, seeRows } from "./rows.js";

/** For so long a stretch anywhere in the arm, and for the other arm's doing so differently in it. */
const LEVEL = { anywhere: 0.0002, beside: 0.01 };
/** A large log is read whole only if so many of each arm's runs show a stretch at this level. */
const SAMPLE = { runs: 20_000, level: 0.05 };

interface Suspect {
  metric: string;
  values: Float64Array;
  /** The value that helps the claim under `arm`. */
  value: number;
  arm: number;
  other: number;
}

/** One arm's runs in a stretch or outside it, and those of them that have another value than the suspect one. */
interface Tally {
  rows: number[];
  unlike: number;
}

interface Streak {
  own: { inside: Tally; outside: Tally };
  others: { inside: Tally; outside: Tally };
  p: number;
}

export function* streaks(runs: AuditContext): Iterable<Fault> {
  const byArm = placedByArm(runs);
  for (const suspect of suspects(runs)) {
    const [own, others] = [at(byArm, suspect.arm), at(byArm, suspect.other)];
    const isLarge = own.length > SAMPLE.runs;
    if (isLarge && !streakIn(runs, suspect, sampled(own), () => sampled(others), SAMPLE.level)) continue;
    const streak = streakIn(runs, suspect, own, () => others, LEVEL.anywhere);
    if (streak && differsBeside(streak)) return yield faultOf(runs, suspect, streak);
  }
}

/** Of a number, only zeros are what a broken logger writes. */
function* suspects({ design, metrics }: AuditContext): Iterable<Suspect> {
  for (const [index, estimand] of design.estimands.entries()) {
    const values = metrics[index]?.values;
    if (!values || estimand.type === "preference" || estimand.scale === "log" || !values.includes(0))
      continue;
    for (const pair of comparedPairs(design)) {
      const [arm, reference] = [positionOf(design, pair.arm), positionOf(design, pair.reference)];
      const [low, high] = lowerIsBetter(estimand) ? [arm, reference] : [reference, arm];
      yield { metric: estimand.metric, values, value: 0, arm: low, other: high };
      if (estimand.type === "binary")
        yield { metric: estimand.metric, values, value: 1, arm: high, other: low };
    }
  }
}

function sampled(rows: Int32Array): Int32Array {
  const step = Math.ceil(rows.length / SAMPLE.runs);
  return new Int32Array(Math.floor(rows.length / step)).map((_, place) => rows[place * step]!);
}

function streakIn(
  runs: AuditContext,
  { values, value }: Suspect,
  rows: Int32Array,
  otherRows: () => Int32Array,
  level: number,
): Streak | null {
  const times = runTimes(runs.table)?.earliest;
  const momentOf = (row: number): number => (Number.isNaN(values[row]) ? NaN : times ? times[row]! : row);
  const stretch = longestStretch(rows, momentOf, (row) => values[row] === value);
  // The arm's rate elsewhere is the most that is expected of it, and most stretches fall short even at that.
  if (stretch === null || chanceOf(stretch, stretch.length, stretch.rateElsewhere) >= level) return null;

  const divided = (some: Int32Array): Streak["own"] => {
    const [inside, outside]: [Tally, Tally] = [
      { rows: [], unlike: 0 },
      { rows: [], unlike: 0 },
    ];
    for (const row of some) {
      const moment = momentOf(row);
      if (Number.isNaN(moment)) continue;
      const part = moment >= stretch.from && moment <= stretch.to ? inside : outside;
      part.rows.push(row);
      part.unlike += Number(values[row] !== value);
    }
    return { inside, outside };
  };
  const [own, others] = [divided(rows), divided(otherRows())];
  // A slow night or a hard batch shows in the other arm too.
  const rate = stretch.rateElsewhere * Math.min(1, rateOf(others.inside) / rateOf(others.outside));
  // Runs of one unit or cluster may well go alike.
  const independent = new Set(own.inside.rows.map((row) => memberAt(runs, runs.structure.level, row))).size;
  const p = chanceOf(stretch, independent, rate);
  return p < level ? { own, others, p } : null;
}

/** A stretch could start after any run of another value. A log that is sorted by outcome has no like value elsewhere. */
function chanceOf({ starts, rateElsewhere }: Stretch, length: number, rate: number): number {
  return rateElsewhere === 1 ? 1 : starts * (1 - rate) ** length;
}

function rateOf({ rows, unlike }: Tally): number {
  return unlike / rows.length;
}

function differP(one: Tally, other: Tally, level: number): number {
  return independenceP(
    [one, other].map(({ rows, unlike }) => [unlike, rows.length - unlike]),
    level,
  );
}

function differsBeside({ own, others }: Streak): boolean {
  return differP(own.inside, others.inside, LEVEL.beside) < LEVEL.beside;
}

/** Whether the stretch could be one kind of unit, on which the arms really differ. */
function mayBeOneKind(runs: AuditContext, { values, value }: Suspect, { own, others }: Streak): boolean {
  const { design, table, units, stamped } = runs;
  const inside = new Set(own.inside.rows.map((row) => units.ofRow[row]!));
  const again = own.outside.rows.filter((row) => inside.has(units.ofRow[row]!));
  if (again.length >= inside.size)
    return again.filter((row) => values[row] !== value).length < (rateOf(own.outside) * again.length) / 2;
  if (!table.has("started_at")) return true;
  // The schedule's order is random, and so as good as is that of live traffic.
  if (stamped || (design.units === null && design.assignment.rule === "hash")) return false;
  const isHarder =
    rateOf(others.inside) < rateOf(others.outside) && differP(others.inside, others.outside, 0.05) < 0.05;
  return isHarder || !areScattered(runs, inside, own);
}

/** Whether the units lie apart in the design's list or by their ids. Hashes do not show what belongs together. */
function areScattered({ design, units }: AuditContext, inside: Set<number>, own: Streak["own"]): boolean {
  const all = [...new Set([...own.inside.rows, ...own.outside.rows].map((row) => units.ofRow[row]!))];
  const idOf = (unit: number): string => units.ids.get(unit)!;
  if (design.units === null && all.every((unit) => /[\da-f]{8}/i.test(idOf(unit)))) return false;
  const { compare } = new Intl.Collator("en", { numeric: true });
  all.sort((one, other) => (design.units ? one - other : compare(idOf(one), idOf(other))));
  const neighbours = all.filter((unit, place) => inside.has(unit) && inside.has(all[place + 1] ?? -1)).length;
  return neighbours / inside.size < (1 + inside.size / all.length) / 2;
}

function faultOf(runs: AuditContext, suspect: Suspect, streak: Streak): Fault {
  const { design, table } = runs;
  const { metric, value, arm, other } = suspect;
  const { own, others, p } = streak;
  const { name } = at(design.arms, arm);
  const share = (tally: Tally): string => percent(1 - rateOf(tally));
  const isDoubtful = mayBeOneKind(runs, suspect, streak);
  return {
    at: ["arms", name],
    severity: isDoubtful ? "warning" : "error",
    message: `${code(metric)} is ${value} in ${counted(own.inside.rows.length, "run")} in a row under ${code(name)}, against ${share(own.outside)} of its other runs`,
    details: [
      `in that stretch, it is ${value} in ${share(others.inside)} of the runs of ${code(at(design.arms, other).name)}, so chance does not explain it (${pText(p)})`,
      isDoubtful
        ? "either that arm or its logging was down, or these units are of one kind"
        : "that is how a log looks when one arm, or its logging, is down for a while",
      seeRows(table, own.inside.rows),
    ],
    help: `if it was down, make those runs again, or run the experiment afresh${ifMisdated(table.guessedTime)}`,
    evidence: { ...rowEvidence(table, own.inside.rows), metric, arm: name, p },
  };
}
