// Holds the logged runs to those that are due. A run with no arm, the wrong arm or no unit still fills a place,
// so that one cause gives one finding.
import type { Design } from "../design/model.js";
import { repeatsByArm } from "../design/repeats.js";
import type { Structure } from "../planning/model.js";
import { byLook } from "../schedule/looks.js";
import { schedule } from "../schedule/schedule.js";
import { sum } from "../stats/sum.js";
import { type LookReached, type Progress, type Shortfall, isPlaced } from "./context.js";
import { canExecute } from "./due-arms.js";
import { stoppedEarly } from "./early-stop.js";
import { type Placement, runKeys, slotOf, upTo } from "./slots.js";
import { unitsInOrder } from "../schedule/dropped-arms.js";
import { areAllPlaced } from "./placed-rows.js";

const MOST_GAPS = 3;
/** About what a `Set` takes for each item. */
const SET_BYTES = 40;

type Runs = Placement & { rows: number[] };

interface Setting {
  design: Design;
  structure: Structure;
  seed: number | null;
  dueArms: number[] | null;
}

/** What the plan asks for by one look. */
interface Due {
  /** By arm: the runs of each unit that gets it. If they vary, the fewest. */
  repeats: number[];
  /** By arm, 0 if it has been dropped; and the same for one unit, which may have come before that. */
  stillRun: number[];
  repeatsOf(unit: number, arm: number): number;
  /** By logged unit: 1 if its runs are due. */
  units: Uint8Array;
  /** Units that are due and that the log never names. */
  unnamed: number;
}

export function progressOf(setting: Setting, runs: Runs, reached: LookReached): Progress {
  if (fillsPlan(setting.design, runs, reached))
    return { ...reached, missing: 0, shortfalls: [], gaps: [], doubled: [], extra: [] };
  const due = dueBy(setting, runs, reached);
  const filling = fill(setting.design, runs, due);
  const { filled, spare, nameless, doubled, extra } = filling;
  const { missing, gaps } = gapsIn(setting.design, due, filled, spare);
  const isSound = nameless + doubled.length + extra.length + due.unnamed === 0;
  const shortfalls =
    missing > 0 && isSound && !spare.some(Boolean) ? lostIn(setting, runs, reached, due, filled) : null;
  if (shortfalls) return { ...reached, missing: 0, shortfalls, gaps: [], doubled, extra };
  return {
    ...reached,
    missing: Math.max(0, missing - nameless),
    shortfalls: [],
    gaps: nameless > 0 ? [] : gaps,
    doubled,
    extra,
  };
}

/** Where a unit has one run, and the log a row for each that is due, there is nothing to count. */
function fillsPlan(design: Design, runs: Runs, { units }: LookReached): boolean {
  const hasOneRun =
    design.assignment.level !== "run" && repeatsByArm(design).every((repeats) => repeats === 1);
  return hasOneRun && runs.units.isRowEach === true && runs.rows.length === units && areAllPlaced(runs);
}

/** Null if the absent runs are an early stop, or nothing says which arm they were due under. */
function lostIn(
  { design, structure, seed, dueArms }: Setting,
  { units }: Runs,
  { look }: LookReached,
  due: Due,
  filled: Int32Array,
): Shortfall[] | null {
  const arms = design.arms.length;
  const isPaired = design.assignment.level === "run";
  const everyArm = upTo(arms);
  const armOf = (unit: number): number =>
    everyArm.find((arm) => filled[unit * arms + arm]! > 0) ?? dueArms?.[unit] ?? -1;
  const dueUnits = upTo(due.units.length).filter((unit) => due.units[unit]);
  const shortfalls: Shortfall[] = [];
  for (const unit of dueUnits)
    for (const arm of isPaired ? everyArm : [armOf(unit)]) {
      if (arm === -1) return null;
      const runs = due.repeatsOf(unit, arm) - filled[unit * arms + arm]!;
      if (runs > 0) shortfalls.push({ unit, arm, runs });
    }
  const byRepeat = structure.level === "run";
  const staged =
    look > 1 && !byRepeat && design.units !== null && canExecute(design, seed)
      ? schedule(design, seed ?? 0)
      : null;
  const order = staged
    ? dueUnits.filter((unit) => staged.lookOf(units.ids.get(unit)!, 1) === look)
    : dueUnits;
  const unstarted = due.stillRun.map((repeats) => (byRepeat ? Math.min(1, repeats) : repeats));
  return stoppedEarly(shortfalls, { order, arms, isPaired, unstarted, armOf }) ? null : shortfalls;
}

function dueBy(
  { design, structure, seed }: Setting,
  runs: Runs,
  { look, units: wanted, stages }: LookReached,
): Due {
  const { droppedAt, lookOfUnit } = stages;
  const repeats = repeatsByArm(design).map((all, arm) =>
    structure.level === "run" ? byLook(design, all)[Math.min(look, droppedAt[arm] ?? look) - 1]! : all,
  );
  const perArm = {
    repeats,
    stillRun: repeats.map((own, arm) => ((droppedAt[arm] ?? look) < look ? 0 : own)),
    repeatsOf: (unit: number, arm: number): number =>
      droppedAt[arm] !== null && lookOfUnit && lookOfUnit[unit]! > droppedAt[arm]! ? 0 : repeats[arm]!,
  };
  const { inner } = design;
  const units = new Uint8Array(runs.units.ids.length);
  if (design.units !== null && wanted === inner.count)
    return { ...perArm, units: units.fill(1, 0, wanted), unnamed: 0 };
  if (design.units !== null && canExecute(design, seed)) {
    const ids = new Set<string | undefined>();
    for (const id of unitsInOrder(design, seed ?? 0, droppedAt)) {
      if (ids.size === wanted) break;
      ids.add(id);
    }
    return {
      ...perArm,
      units: units.map((_, unit) => Number(ids.has(runs.units.ids.get(unit)))),
      unnamed: 0,
    };
  }
  let unnamed = wanted;
  const take = (row: number): void => {
    const unit = runs.units.ofRow[row]!;
    if (unnamed === 0 || unit >= runs.units.known || units[unit] !== 0) return;
    units[unit] = 1;
    unnamed--;
  };
  for (const row of runs.rows) if (isPlaced(runs, row)) take(row);
  if (unnamed > 0) for (const row of runs.rows) take(row);
  return { ...perArm, units, unnamed };
}

interface Filling extends Pick<Progress, "doubled" | "extra"> {
  /** Runs by slot, and runs without an arm by unit. */
  filled: Int32Array;
  spare: Int32Array;
  /** Runs that name no unit. */
  nameless: number;
}

function fill(design: Design, runs: Runs, due: Due): Filling {
  const { rows, armOf, units } = runs;
  const filled = new Int32Array(units.ids.length * design.arms.length);
  const filling: Filling = {
    filled,
    spare: new Int32Array(units.ids.length),
    nameless: 0,
    doubled: [],
    extra: [],
  };
  const most = Math.max(...due.repeats);
  const placed = areAllPlaced(runs) ? rows : rows.filter((row) => isPlaced(runs, row));
  const keys = most > 1 ? runKeys(design, runs, placed, most) : null;
  const wasSeen = keys && seenTest(most * filled.length, rows.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const unit = units.ofRow[row]!;
    if (unit === -1) filling.nameless++;
    if (armOf[row] === -1) {
      if (unit !== -1) filling.spare[unit]!++;
    } else if (!due.units[unit]) filling.extra.push(row);
    else {
      const slot = slotOf(design, runs, row);
      const again = wasSeen?.(keys![row]!);
      if (again || (filled[slot] === due.repeats[armOf[row]!] && !design.repeatsVary))
        filling.doubled.push(row);
      else filled[slot]!++;
    }
  }
  return filling;
}

/** Says whether it has been given a key before. There are `count` of them, below `span`. */
function seenTest(span: number, count: number): (key: number) => boolean {
  if (span > SET_BYTES * count) {
    const seen = new Set<number>();
    return (key) => seen.size === seen.add(key).size;
  }
  const marks = new Uint8Array(span);
  return (key) => marks[key] === (marks[key] = 1);
}

function gapsIn(
  design: Design,
  due: Due,
  filled: Int32Array,
  spare: Int32Array,
): Pick<Progress, "missing" | "gaps"> {
  const arms = design.arms.length;
  const isPaired = design.assignment.level === "run";
  const fewest = Math.min(...due.repeats);
  let missing = due.unnamed * (isPaired ? sum(due.stillRun) : fewest);
  const gaps: Progress["gaps"] = missing > 0 ? [{ unit: null, arm: null, runs: missing }] : [];
  due.units.forEach((isDue, unit) => {
    let [wanted, found] = [isPaired ? 0 : fewest, spare[unit]!];
    for (let arm = 0; arm < arms; arm++) {
      const made = filled[unit * arms + arm]!;
      if (isPaired) wanted += due.repeatsOf(unit, arm);
      else if (made > 0) wanted = Math.max(wanted, due.repeats[arm]!);
      found += Math.min(made, due.repeats[arm]!);
    }
    const runs = isDue * wanted - found;
    if (runs <= 0) return;
    missing += runs;
    if (gaps.length === MOST_GAPS) return;
    const short = [...design.arms.keys()].filter(
      (arm) => filled[unit * arms + arm]! < due.repeatsOf(unit, arm),
    );
    gaps.push({ unit, arm: isPaired && arms > 1 && short.length === 1 ? short[0]! : null, runs });
  });
  return { missing, gaps };
}
