// The columns that could hold a unit or an arm, where no name says so.

import { keyOf } from "./column-names.js";
import { LEAST_OWN, countsSamples, type UnitSearch } from "./find-unit.js";
import {
  isIncidentalName,
  isInputName,
  isMeasureName,
  isRepeatName,
  labelsAndPredictions,
  metricHint,
  namesPeriod,
  namesWork,
  settingHint,
  subjectOf,
  unitHint,
} from "./name-hints.js";

import {
  combined,
  determines,
  hasRepeats,
  isEven,
  isMostlyFilled,
  valuesIn,
  varies,
  type Factor,
  type Grouping,
  type Shape,
} from "./shape.js";
import { hasFewNumbers } from "./watch.js";
import { isNumbering, keyAmong } from "./planned.js";
type Search = Pick<UnitSearch, "shape" | "isFree">;

const PROSE = /\p{L}{2}\W+\p{L}{2}/u;

interface Columns {
  /** Those that could name a row's task, in the table's order. */
  all: Factor[];
  /** Of these, the ones whose values recur, and are no results. */
  repeating: Factor[];
  counters: Factor[];
  /** What each row was given to do, if hardly two are alike. */
  input: Factor | undefined;
}

export function columnsOf({ shape, isFree }: UnitSearch): Columns {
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

/** The columns that give each run a place of its own, beside its cell and number. Those not `given` may stand anywhere. */
export function keyIn({ shape, isFree }: Search, given: Factor[], cells: Grouping): Factor[] {
  const rows = cells.codes.length;
  const mayBeSet = (name: string): boolean =>
    isFree(name) && !namesPeriod(name) && (!isIncidentalName(name) || metricHint(name)?.kind === "cost");
  const others = shape
    .where(
      (column) =>
        !shape.isLong && mayBeSet(column.name) && (!column.hasNumbers || hasFewNumbers(column, rows)),
    )
    .filter((factor) => !factor.isFlag && !isNumbering(factor) && valuesIn(factor) === rows)
    .filter(
      (factor) =>
        !given.includes(factor) && hasRepeats(factor) && rows % factor.names.length === 0 && isEven(factor),
    );
  const varying = [...given, ...others].filter((factor) => !determines(cells, factor));
  return varying.length > 0 ? keyAmong(varying, combined(cells, ...countersIn(shape))) : [];
}

export function countersIn(shape: Shape): Factor[] {
  return shape.where(({ name }) => isRepeatName(name)).filter(hasRepeats);
}

/** Text that is each row's own. A table leads with what its rows are about, so later text may be only the answers. */
function inputAmong(columns: Factor[]): Factor | undefined {
  const texts = columns.filter(({ column, isNumeric }) => !isNumeric && !isIncidentalName(column));
  const first =
    texts.find((factor) => isVague(factor) || isInputName(factor.column)) ??
    texts.find(({ column }) => /^inputs?\./.test(column)) ??
    texts[0];
  if (!first || first.names.length < LEAST_OWN * valuesIn(first)) return undefined;
  return namesInput(first) || first.names.every((name) => PROSE.test(name)) ? first : undefined;
}

export function namesInput(factor: Factor): boolean {
  return isVague(factor) || isInputName(factor.column) || namesWork(factor.column);
}

export function ownId(columns: Factor[]): Factor | undefined {
  return columns.find((factor) => isVague(factor) && subjectOf(factor.column).isId && !hasRepeats(factor));
}

export function isVague({ column, isNumeric }: Factor): boolean {
  return (
    unitHint(column) === "vague" && (subjectOf(column).isId || !isNumeric || /^(?:idx|index)$/i.test(column))
  );
}

export function isScored(shape: Shape): boolean {
  return shape.columns.some((name) => metricHint(name)?.kind === "outcome" && !/status$/i.test(name));
}
