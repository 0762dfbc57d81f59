// Which column holds the unit, where no single usual name settles it.
import { UNIT_NAMES, keyOf } from "./column-names.js";
import {
  isInputName,
  isMeasureName,
  isRepeatName,
  mayNameRuns,
  mayNameTrait,
  namesWhatWasAsked,
  subjectOf,
  unitHint,
  wordsOf,
} from "./name-hints.js";
import { isNumbering, isShuffled } from "./planned.js";
import {
  determines,
  distinct,
  hasRepeats,
  isMostlyFilled,
  varies,
  type Factor,
  type Shape,
} from "./shape.js";
import { isLikelyUnit } from "./watch.js";

/** A column or a word that stands in for one; or, if the log leaves several readings, the candidates. */
export type UnitChoice = string | string[];

export interface UnitSearch {
  shape: Shape;
  /** Whether a column is free to be the unit. */
  isFree: (name: string) => boolean;
  /** The design's word for a unit. */
  level: string | undefined;
}

const GENERAL_LEVELS = ["task", "unit"];
/** So few values are as likely to be arms. */
export const FEW = 3;
/** A few inputs may be listed twice. */
export const LEAST_OWN = 0.9;
const MANY_TIMES = 50;
const MOST_SAMPLES = 10;
const MOST_TRAITS = 5;
const MOST_BENCHMARKS = 12;

export const namesOf = (factors: Factor[]): string[] => factors.map(({ column }) => column);

/** Null if no name points to a column. */
export function unitByName(search: UnitSearch): UnitChoice | null {
  const { shape, isFree, level } = search;
  const usual = shape.where(({ name }) => isFree(name) && UNIT_NAMES.includes(keyOf(name)));
  if (usual.length > 1) return amongUsual(usual);
  const named = shape
    .where(({ name }) => isFree(name) && keyOf(name) !== "id" && fitsLevel(name, level))
    .filter((factor) => varies(factor) || (level !== undefined && usual.length === 0));
  const likely =
    level === undefined
      ? named.filter((factor) => isMostlyFilled(factor) && !countsSamples(factor) && !isKind(factor, shape))
      : named;
  if (usual[0]) return besideId(usual[0], likely, search);
  const [only, ...others] = distinct(idsFirst(likely));
  if (!only) return level === undefined ? recurringId(search) : null;
  const all = [only, ...others];
  const lead = others.length === 0 ? only : all.find((factor) => leads(factor, all, shape));
  return lead?.column ?? namesOf(all);
}

/** A few numbered samples, which start again and again, are repeats. */
export function countsSamples(factor: Factor): boolean {
  const { column, names, codes } = factor;
  return (
    subjectOf(column).noun === "sample" &&
    names.length <= MOST_SAMPLES &&
    codes.length > MOST_SAMPLES * names.length &&
    isNumbering(factor)
  );
}

/** Whether each value covers several units, as a school `subject` does its questions, and a `device` its users. */
function isKind(factor: Factor, shape: Shape): boolean {
  if (unitHint(factor.column) !== "noun" || repeatColumn(shape)) return false;
  if (
    mayNameTrait(factor.column) &&
    !factor.isNumeric &&
    factor.names.length <= MOST_TRAITS &&
    hasRepeats(factor) &&
    isShuffled(factor)
  )
    return true;
  return shape
    .where(({ name, hasNumbers }) => isInputName(name) && !hasNumbers)
    .some((input) => input.names.length >= FEW * factor.names.length && determines(input, factor));
}

/** Whether it is no run's own id, and the other columns only sort its values into kinds, as `device` does users. */
function leads(factor: Factor, all: Factor[], shape: Shape): boolean {
  const isId = unitHint(factor.column) === "id";
  // Beside the text of a question, which may differ a little between its rows, its id has about as many values.
  const outnumbers = ({ column, names }: Factor): boolean =>
    factor.names.length >=
    (unitHint(column) === "noun" && 2 * names.length > factor.codes.length ? 0.8 : MANY_TIMES) * names.length;
  const sorts = (other: Factor): boolean =>
    (unitHint(other.column) === "noun" || (isId && hasRepeats(factor))) &&
    (determines(factor, other) || (isId && outnumbers(other)));
  const isUnit = hasRepeats(factor)
    ? unitHint(factor.column) === "id" || !mayNameRuns(factor.column)
    : !mayNameRuns(factor.column) && !repeatColumn(shape);
  return isUnit && all.every((other) => other === factor || sorts(other));
}

/** The only id of something that recurs, such as `article_id`. */
function recurringId({ shape, isFree }: UnitSearch): string | null {
  const [only, another] = distinct(
    shape
      .where(({ name }) => isFree(name) && unitHint(name) === "vague" && wordsOf(name).at(-1) === "id")
      .filter((factor) => !isMeasureName(factor.column) && isMostlyFilled(factor) && varies(factor)),
  );
  return only && !another && hasRepeats(only) && only.names.length > MOST_TRAITS ? only.column : null;
}

/** Where a few `task`s are benchmarks, the questions that each belong to one of them. */
export function unitWithin({ shape, isFree }: UnitSearch): string | undefined {
  const inner = shape.where(({ name }) => isFree(name) && namesWhatWasAsked(name));
  const [outer] = inner.length > 0 ? shape.where(({ name }) => keyOf(name) === "task") : [];
  if (!outer || !varies(outer) || outer.names.length > MOST_BENCHMARKS) return undefined;
  return idsFirst(inner).find(
    (factor) =>
      factor.names.length >= FEW * outer.names.length && isMostlyFilled(factor) && determines(factor, outer),
  )?.column;
}

/** A design that counts users must not be given sessions. */
function fitsLevel(name: string, level: string | undefined): boolean {
  if (level === undefined || GENERAL_LEVELS.includes(level)) return isLikelyUnit(name);
  return subjectOf(name).isId && wordsOf(name).slice(0, -1).join() === wordsOf(level).join();
}

export function idsFirst(factors: Factor[]): Factor[] {
  const rank = ({ column }: Factor): number =>
    wordsOf(column).at(-1) === "id" ? 0 : subjectOf(column).isId ? 1 : 2;
  return factors.toSorted((a, b) => rank(a) - rank(b));
}

function amongUsual(usual: Factor[]): UnitChoice {
  const isRowId = (factor: Factor): boolean => keyOf(factor.column) === "id" && !hasRepeats(factor);
  const kinds = distinct(idsFirst(usual));
  // An `id` that recurs, and always under one `task`, is one of its questions.
  const inner = kinds.find(
    (factor) => hasRepeats(factor) && kinds.every((other) => determines(factor, other)),
  );
  if (inner && keyOf(inner.column) === "id") return inner.column;
  const [only, another] = kinds.length > 1 ? kinds.filter((factor) => !isRowId(factor)) : kinds;
  // Under one `task`, an `id` is as likely a question's as a run's.
  return only && !another && (varies(only) || kinds.length === 1) ? only.column : namesOf(usual);
}

/** `id` may be the row's own, and the unit be in another column that repeats. */
function besideId(id: Factor, likely: Factor[], { shape, level }: UnitSearch): UnitChoice {
  if (hasRepeats(id)) {
    // Many users may each be shown one of a few things that have an `id`.
    const isFiner = ({ column, names }: Factor): boolean =>
      unitHint(column) === "id" && !mayNameRuns(column) && names.length > FEW * id.names.length;
    return ((level === undefined && likely.find(isFiner)) || id).column;
  }
  const repeating = distinct(idsFirst(likely)).filter(hasRepeats);
  const [only, another] = repeating;
  const isNumbered = repeatColumn(shape) !== undefined;
  if (only && !another && (isNumbered || unitHint(only.column) === "id")) return only.column;
  if (level !== undefined || (!isNumbered && (!only || hasOwnInput(shape)))) return id.column;
  return [...namesOf(repeating), id.column];
}

/** Whether hardly two rows were given the same thing to do, so that none repeats another. */
export function hasOwnInput(shape: Shape): boolean {
  return shape
    .where(({ name }) => isInputName(name))
    .some(({ names, codes }) => names.length >= LEAST_OWN * codes.length);
}

/** A column that counts each unit's runs, and so starts again. */
export function repeatColumn(shape: Shape): Factor | undefined {
  return shape
    .where(({ name }) => isRepeatName(name) && wordsOf(name).at(-1) !== "id" && keyOf(name) !== "seed")
    .find((factor) => varies(factor) && hasRepeats(factor));
}
