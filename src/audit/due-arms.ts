// The arm that the schedule gave each logged unit, where there is a schedule to hold it to.
import type { Design } from "../design/model.js";
import { takesTurns } from "../schedule/allocation.js";
import { armsOfIds, hasSchedule, schedule } from "../schedule/schedule.js";
import { type LoggedRuns, isPlaced, memberAt } from "./context.js";
import { independenceP } from "../stats/contingency.js";
import { sum } from "../stats/sum.js";
import { upTo } from "./slots.js";

/** How many units are tried, to see whether a log with ids of its own follows the schedule at all. */
const SAMPLE = 200;
const LEAST_AGREEMENT = 0.75;
const BEYOND_CHANCE = 0.02;

type Runs = Pick<LoggedRuns, "rows" | "armOf" | "units">;

/** `stamped` says that `ablint run` made every run, so its ids are the schedule's. */
export function dueArmsOf(
  design: Design,
  seed: number | null,
  runs: Runs,
  stamped: boolean,
): number[] | null {
  const { units: listed, assignment } = design;
  const { ids, known } = runs.units;
  if (assignment.level === "run" || !canExecute(design, seed)) return null;
  const dueArm = armFinder(design, seed ?? 0, runs);
  const isNumbered = listed === null && assignment.rule !== "hash";
  const numbered = isNumbered ? inNumberOrder(design, ids) : null;
  // Turns have no seed that a platform could have chosen, so the schedule's ids are enough.
  const isOurs = listed !== null || stamped || (takesTurns(design) && (numbered?.length ?? known) === known);
  const sample = numbered?.slice(0, SAMPLE) ?? upTo(Math.min(SAMPLE, known));
  if (!isOurs && !followsSchedule(design, runs, sample, dueArm)) return null;
  const arms = upTo(ids.length).fill(-1);
  for (const unit of numbered ?? upTo(known)) arms[unit] = dueArm(unit);
  return arms;
}

/** Whether the design, with this seed or none, says who gets which arm. */
export function canExecute(design: Design, seed: number | null): boolean {
  const { rule } = design.assignment;
  if (rule === "by-attribute") return design.units !== null;
  return hasSchedule(design) && (seed !== null || (rule !== "random" && rule !== "hash"));
}

/** The units whose ids are the schedule's numbers. Those are drawn a block at a time, so they are best looked up in order. */
function inNumberOrder({ inner }: Design, ids: Iterable<string>): number[] {
  const numbers = Float64Array.from(ids, Number);
  const numbered = upTo(numbers.length).filter(
    (unit) => numbers[unit]! >= 1 && numbers[unit]! <= inner.count,
  );
  return numbered.sort((first, second) => numbers[first]! - numbers[second]!);
}

function armFinder(design: Design, seed: number, { units }: Runs): (unit: number) => number {
  const { assignment, arms } = design;
  const position = (wanted?: string): number => arms.findIndex(({ name }) => name === wanted);
  if (design.units === null && assignment.rule === "hash") {
    const armOf = armsOfIds(design, seed);
    const clusters = assignment.level === "outer" ? units.clusters : null;
    return (unit) => position(armOf(clusters?.ids[clusters.ofUnit[unit]!] ?? units.ids.get(unit)!));
  }
  const all = schedule(design, seed);
  return (unit) => {
    const [first] = all.runsOf(units.ids.get(unit)!);
    return position(first?.arm);
  };
}

/** A platform may have given out the arms by the same rule with its own salt, which is no fault. */
function followsSchedule(
  design: Design,
  runs: Runs,
  sample: number[],
  dueArm: (unit: number) => number,
): boolean {
  const due = new Map(sample.map((unit) => [unit, dueArm(unit)]));
  const counts = design.arms.map(() => design.arms.map(() => 0));
  const seen = new Set<number>();
  const last = Math.max(...sample);
  for (const row of runs.rows) {
    if (runs.units.isRowEach && row > last) break;
    if (runs.units.ofRow[row]! > last) continue;
    const arm = due.get(runs.units.ofRow[row]!) ?? -1;
    const member = memberAt(runs, design.assignment.level, row);
    if (arm === -1 || !isPlaced(runs, row) || seen.has(member)) continue;
    seen.add(member);
    counts[arm]![runs.armOf[row]!]!++;
  }
  const mostlyAgrees = counts.every((logged, arm) => logged[arm]! >= LEAST_AGREEMENT * sum(logged));
  return mostlyAgrees && independenceP(counts, BEYOND_CHANCE) < BEYOND_CHANCE;
}
