// Which look each run came before, and which arms ran no further than an earlier look. The schedule says so if the ids
// are its own, and otherwise the runs' times do. The order of the rows cannot, as a log may have been sorted.
import { at } from "../common/at.js";
import { lazy } from "../common/lazy.js";
import { independentLevel } from "../design/levels.js";
import type { Design } from "../design/model.js";
import { type DroppedAt, type Sizes, runsByStage, sizesWithout } from "../schedule/dropped-arms.js";
import { hasSchedule, schedule } from "../schedule/schedule.js";
import { type FirstUnits, firstUnitsOf } from "./arrivals.js";
import { type Stages, isPlaced } from "./context.js";
import { type Placement, unitsAmong } from "./slots.js";

/** If more than this share of a look's units could as well have been others, times do not show what it saw. */
const MOST_TIED = 0.05;

export interface StageSetting {
  design: Design;
  seed: number | null;
  /** Whether `ablint run` made every run, and so can make the rest. */
  stamped: boolean;
  /** Whether an arm whose runs end at a look may have been dropped there. */
  mayDrop: (arm: number, look: number) => boolean;
}

export interface Staged extends Sizes {
  stages: Stages;
  /** Without the runs that an arm made after it was dropped. */
  rows: number[];
  firstUnits: () => FirstUnits | null;
}

export function stagesOf(setting: StageSetting, log: Placement, logged: number[]): Staged {
  const { design } = setting;
  const seed = setting.seed ?? 0;
  const droppedAt: DroppedAt = design.arms.map(() => null);
  const isStaged = design.analysis.looks > 1 || design.analysis.resize !== null;
  const scheduled = isStaged ? bySchedule(setting, log) : null;
  for (let rows = logged; ;) {
    const kept = rows;
    const sizes = sizesWithout(design, seed, scheduled !== null, droppedAt);
    const firstUnits = lazy(() => firstUnitsOf(log, kept, seed));
    const order = scheduled ?? (isStaged ? byTime(design, log, rows, sizes, firstUnits()) : null);
    const stages = {
      lookOf: null,
      isCertain: false,
      ...order,
      isScheduled: scheduled !== null,
      droppedAt,
      afterDrop: logged.length - rows.length,
    };
    const staged = { ...sizes, stages, rows, firstUnits };
    const drop = design.analysis.futility === "none" ? null : nextDrop(setting, log, staged);
    if (drop === null) return staged;
    droppedAt[drop.arm] = drop.look;
    rows = rows.filter((row) => log.armOf[row] !== drop.arm || order!.lookOf(log, row) <= drop.look);
  }
}

interface Order {
  lookOf: NonNullable<Stages["lookOf"]>;
  lookOfUnit?: Uint16Array;
  isCertain: boolean;
}

function byUnit(lookOfUnit: Uint16Array, isCertain: boolean): Order {
  return { lookOf: ({ units }, row) => lookOfUnit[units.ofRow[row]!] ?? 0, lookOfUnit, isCertain };
}

function bySchedule({ design, seed, stamped }: StageSetting, log: Placement): Order | null {
  if (!hasSchedule(design)) return null;
  const { units, reserve, inner, arms, analysis } = design;
  const order = schedule(design, seed ?? 0);
  // Where looks divide the repeats, every unit is like the first.
  if (independentLevel(design) === "run") {
    const unit = order.at(0)!.unit;
    return {
      lookOf: ({ table, armOf }, row) =>
        order.lookOf(unit, Number(table.value("repeat", row)), arms[armOf[row]!]?.name),
      isCertain: true,
    };
  }
  const reserved = new Set(reserve.map(({ id }) => id));
  const isReserved = (id: string): boolean =>
    units
      ? reserved.has(id)
      : /^[1-9]\d*$/.test(id) && Number(id) > inner.count && Number(id) <= (analysis.resize ?? 0);
  const lookOf = (id: string): number => order.lookOf(id, 1) || (isReserved(id) ? analysis.looks + 1 : 0);
  const { ids } = log.units;
  if (units !== null || stamped) return byUnit(Uint16Array.from(ids, lookOf), true);
  for (const id of ids) if (!order.has(id) && !isReserved(id)) return null;
  const looks = Uint16Array.from(ids, lookOf);
  // A platform's own ids may be small numbers too, but would not hold the whole of the first look.
  return looks.filter((look) => look === 1).length === order.unitsByLook[0] ? byUnit(looks, true) : null;
}

function byTime(
  design: Design,
  log: Placement,
  rows: number[],
  { unitsByLook }: Sizes,
  firstUnits: FirstUnits | null,
): Order | null {
  if (firstUnits === null || independentLevel(design) === "run") return null;
  const logged = unitsAmong(log, rows);
  const passed = unitsByLook.filter((count) => count < logged);
  const looks = new Uint16Array(log.units.ids.length).fill(passed.length + 1);
  // A unit that comes back has runs that an earlier look did not see.
  let isCertain = !design.repeatsVary;
  for (const [done, count] of [...passed.entries()].reverse()) {
    const { isIn, leftInTie } = firstUnits(count);
    for (let unit = 0; unit < looks.length; unit++) if (isIn[unit]) looks[unit] = done + 1;
    isCertain &&= leftInTie <= MOST_TIED * count;
  }
  return byUnit(looks, isCertain);
}

/** The first arm that has under half of its due in one stage, and nothing after. Traffic takes a while to turn off. */
function nextDrop(
  { design, seed, mayDrop }: StageSetting,
  log: Placement,
  { stages, rows, unitsByLook, firstUnits }: Staged,
): { arm: number; look: number } | null {
  const { lookOf, droppedAt, isScheduled } = stages;
  if (lookOf === null || design.arms.length < 3) return null;
  const due = runsByStage(design, seed ?? 0, isScheduled);
  const made = due.map((runs) => runs.map(() => 0));
  const lastLooks = design.arms.map(() => 0);
  for (const row of rows) {
    const [look, arm] = [lookOf(log, row), log.armOf[row]!];
    if (!isPlaced(log, row) || look < 1 || look > due.length) continue;
    made[look - 1]![arm]!++;
    lastLooks[arm] = Math.max(look, lastLooks[arm]!);
  }
  /** Chance alone can give an arm few of a small stage's units, but hardly none of the later half. */
  const endsEarly = (arm: number, look: number): boolean => {
    if (isScheduled || lastLooks[arm]! <= look) return true;
    const end = Math.min(at(unitsByLook, look), unitsAmong(log, rows));
    const { isIn } = firstUnits()!(Math.ceil((at(unitsByLook, look - 1) + end) / 2));
    return rows.every((row) => log.armOf[row] !== arm || isIn[log.units.ofRow[row]!] === 1);
  };
  for (let look = 1; look < due.length; look++) {
    const shares = at(made, look).map((runs, arm) => runs / at(at(due, look), arm));
    const most = Math.max(0, ...shares.filter(Number.isFinite));
    const arm = shares.findIndex(
      (share, each) =>
        droppedAt[each] === null &&
        share < most / 2 &&
        lastLooks[each]! <= look + 1 &&
        mayDrop(each, look) &&
        endsEarly(each, look),
    );
    if (arm >= 0) return { arm, look };
  }
  return null;
}
