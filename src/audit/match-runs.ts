// From a table of rows to the runs of one design.
import { at } from "../common/at.js";
import { type Design, decides } from "../design/model.js";
import { repeatsOf } from "../design/repeats.js";
import type { Entry } from "../generated/lock-file.js";
import type { Plan } from "../planning/model.js";
import { type AuditContext, isPlaced } from "./context.js";
import type { Labels, RunTable } from "../logs/run-table.js";
import { speltAs } from "../logs/table/spellings.js";
import { EARLIER_ATTEMPTS, type EarlierAttempts, withAttemptsSummed } from "../logs/attempts.js";
import { rowEvaluator } from "../logs/row-evaluator.js";
import { withAbsentRows } from "./absent-runs.js";
import { lookReached } from "./look-reached.js";
import { whereParts } from "./where.js";
import { dueArmsOf } from "./due-arms.js";
import { type PlanVersions, planVersions } from "./plan-versions.js";
import { progressOf } from "./progress.js";
import { slipsIn } from "./traffic-slips.js";
import { earlierAttempts, laterAttemptReader, outageReader } from "./retries.js";
import { metricRuns, sortedOut } from "./run-values.js";
import { type Placement, upTo } from "./slots.js";
import { anyOf, withAttributes } from "./table-views.js";
import { loggedUnits } from "./logged-units.js";
import type { StageSetting } from "./stages.js";
import { undatedAmong } from "./days.js";

/** `entries` are the lock's; none if the design is not registered. No arm counts as dropped unless `mayDrop` allows it. */
export function matchRuns(
  { design, structure }: Pick<Plan, "design" | "structure">,
  entries: Entry[],
  logged: RunTable,
  mayDrop: StageSetting["mayDrop"] = () => false,
): AuditContext {
  const units = loggedUnits(design, structure, logged);
  const log = { table: withAttributes(logged, design, units), units, armOf: armsOf(design, logged.arm) };
  const versions = planVersions(design, entries, log.table);
  const { removes } = whereParts(design);
  const passes = removes && rowEvaluator(log.table, removes);
  const isFiltered = (row: number): boolean => passes !== null && !passes(row);

  let rows = upTo(logged.size);
  if (entries.length > 1) rows = rows.filter((row) => !isRetired(design, log, versions, row));
  if (removes) rows = rows.filter((row) => isPlaced(log, row) || !isFiltered(row));
  const isRetried = anyOf(log.table, design.analysis.retry);
  const isOutage = design.repeatsVary || units.isRowEach ? null : outageReader(design, log.table);
  const earlier: EarlierAttempts =
    removes || design.analysis.retry.length > 0 || (isOutage && rows.some(isOutage))
      ? earlierAttempts(
          design,
          log,
          rows,
          (row) => isRetried(row) || isOutage?.(row) || (isFiltered(row) && !design.repeatsVary),
        )
      : new Map();
  const replaced = new Set([...earlier.values()].flat());
  if (replaced.size > 0) rows = rows.filter((row) => !replaced.has(row));
  const slips = slipsIn(design, log, rows);
  const slipped = new Set([...slips.copies, ...slips.strays]);
  if (slipped.size > 0) rows = rows.filter((row) => !slipped.has(row));

  const seed = entries.at(-1)?.seed ?? design.assignment.seed;
  const stamped = rows.every((row) => versions.isStamped(row));
  const look = lookReached({ design, structure, seed, stamped, mayDrop }, { ...log, rows });
  const undated = look.reached.late > 0 ? undatedAmong(log.table, rows, look.rows) : [];
  rows = look.rows;
  const dueArms = dueArmsOf(design, seed, { ...log, rows }, stamped);
  const progress = progressOf({ design, structure, seed, dueArms }, { ...log, rows }, look.reached);

  const summed = { ...log, table: withAttemptsSummed(logged, earlier) };
  const due = withAbsentRows(design, summed, rows, progress.shortfalls);
  const runs = { ...due, table: withAttributes(due.table, design, due.units), rows };
  const sorted = { ...runs, ...sortedOut(design, runs, removes && isFiltered) };
  // The runner's `attempt` also counts attempts that were no runs.
  const isLaterAttempt = stamped ? null : laterAttemptReader(design, logged, rows);
  const mayBeRetried = earlier.size > 0 || logged.has(EARLIER_ATTEMPTS) || isLaterAttempt !== null;
  return {
    ...sorted,
    design,
    structure,
    retried: mayBeRetried
      ? rows.filter((row) => earlier.has(row) || logged.value(EARLIER_ATTEMPTS, row) || isLaterAttempt?.(row))
      : [],
    resumed: new Set(
      [...earlier].flatMap(([row, attempts]) =>
        attempts.every((attempt) => isOutage?.(attempt) && !isRetried(attempt)) ? row : [],
      ),
    ),
    metrics: design.estimands.map((estimand) =>
      decides(estimand) ? metricRuns(design, sorted, estimand) : null,
    ),
    plansOf: (row) => versions.of(row),
    dueArms,
    stamped,
    progress,
    slips: { ...slips, undated },
  };
}

export function armsOf({ arms }: Design, logged: Labels): Int32Array {
  const known = arms.map(({ name }) => name);
  const { names, codes } = speltAs(logged, known);
  const positions = names.map((name) => known.indexOf(name));
  if (positions.every((position, label) => position === label)) return codes;
  const armOf = new Int32Array(codes.length);
  for (let row = 0; row < armOf.length; row++) armOf[row] = codes[row]! < 0 ? -1 : positions[codes[row]!]!;
  return armOf;
}

/** Whether the row is a run of an earlier plan whose arm, unit or repeat an amendment has since removed. */
function isRetired(design: Design, log: Placement, versions: PlanVersions, row: number): boolean {
  const { table, armOf, units } = log;
  const earlier = versions.of(row).filter((version) => version !== versions.present);
  const arm = table.arm.names[table.arm.codes[row]!] ?? "";
  if (armOf[row] === -1) return earlier.some(({ settings }) => settings.has(arm));
  if (earlier.length === 0 || !versions.isStamped(row)) return false;
  const unit = units.ofRow[row]!;
  const dropped =
    design.units === null ? Number(units.ids.get(unit)) > design.inner.count : unit >= units.known;
  return (
    dropped ||
    (!design.repeatsVary &&
      Number(table.value("repeat", row)) > repeatsOf(design, at(design.arms, armOf[row]!).name))
  );
}
