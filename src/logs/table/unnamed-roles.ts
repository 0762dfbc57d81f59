// The unit and the arm of a log in which no name points to a unit.
import type { Labels } from "../run-table.js";
import { keyOf } from "./column-names.js";
import { isDigest } from "./column.js";
import { FEW, idsFirst, namesOf, repeatColumn, type UnitChoice, type UnitSearch } from "./find-unit.js";
import {
  describesWork,
  isEpisodeName,
  isMeasureName,
  mayNameTrait,
  namesKind,
  namesPeriod,
  namesWork,
  settingHint,
  subjectOf,
  unitHint,
  wordsOf,
} from "./name-hints.js";
import { columnsOf, isScored, isVague, keyIn, namesInput, ownId } from "./role-candidates.js";
import { isNumbering, isShuffled, keyAmong, loopsAmong } from "./planned.js";
import {
  combined,
  determines,
  distinct,
  hasRepeats,
  valuesIn,
  varies,
  type Factor,
  type Shape,
} from "./shape.js";
import { isLikelyUnit } from "./watch.js";

/** A list of more rivals than this is more often one of tasks. */
const MOST_ARMS = 12;
/** With fewer rows, a table is as likely a summary. */
const FEWEST_ROWS = 5;
/** More rows of one name than this, with nothing to number them, are as likely its items as its repeats. */
const MOST_UNNUMBERED = 30;
/** What a script looped over, where each row's place in those loops is all that names it. */
function loopsIn(search: UnitSearch): Factor[] {
  const { repeating, counters, input } = columnsOf(search);
  if (input || repeating.length === 0) return [];
  const cells = combined(
    { codes: new Int32Array(search.shape.rows().length) },
    ...counters.filter(hasRepeats),
  );
  const loops = loopsAmong(repeating, cells);
  const key = loops && loops.runs <= MOST_UNNUMBERED ? [] : keyAmong(repeating, cells);
  return key.length > 0 ? key : (loops?.factors ?? []);
}

/** Whether a benchmark's rows come of loops, so that an `id` which never recurs only numbers them. */
export function idNumbersRuns(search: UnitSearch): boolean {
  const { shape } = search;
  if (isScored(shape) || shape.hasLongText) return false;
  const recurs = shape.where(({ name }) => keyOf(name) === "id").some(hasRepeats);
  return !recurs && loopsIn(search).some((factor) => factor.isNumeric && !isNumbering(factor));
}

/** Of the columns that were looped over, those that name a few rivals, and not the work that each was given. */
export function armByShape(search: UnitSearch): Factor[] {
  const { all, counters, repeating } = columnsOf(search);
  const loops = ownId(all) && !counters.some(hasRepeats) ? [] : loopsIn(search);
  const most = Math.max(MOST_ARMS, ...loops.map(({ names }) => names.length / FEW));
  const namesTasks = (column: string): boolean =>
    namesWork(column) ||
    describesWork(column) ||
    namesPeriod(column) ||
    (namesKind(column) && isScored(search.shape));
  const rivals = loops.filter(
    ({ column, names, isNumeric }) =>
      !isNumeric && names.length <= most && !names.some(isDigest) && !namesTasks(column) && !unitHint(column),
  );
  const meetsAllWork = (rival: Factor): boolean =>
    repeating.some(
      (work) =>
        namesWork(work.column) && combined(rival, work).count === rival.names.length * work.names.length,
    );
  // By itself, a column with more values than runs of each lists tasks.
  return rivals.filter(
    (rival) => loops.length > 1 || rival.names.length ** 2 <= rival.codes.length || meetsAllWork(rival),
  );
}

/** `arm` has the rows that are read. */
export function unitByShape(search: UnitSearch, arm: Labels): UnitChoice {
  const { shape } = search;
  const { all, counters, input, ...columns } = columnsOf(search);
  const rows = arm.codes.length;
  const repeating = columns.repeating.filter((factor) => !determines(arm, factor));
  // Runs that share a seed are a unit's, if they are a trained policy's episodes.
  const seed = counters.find(({ column }) => keyOf(column) === "seed");
  if (seed && repeating.every(({ column }) => isEpisodeName(column)) && shape.columns.some(isEpisodeName))
    return seed.column;
  // What is numbered like a repeat is a task, if every arm had the same parameters under its number.
  const task = counters.find(
    (counter) =>
      hasRepeats(counter) &&
      repeating.some(
        (factor) =>
          factor.names.length > 2 && shape.precedesResults(factor.column) && determines(counter, factor),
      ),
  );
  if (task && varies(arm) && counters.length === 1) return task.column;
  const looped = loopedUnit(search, repeating, arm, counters, input);
  if (looped !== null) return looped;

  const named = distinct(idsFirst(repeating)).filter(
    (factor) => isVague(factor) && !namesPeriod(factor.column),
  );
  const [vague] = named;
  // Data sets of unlike sizes, with no count of repeats, have a row for each of their items.
  if (
    vague &&
    counters.length === 0 &&
    keyOf(vague.column) === "dataset" &&
    2 * combined(vague, arm).count < rows
  )
    return namesOf(distinct(repeating.filter(({ isNumeric }) => !isNumeric)));
  const own = ownId(all);
  if (vague && named.length === 1 && (varies(arm) || vague.names.length > FEW)) return vague.column;
  if (own && !vague && !repeatColumn(shape)) return own.column;
  if (input) return namesInput(input) || hasRepeats(input) ? input.column : "row";

  const [counter] = counters;
  if (counter && combined(arm, ...counters).count === rows) {
    // Runs that were given different work did not repeat one task.
    const given = all.find(
      ({ column, isNumeric }) =>
        !isNumeric &&
        unitHint(column) !== "run" &&
        (subjectOf(column).isId || (unitHint(column) === "vague" && describesWork(column))),
    );
    return given?.column ?? onlyTask(shape) ?? "none";
  }
  const left = distinct(repeating).filter((factor) => !isTrait(factor, arm));
  const hasRuns = rows >= (varies(arm) ? FEW * arm.names.length : FEWEST_ROWS);
  const isSummary = shape.where(({ name }) => isMeasureName(name)).some((factor) => !hasRepeats(factor));
  if (left.length > 0) return namesOf(left);
  return !counter && hasRuns && !isSummary ? "row" : (varies(arm) && onlyTask(shape)) || [];
}

/** The columns that were looped over beside the arm and the repeat, which together say what a run was given to do. */
function loopedUnit(
  search: UnitSearch,
  repeating: Factor[],
  arm: Labels,
  counters: Factor[],
  input: Factor | undefined,
): string | null {
  const { shape } = search;
  const numbered = counters.filter(hasRepeats);
  // Rows of several quantities are asked about once the unit is known.
  const measures = shape.where(({ name }) => isMeasureName(name));
  const cells = combined(arm, ...numbered, ...measures);
  const regular = loopsAmong(repeating, cells);
  // Scored rows that each have an `index` in their `dataset` are its items.
  const ids = isScored(shape) ? repeating.filter(isVague) : [];
  const key =
    regular?.runs === 1 ? [] : numbered.length > 0 ? keyIn(search, repeating, cells) : keyAmong(ids, cells);
  const loops = key.length > 0 ? { factors: key, runs: 1 } : regular;
  // Runs that share a number differ in something else.
  if (!loops || (loops.runs > 1 && numbered.length > 0)) return null;
  const { runs } = loops;

  // The scored rows of one kind are its tasks, and no repeats.
  if (runs > 1 && (input || (isScored(shape) && loops.factors.every(({ column }) => namesKind(column)))))
    return null;
  if (runs > MOST_UNNUMBERED && loops.factors.some(({ isNumeric }) => !isNumeric)) return null;
  // Of columns that say the same, an id reads best.
  const factors = loops.factors.map(
    (factor) =>
      idsFirst(repeating.filter(isVague)).find((other) => distinct([other, factor]).length === 1) ?? factor,
  );
  // The innermost loop counts repeats, unless it is all there is to tell scored tasks apart.
  const last = factors.at(-1)!;
  const isCounter =
    numbered.length === 0 &&
    runs === 1 &&
    isNumbering(last) &&
    (unitHint(last.column) ?? settingHint(last.column)) === null &&
    !namesWork(last.column) &&
    (factors.length > 1 || !isScored(shape));
  const names = namesOf(isCounter ? factors.slice(0, -1) : factors);
  if (names.length > 1 && names.some((name) => name.includes(","))) return null;
  return names.length > 0 ? names.join() : "none";
}

/** What the rows happen to have, such as a country or a day, or the kind of task that each is. */
function isTrait(factor: Factor, arm: Labels): boolean {
  const { column, names, isNumeric } = factor;
  if (namesPeriod(column) || (namesKind(column) && !varies(arm))) return true;
  if (wordsOf(column).at(-1) === "id") return false;
  if (isNumeric) return !varies(arm) || isShuffled(factor);
  return (
    (mayNameTrait(column) || !namesWork(column)) &&
    isShuffled(factor) &&
    FEWEST_ROWS * names.length <= valuesIn(factor)
  );
}

/** The column that gives every row the same task. */
function onlyTask(shape: Shape): string | undefined {
  return shape
    .where(({ name }) => isLikelyUnit(name) || ["dataset", "benchmark", "workload"].includes(keyOf(name)))
    .find(({ names }) => names.length === 1)?.column;
}
