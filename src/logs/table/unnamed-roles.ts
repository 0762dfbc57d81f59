// The unit and the arm of a log in which no name points to a unit.
import type { Labels } from "../run-table.js";
import { keyOf } from "./column-names.js";
import { isDigest } from "./column.js";
import {
  FEW,
  countsSamples,
  idsFirst,
  namesOf,
  repeatColumn,
  type UnitChoice,
  type UnitSearch,
} from "./find-unit.js";
import {
  describesWork,
  isEpisodeName,
  isIncidentalName,
  isInputName,
  isMeasureName,
  isRepeatName,
  labelsAndPredictions,
  mayNameTrait,
  metricHint,
  namesKind,
  namesWork,
  settingHint,
  subjectOf,
  unitHint,
  wordsOf,
} from "./name-hints.js";
import { isNumbering, isShuffled, loopsAmong } from "./planned.js";
import {
  combined,
  determines,
  distinct,
  hasRepeats,
  isMostlyFilled,
  valuesIn,
  varies,
  type Factor,
  type Shape,
} from "./shape.js";
import { isLikelyUnit } from "./watch.js";

const PROSE = /\p{L}{2}\W+\p{L}{2}/u;
/** A list of more rivals than this is more often one of tasks. */
const MOST_ARMS = 12;
/** With fewer rows, a table is as likely a summary. */
const FEWEST_ROWS = 5;
/** More rows of one name than this, with nothing to number them, are as likely its items as its repeats. */
const MOST_UNNUMBERED = 30;

const MOST_UNEVEN = 10;
/** A few inputs may be listed twice. */
const LEAST_OWN = 0.9;

interface Columns {
  /** Those that could name a row's task, in the table's order. */
  all: Factor[];
  /** Of these, the ones whose values recur, and are no results. */
  repeating: Factor[];
  counters: Factor[];
  /** What each row was given to do, if hardly two are alike. */
  input: Factor | undefined;
}

function columnsOf({ shape, isFree }: UnitSearch): Columns {
  const pairs = labelsAndPredictions(shape.columns);
  const answers = pairs.flat();
  const counters = shape
    .where(({ name }) => isRepeatName(name) || subjectOf(name).noun === "sample")
    .filter((factor) => varies(factor) && (isRepeatName(factor.column) || countsSamples(factor)))
    .filter((factor) => keyOf(factor.column) !== "run_id" || hasRepeats(factor));
  const all = shape
    .where((column) => {
      const { name, hasNumbers } = column;
      const isNamed =
        unitHint(name) === "vague" || unitHint(name) === "run" || settingHint(name) === "number";
      if (!isFree(name) || answers.includes(name) || isMeasureName(name)) return false;
      if (isNamed) return true;
      if (isIncidentalName(name) || settingHint(name) !== null) return false;
      return !hasNumbers || shape.mayBeParameter(column);
    })
    .filter((factor) => varies(factor) && isMostlyFilled(factor) && !counters.includes(factor))
    .filter((factor) => !factor.isFlag || isVague(factor));
  // A task has one right answer, so rows with different ones are no repeats.
  const labels = shape.where(({ name }) => pairs.some(([label]) => label === name));
  const isSet = ({ column }: Factor): boolean =>
    (unitHint(column) ?? settingHint(column)) !== null || namesWork(column) || shape.precedesResults(column);
  const repeating = all
    .filter((factor) => hasRepeats(factor) && isSet(factor))
    .filter((factor) => isVague(factor) || labels.every((label) => determines(factor, label)));
  return { all, repeating, counters, input: counters.some(hasRepeats) ? undefined : inputAmong(all) };
}

/** Of the columns that were looped over, those that name a few rivals, and not the work that each was given. */
export function armByShape(search: UnitSearch): Factor[] {
  const { all, repeating, counters, input } = columnsOf(search);
  if (input || repeating.length === 0 || (ownId(all) && !counters.some(hasRepeats))) return [];
  const whole = { codes: new Int32Array(search.shape.rows().length) };
  const loops = loopsAmong(repeating, [whole, ...counters.filter(hasRepeats)])?.factors ?? [];
  const rivals = loops.filter(
    ({ column, names, isNumeric }) =>
      !isNumeric &&
      names.length <= MOST_ARMS &&
      !names.some(isDigest) &&
      !namesWork(column) &&
      !describesWork(column) &&
      !(namesKind(column) && isScored(search.shape)) &&
      unitHint(column) === null &&
      !isDate(column),
  );
  // By itself, a column with more values than runs of each lists tasks.
  return rivals.filter(({ names, codes }) => loops.length > 1 || names.length ** 2 <= codes.length);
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
  const looped = loopedUnit(shape, repeating, arm, counters, input);
  if (looped !== null) return looped;

  const named = distinct(idsFirst(repeating)).filter((factor) => isVague(factor) && !isDate(factor.column));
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
  if (counter && combined(arm, ...counters).count === rows) return onlyTask(shape) ?? "none";
  const left = distinct(repeating).filter((factor) => !isTrait(factor, arm));
  const [only, another] = left;
  if (only && !another && listsTasks(only, arm)) return only.column;
  const hasRuns = rows >= (varies(arm) ? FEW * arm.names.length : FEWEST_ROWS);
  const isSummary = shape.where(({ name }) => isMeasureName(name)).some((factor) => !hasRepeats(factor));
  if (!only && !counter && hasRuns && !isSummary) return "row";
  return (!only && varies(arm) && onlyTask(shape)) || namesOf(left);
}

/** The columns that were looped over beside the arm and the repeat, which together say what a run was given to do. */
function loopedUnit(
  shape: Shape,
  repeating: Factor[],
  arm: Labels,
  counters: Factor[],
  input: Factor | undefined,
): string | null {
  if (repeating.length === 0) return null;
  const numbered = counters.filter(hasRepeats);
  const loops = loopsAmong(repeating, [arm, ...numbered]);
  if (!loops) return null;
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
  if (isDate(column) || (namesKind(column) && !varies(arm))) return true;
  if (wordsOf(column).at(-1) === "id") return false;
  if (isNumeric) return !varies(arm) || isShuffled(factor);
  return (
    (mayNameTrait(column) || !namesWork(column)) &&
    isShuffled(factor) &&
    FEWEST_ROWS * names.length <= valuesIn(factor)
  );
}

/** Whether each value ran a few times, and under most arms. */
function listsTasks(factor: Factor, arm: Labels): boolean {
  const cells = combined(factor, arm).count;
  if (namesKind(factor.column) || arm.codes.length > MOST_UNEVEN * cells) return false;
  return varies(arm)
    ? 2 * cells > (arm.names.length + 1) * factor.names.length
    : factor.names.length > FEW || namesWork(factor.column);
}

function isScored(shape: Shape): boolean {
  return shape.columns.some((name) => metricHint(name)?.kind === "outcome" && !/status$/i.test(name));
}

function isDate(name: string): boolean {
  return ["date", "day", "week", "month"].includes(subjectOf(name).noun);
}

function ownId(columns: Factor[]): Factor | undefined {
  return columns.find((factor) => isVague(factor) && subjectOf(factor.column).isId && !hasRepeats(factor));
}

function isVague({ column, isNumeric }: Factor): boolean {
  return (
    unitHint(column) === "vague" && (subjectOf(column).isId || !isNumeric || /^(?:idx|index)$/i.test(column))
  );
}

function namesInput(factor: Factor): boolean {
  return isVague(factor) || isInputName(factor.column) || namesWork(factor.column);
}

/** Text that is each row's own. A table leads with what its rows are about, so later text may be only the answers. */
function inputAmong(columns: Factor[]): Factor | undefined {
  const texts = columns.filter(({ column, isNumeric }) => !isNumeric && !isIncidentalName(column));
  const first = texts.find((factor) => isVague(factor) || isInputName(factor.column)) ?? texts[0];
  if (!first || first.names.length < LEAST_OWN * valuesIn(first)) return undefined;
  return namesInput(first) || first.names.every((name) => PROSE.test(name)) ? first : undefined;
}

/** The column that gives every row the same task. */
function onlyTask(shape: Shape): string | undefined {
  return shape
    .where(({ name }) => isLikelyUnit(name) || ["dataset", "benchmark", "workload"].includes(keyOf(name)))
    .find(({ names }) => names.length === 1)?.column;
}
