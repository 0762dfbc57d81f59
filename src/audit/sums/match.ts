// From a table of sums to the runs of one design. Each group of units stands where a log has a row.
import { areHarmless, maySlip } from "../traffic-slips.js";
import { at } from "../../common/at.js";
import { InputError } from "../../common/errors.js";
import { listed } from "../../common/words.js";
import { type Design, plannedDays } from "../../design/model.js";
import type { RunTable } from "../../logs/run-table.js";
import { logName } from "../../logs/unknown-column.js";
import type { Plan } from "../../planning/model.js";
import { sizesByLook } from "../../schedule/schedule.js";
import { sum } from "../../stats/sum.js";
import type { Progress, SummedContext } from "../context.js";
import { dayOf, dueByDays, momentOf } from "../days.js";
import { countsUnits, trafficAt } from "../look-reached.js";
import { armsOf } from "../match-runs.js";
import { designObstacles, queryObstacles } from "./coverage.js";
import type { SummedGroup } from "./model.js";
import { armGroups } from "./read-arms.js";
import { ERRORED, queriedGroups } from "./read-query.js";

type Groups = Map<number, SummedGroup>;

/** Throws `InputError` if the sums cannot stand for this design's runs. */
export function matchSums(
  { design, structure }: Pick<Plan, "design" | "structure">,
  table: RunTable,
): SummedContext {
  const isQueried = table.summed!.arms === null;
  const obstacles = (isQueried ? queryObstacles : designObstacles)(design);
  if (obstacles.length > 0)
    throw new InputError(
      `${logName(table)} holds sums, and the design needs the runs themselves: ${listed(obstacles)}`,
    );
  const groups = (isQueried ? queriedGroups : armGroups)(design, table);
  const armOf = armsOf(design, table.arm);
  const strays = straysIn(design, groups);
  const kept = new Map([...groups].filter(([row]) => !strays.includes(row)));
  const { rows, progress } = progressOf(design, table, kept);
  const analysed = new Uint8Array(table.size);
  for (const row of rows) {
    const { fault } = groups.get(row)!;
    analysed[row] = Number(armOf[row]! >= 0 && (fault === null || fault === "doubled"));
  }
  return {
    design,
    structure,
    table,
    sums: { isQueried, showsErrors: table.has(ERRORED), groups },
    rows,
    armOf,
    analysed,
    progress,
    units: { ids: table.unit.names, ofRow: table.unit.codes, known: table.size, clusters: null },
    absent: [],
    retried: [],
    resumed: new Set(),
    slips: { copies: [], strays, undated: [] },
    excluded: new Uint8Array(table.size),
    withheld: new Map(),
    metrics: design.estimands.map(() => null),
    plansOf: () => [],
    dueArms: null,
    stamped: false,
  };
}

/** The groups of units that have no arm, two arms or two rows, if a log could leave so many out. */
function straysIn(design: Design, groups: Groups): number[] {
  const strays = [...groups].filter(
    ([, { fault }]) => fault === "no arm" || fault === "two arms" || fault === "doubled",
  );
  const unitsIn = (some: [number, SummedGroup][]): number => sum(some.map(([, { units }]) => units));
  return maySlip(design) && areHarmless(unitsIn(strays), unitsIn([...groups]))
    ? strays.map(([row]) => row)
    : [];
}

/** The first and the last run's times, with the row that has the first. Null unless every group is dated. */
export function spanOfSums(
  table: RunTable,
  rows: number[],
): { first: number; last: number; row: number } | null {
  const moments = (column: string): number[] => rows.map((row) => momentOf(table.value(column, row)) ?? NaN);
  const firsts = moments("started_at");
  const first = firsts.reduce((least, moment) => Math.min(least, moment), Infinity);
  const last = moments("last_started_at").reduce((most, moment) => Math.max(most, moment), -Infinity);
  return Number.isFinite(last - first) ? { first, last, row: at(rows, firsts.indexOf(first)) } : null;
}

function progressOf(design: Design, table: RunTable, groups: Groups): { rows: number[]; progress: Progress } {
  const all = [...groups.keys()];
  const total = (rows: number[], of: "units" | "runs"): number =>
    sum(rows.map((row) => groups.get(row)![of]));
  const { runsByLook, unitsByLook } = sizesByLook(design, 0);
  const isOrdered = all.every((row) => groups.get(row)!.look !== null);
  const lookOf = (row: number): number => groups.get(row)!.look!;

  const days = plannedDays(design);
  const span = days === null ? null : spanOfSums(table, all);
  const place = span
    ? null
    : trafficAt(design, unitsByLook, total(all, "units"), (units) =>
        isOrdered ? all.filter((row) => lookOf(row) <= unitsByLook.indexOf(units) + 1) : null,
      );
  const rows = place?.rows ?? all;
  const logged = total(rows, "units");
  const due = place
    ? {
        look: place.look,
        units: place.units ?? at(unitsByLook, place.look - 1),
        missed: place.units === undefined ? null : at(unitsByLook, place.look - 1),
        day: undefined,
      }
    : dueByDays(logged, dayOf(span!.last, span!.first), days!);
  const isOver = logged > due.units || (due.day !== undefined && due.day > days!);
  const progress: Progress = {
    ...due,
    runsByLook,
    ...(countsUnits(design) && { unitsByLook }),
    late: total(all, "runs") - total(rows, "runs"),
    skipped: 0,
    share: null,
    stages: {
      lookOf: isOrdered ? (_, row) => lookOf(row) : null,
      isScheduled: false,
      // A unit that comes back has runs that an earlier look did not see.
      isCertain: isOrdered && !design.repeatsVary,
      droppedAt: design.arms.map(() => null),
      afterDrop: 0,
    },
    missing: Math.max(0, due.units - logged) * design.repeats,
    shortfalls: [],
    gaps: [],
    doubled: rows.filter((row) => groups.get(row)!.fault === "doubled"),
    // Sums cannot be taken apart, so any group may hold the runs that are too many.
    extra: isOver ? rows : [],
  };
  return { rows, progress };
}
