// Which planned look a log is at, and which of its rows belong to that look.
import { at, previous } from "../common/at.js";
import { type Design, plannedDays } from "../design/model.js";
import type { Structure } from "../planning/model.js";
import { unitsInOrder } from "../schedule/dropped-arms.js";
import { schedule, sizesByLook } from "../schedule/schedule.js";
import { type LookReached, type Stages } from "./context.js";
import { dueByDays, withinDays } from "./days.js";
import { canExecute } from "./due-arms.js";
import { type Placement, unitsAmong } from "./slots.js";
import { type StageSetting, type Staged, stagesOf } from "./stages.js";
import { areAllPlaced } from "./placed-rows.js";

/** How far traffic may miss the count of a look and still be taken for it. */
export const TRAFFIC_WINDOW = 0.05;

type Runs = Placement & { rows: number[] };
interface Setting extends StageSetting {
  structure: Structure;
}

/** Whether the number of runs by a look depends on which units came, so that only their number tells the look. */
export function countsUnits({ repeatsVary, armRepeats, assignment }: Design): boolean {
  return repeatsVary || (armRepeats !== null && assignment.level !== "run");
}

interface Place {
  look: number;
  /** If some rows came after the look. */
  rows?: number[];
  /** If the log's count of units stands for the look's. */
  units?: number;
}

/** A log that is between two looks is at the later one, and short of it, unless it may be looked at at any time. */
export function lookReached(setting: Setting, logged: Runs): { reached: LookReached; rows: number[] } {
  const { design, structure, seed, stamped } = setting;
  const staged = stagesOf(setting, logged, logged.rows);
  const { stages, runsByLook, unitsByLook } = staged;
  const runs = { ...logged, rows: withinResize(design, logged, staged) };
  const byRepeat = structure.level === "run";
  const isTraffic = design.units === null && !byRepeat && !stamped && areAllPlaced(runs);
  const common = {
    stages,
    skipped: at(sizesByLook(design, seed ?? 0).runsByLook, runsByLook.length - 1) - runsByLook.at(-1)!,
  };
  const interim =
    design.analysis.continuous && structure.level === "inner" && betweenCheckpoints(setting, runs, staged);
  if (interim) return { reached: { ...common, ...interim }, rows: runs.rows };

  const days = isTraffic ? plannedDays(design) : null;
  const dated = days === null ? null : withinDays(runs.table, runs.rows, days);
  if (days !== null && dated) {
    const due = dueByDays(unitsAmong(runs, dated.rows), dated.day, days);
    const late = runs.rows.length - dated.rows.length;
    return { reached: { ...common, ...due, share: null, runsByLook, unitsByLook, late }, rows: dated.rows };
  }
  const [sizes, size] =
    isTraffic || countsUnits(design)
      ? [unitsByLook, unitsAmong(runs, runs.rows)]
      : [runsByLook, runs.rows.length];
  const {
    look,
    rows = runs.rows,
    units,
  } = isTraffic
    ? trafficAt(design, sizes, size, (count) => rowsOfFirst(count, runs, staged))
    : scheduleAt(sizes, size, runs, setting);
  const planned = byRepeat ? design.inner.count : at(unitsByLook, look - 1);
  const reached = {
    ...common,
    share: null,
    look,
    runsByLook,
    ...(countsUnits(design) && { unitsByLook }),
    units: units ?? planned,
    missed: units === undefined ? null : planned,
    late: staged.rows.length - rows.length,
  };
  return { reached, rows };
}

/** Units that ran after a resize had made them needless do not count. */
function withinResize({ analysis }: Design, log: Placement, { stages: { lookOf }, rows }: Staged): number[] {
  return analysis.resize === null || lookOf === null
    ? rows
    : rows.filter((row) => lookOf(log, row) <= analysis.looks);
}

function betweenCheckpoints(
  { design, structure, seed }: Setting,
  runs: Runs,
  { runsByLook, unitsByLook, stages }: Staged,
): Omit<LookReached, "stages" | "skipped"> | null {
  const units =
    design.units !== null && canExecute(design, seed)
      ? listedUnitsReached(design, seed ?? 0, runs, stages)
      : unitsAmong(runs, runs.rows);
  const done = unitsByLook.findIndex((count) => count >= units);
  if (units === 0 || done < 0 || unitsByLook[done] === units) return null;
  const from = previous(unitsByLook, done);
  const along = (ends: number[]): number =>
    previous(ends, done) +
    ((at(ends, done) - previous(ends, done)) * (units - from)) / (at(unitsByLook, done) - from);
  return {
    share: along(structure.lookShares),
    look: done + 1,
    runsByLook: runsByLook.toSpliced(done, 0, Math.round(along(runsByLook))),
    ...(countsUnits(design) && { unitsByLook: unitsByLook.toSpliced(done, 0, units) }),
    units,
    missed: null,
    late: 0,
  };
}

/** How far down the schedule the log goes. A unit that it passes over is due all the same. */
function listedUnitsReached(
  design: Design,
  seed: number,
  { rows, units }: Runs,
  { droppedAt }: Stages,
): number {
  const logged = new Set(rows.map((row) => units.ids.get(units.ofRow[row]!)));
  return [...unitsInOrder(design, seed, droppedAt)].findLastIndex((id) => logged.has(id)) + 1;
}

function scheduleAt(sizes: number[], size: number, { rows, units }: Runs, { design, seed }: Setting): Place {
  const exact = sizes.lastIndexOf(size) + 1;
  let look = exact || sizes.findIndex((due) => due > size) + 1 || sizes.length;
  if (exact || look === sizes.length || !canExecute(design, seed)) return { look };
  // Lost runs may leave a later look with fewer rows than an earlier one has.
  const order = schedule(design, seed ?? 0);
  for (const row of rows) look = Math.max(look, order.lookOf(units.ids.get(units.ofRow[row]!) ?? "", 1));
  return { look };
}

/** Where the ids are the schedule's, it says which units a look has, in whatever order they started. */
function rowsOfFirst(
  count: number,
  runs: Runs,
  { firstUnits, stages, unitsByLook }: Staged,
): number[] | null {
  const first = firstUnits()?.(count);
  if (!first) return null;
  const { isScheduled, lookOf } = stages;
  const look = unitsByLook.lastIndexOf(count) + 1;
  const scheduled = isScheduled && lookOf ? runs.rows.filter((row) => lookOf(runs, row) <= look) : [];
  return unitsAmong(runs, scheduled) === count
    ? scheduled
    : runs.rows.filter((row) => first.isIn[runs.units.ofRow[row]!] === 1);
}

/** `first` gives the rows of the units that came first, or null if nothing shows which did. */
export function trafficAt(
  design: Design,
  counts: number[],
  logged: number,
  first: (count: number) => number[] | null,
): Place {
  const passed = counts.findLastIndex((count) => count <= logged) + 1;
  const [last, next] = [counts[passed - 1], counts[passed]];
  // A resize must be made on the same units each time that the log is read.
  const window = design.analysis.resize === null ? TRAFFIC_WINDOW + 1e-12 : 0;
  const isNear = (planned: number): boolean => Math.abs(1 - logged / planned) <= window;
  if (last === logged) return { look: passed };
  if (next !== undefined && isNear(next)) return { look: passed + 1, units: logged };
  if (last === undefined) return { look: 1 };
  const rows = first(last);
  if (rows) return { look: passed, rows };
  return isNear(last) ? { look: passed, units: logged } : { look: Math.min(passed + 1, counts.length) };
}
