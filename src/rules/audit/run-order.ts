import { type PlacedRuns, isPlaced, memberAt } from "../../audit/context.js";
import { memberCount } from "../../audit/unit-labels.js";
import { at } from "../../common/at.js";
import { code, counted, listed, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { decides } from "../../design/model.js";
import { judgedAgainst } from "../../design/preference.js";
import { isSpent } from "../../logs/attempts.js";
import { type RunTimes, ifMisdated, runTimes } from "../../logs/run-times.js";
import type { Fault } from "../rule.js";
import type { AuditRule } from "./audit-rule.js";
import { lateFailures } from "./late-failures.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { sortedInto } from "../../common/group-by.js";
import { streaks } from "./streaks.js";
import { everyNth } from "../../common/every-nth.js";

const [MINUTE, HOUR, DAY] = [6e4, 36e5, 864e5];

/** Of all pairs of one arm's run and the other's, the share in which the same arm comes first. Interleaving gives half. */
const SEQUENTIAL = 0.9;

/** Standard errors from a half. A paired schedule alternates, so fewer runs show that it was not followed. */
const BEYOND_CHANCE = { paired: 2.6, unpaired: 3.3 };
const MOST_SORTED = 10_000;

export const runOrder: AuditRule = {
  name: "run-order",
  family: "audit",
  severity: "error",
  milder: "warning",
  summary:
    "The log ran interleaved arms one after the other, has all of an arm's failures among its last runs, or has a streak in one arm.",
  why: "Whatever changed between two sweeps passes for the arm's effect. That is an error for time, tokens or money, or with over a day between the arms, and otherwise a caveat. Arms ran in turn if the same one is the earlier in 90% of all pairs of runs. A streak that helps the claim, far beyond chance, is an error unless its units could be of one kind.",
  bad: "task,arm,started_at\nt1,long,09:00\nt2,long,09:01\nt1,short,11:00\nt2,short,11:01",
  good: "task,arm,started_at\nt1,long,09:00\nt1,short,09:01\nt2,short,09:02\nt2,long,09:03",
  *check(context) {
    // A dropped arm stops early by design.
    const { droppedAt } = context.progress.stages;
    const isDropped = droppedAt.some((look) => look !== null);
    const rows = isDropped
      ? context.rows.filter((row) => droppedAt[context.armOf[row]!] === null)
      : context.rows;
    yield* armsInSequence({ ...context, rows });
    const late = [...lateFailures({ ...context, rows })];
    yield* late.length > 0 ? late : streaks(context);
  },
};

interface Sweep {
  arm: string;
  /** Some of its dated runs, in order of time. */
  rows: number[];
}

interface Sequence {
  first: string;
  second: string;
  share: number;
  /** From one arm's median run to the other's, in milliseconds. */
  gap: number;
}

export function* armsInSequence(runs: PlacedRuns): Iterable<Fault> {
  const { design, table } = runs;
  const { order, rule } = design.assignment;
  if (order === "by-arm" || rule === "historical" || judgedAgainst(design) !== null) return;
  const times = runTimes(table);
  if (times === null) return;
  const sweeps = sweepsOf(runs, times);
  const least = BEYOND_CHANCE[design.assignment.level === "run" ? "paired" : "unpaired"];
  const [worst] = comparedPairs(design)
    .flatMap(({ arm, reference }) => sequenceOf(sweeps.get(arm)!, sweeps.get(reference)!, times, least) ?? [])
    .sort((one, other) => other.gap - one.gap);
  if (!worst) return;
  const { first, second, share, gap } = worst;
  const spent = design.estimands
    .filter((estimand) => decides(estimand) && estimand.type === "number")
    .filter(({ metric, formula }) => [metric, ...(formula?.columns ?? [])].some(isSpent))
    .map(({ metric }) => code(metric));
  yield {
    at: ["assignment"],
    severity: spent.length > 0 || gap > DAY ? "error" : "warning",
    message: `${code(second)} ran after ${code(first)}, typically ${durationText(gap)} later, and not interleaved with it`,
    details: [
      `a run of ${code(first)} precedes one of ${code(second)} ${percent(share)} of the time, where the plan has about 50%`,
      spent.length > 0
        ? `${listed(spent)} can move with a service's load and caches, whatever the arm`
        : "whatever changed in between passes for the arm's effect",
    ],
    help: `run the arms in the order that \`ablint assign\` gives, as \`ablint run\` does${ifMisdated(table.guessedTime)}`,
    evidence: { first, second, share, seconds: gap / 1000 },
  };
}

/** Where a unit has one arm, its first run stands for it. */
function sweepsOf(runs: PlacedRuns, { earliest }: RunTimes): Map<string, Sweep> {
  const { design } = runs;
  const byArm =
    design.assignment.level === "run" || runs.units.isRowEach
      ? placedByArm(runs)
      : firstDated(runs, earliest);
  return new Map(
    design.arms.map(({ name }, arm) => {
      const own = at(byArm, arm);
      const all = earliest.includes(NaN) ? own.filter((row) => !Number.isNaN(earliest[row])) : own;
      const step = Math.ceil(all.length / MOST_SORTED);
      const some = everyNth(step, all.length, (index) => all[index]!);
      return [name, { arm: name, rows: some.sort((one, other) => earliest[one]! - earliest[other]!) }];
    }),
  );
}

function firstDated(runs: PlacedRuns, times: Float64Array): Int32Array[] {
  const { design, rows, armOf } = runs;
  const { level } = design.assignment;
  const seen = new Uint8Array(memberCount(runs, level));
  const firsts = rows.filter((row) => {
    const member = memberAt(runs, level, row);
    if (!isPlaced(runs, row) || Number.isNaN(times[row]) || seen[member]) return false;
    return (seen[member] = 1);
  });
  return sortedInto(design.arms.length, firsts, armOf);
}

function sequenceOf(
  one: Sweep,
  other: Sweep,
  { earliest, latest }: RunTimes,
  least: number,
): Sequence | null {
  const [n, m] = [one.rows.length, other.rows.length];
  if (n * m === 0) return null;
  const timesOf = ({ rows }: Sweep): number[] => rows.map((row) => earliest[row]!);
  const before = shareBefore(timesOf(one), timesOf(other));
  const share = Math.max(before, 1 - before);
  if (share < SEQUENTIAL || share - 0.5 < least * Math.sqrt((n + m + 1) / (12 * n * m))) return null;
  const [first, second] = before > 0.5 ? [one, other] : [other, one];
  const middle = ({ rows }: Sweep): number => at(rows, rows.length >> 1);
  // A date such as 01/02 has two readings.
  const gaps = [earliest, latest].map((ends) => ends[middle(second)]! - ends[middle(first)]!);
  const gap = Math.min(...gaps) > 0 ? Math.min(...gaps) : at(gaps, 0);
  // Some tools date only the whole sweep, and two that start together run side by side.
  const isOneMoment = (sweep: Sweep): boolean => new Set(timesOf(sweep)).size === 1;
  return gap < MINUTE && isOneMoment(one) && isOneMoment(other)
    ? null
    : { first: first.arm, second: second.arm, share, gap };
}

/** Mann and Whitney's statistic, as a share, for two rising lists. A tie counts half. */
function shareBefore(these: number[], those: number[]): number {
  let [below, upTo, total] = [0, 0, 0];
  for (const time of those) {
    while (below < these.length && these[below]! < time) below++;
    while (upTo < these.length && these[upTo]! <= time) upTo++;
    total += (below + upTo) / 2;
  }
  return total / (these.length * those.length);
}

function durationText(milliseconds: number): string {
  const units = [
    [DAY, "day"],
    [HOUR, "hour"],
    [MINUTE, "minute"],
  ] as const;
  const [size, name] = units.find(([length]) => milliseconds >= 2 * length) ?? [1000, "second"];
  return counted(Math.round(milliseconds / size), name);
}
