// Which column holds the arm, where no usual name settles it; and whether repeats differ in a setting.
import { looseSpelling } from "../../common/spelling.js";
import type { Labels } from "../run-table.js";
import { isDigest } from "./column.js";
import { hasOwnInput } from "./find-unit.js";
import {
  describesWork,
  isIncidentalName,
  lookLikeArms,
  lookLikeRepeats,
  namesWhatWasAsked,
  settingHint,
  subjectOf,
} from "./name-hints.js";
import { isNumbering, isShuffled, usualSize } from "./planned.js";
import { countersIn, keyIn } from "./role-candidates.js";
import {
  combined,
  crossing,
  determines,
  finest,
  isEven,
  valuesIn,
  type Factor,
  type Grouping,
  type Shape,
} from "./shape.js";
import { MOST_LEVELS } from "./watch.js";

/** Rows with no arm are left out, so a column that few have is none. */
const LEAST_FILLED = 0.25;
const MOST_UNREPEATED = 10;

export interface ArmSearch {
  shape: Shape;
  /** Whether a column is free to be a setting: it is no unit, and no metric. */
  isFree: (name: string) => boolean;
  /** Whether the column was made from the keys of a JSON object. */
  isKey: (name: string) => boolean;
  /** Whether the column says which quantity a row holds. */
  isMeasure: (name: string) => boolean;
  /** Whether a column is called `value`, as in a table with a row a quantity. */
  hasValues: boolean;
}

export function settingsIn({ shape, isFree, isKey, isMeasure }: ArmSearch): Factor[] {
  const isNamed = (name: string): boolean => settingHint(name) !== null || isKey(name) || isMeasure(name);
  return shape
    .where(
      (column) =>
        isFree(column.name) &&
        (isNamed(column.name) ||
          (!isIncidentalName(column.name) && (!column.hasNumbers || shape.mayBeParameter(column)))),
    )
    .filter((factor) => {
      const { column, names, isNumeric, isFlag } = factor;
      if (names.length < 2 || names.length > MOST_LEVELS) return false;
      // A setting is used again. A `setup` that differs from row to row is a time, and a `method` is a remark.
      const recurs = 2 * names.length <= valuesIn(factor);
      if (!recurs && names.length > MOST_UNREPEATED && (isNumeric || settingHint(column) === "setting"))
        return false;
      if (isGrade(factor, shape)) return false;
      if ((settingHint(column) ?? "number") !== "number") return true;
      const isCount = isNumeric && !isKey(column) ? isNumbering(factor) || isFlag : lookLikeRepeats(names);
      if (settingHint(column) === null && isCount) return false;
      return isKey(column) || recurs;
    })
    .sort((a, b) => Number(settingHint(b.column) === "arm") - Number(settingHint(a.column) === "arm"));
}

/** A `format` or an `approach` that holds fractions, and stands among the results, was scored and not set. */
function isGrade(factor: Factor, shape: Shape): boolean {
  const { column, names, isNumeric } = factor;
  return (
    isNumeric &&
    /^(?:format|approach|method|strategy|technique|implementation)$/i.test(column) &&
    names.some((name) => !Number.isInteger(Number(name))) &&
    !shape.precedesResults(column)
  );
}

/** The one column that holds a design's arms. */
export function armByValues({ shape, isFree }: ArmSearch, arms: readonly string[]): string | undefined {
  const known = new Set(arms.map(looseSpelling));
  const found = shape.where(
    ({ name, others }) =>
      isFree(name) &&
      !isIncidentalName(name) &&
      others.some((cell) => typeof cell === "string" && known.has(looseSpelling(cell))),
  );
  const [only, another] = finest(found);
  return another ? undefined : only?.column;
}

/** The columns that could each be the arm. `unit` has the rows that are read, and is null if it is not known yet. */
export function armCandidates(search: ArmSearch, unit: Labels | null): Factor[] {
  const settings = settingsIn(search)
    .filter(
      (factor) => !search.isMeasure(factor.column) && !factor.names.some(isDigest) && !isParameter(factor),
    )
    .filter((factor) => LEAST_FILLED * factor.codes.length <= valuesIn(factor));
  const isSure = ({ column, names }: Factor): boolean => settingHint(column) === "arm" || lookLikeArms(names);
  const crossed = settings.filter((factor) => {
    const hint = settingHint(factor.column);
    // Rows that each have an input of their own may each have been routed to an `agent`.
    if (!unit) return isSure(factor) || (hint === "setting" && !hasOwnInput(search.shape));
    const how = crossing(unit, factor);
    if (isSure(factor) || search.isKey(factor.column) || hint === "setting")
      return how === "common" || how === "grid";
    return how === "grid" && !factor.isFlag && hint === null;
  });
  // Where units have one arm each, a column's shape says nothing, but its values or its name may.
  const apart = settings.filter((factor) => !unit || determines(unit, factor));
  // Users are put in buckets at random, and questions by their kind.
  const isKind = ({ column }: Factor): boolean =>
    ["bucket", "cohort"].includes(subjectOf(column).noun) && namesWhatWasAsked(unit?.column ?? "");
  const byValues = apart.filter(({ names }) => lookLikeArms(names));
  const rivals = crossed.filter(({ column }) => settingHint(column) !== null || !describesWork(column));
  const varied = rivals.length > 0 ? rivals : crossed.slice(0, 1);
  const found =
    [varied, byValues, apart.filter((factor) => isSure(factor) && !isKind(factor))].find(
      ({ length }) => length > 0,
    ) ?? [];
  const [first, ...rest] = finest(found);
  if (!first || !unit || rest.length === 0 || found !== varied) return finest(found);
  // What never tells two runs of a unit and an arm apart, as the host that served a model, makes no further arms.
  const cells = combined(unit, first);
  return [
    first,
    ...rest.filter((factor) => settingHint(first.column) !== "arm" || !determines(cells, factor)),
  ];
}

/** Numbers under a name that says nothing. */
export function isParameter({ column, isNumeric }: Factor): boolean {
  return isNumeric && settingHint(column) === null;
}

/** Whether the combinations of the settings were run by plan, so that each is an arm. */
export function areCrossed(settings: Factor[], unit: Labels | null): boolean {
  const arms = combined(settings[0]!, ...settings.slice(1));
  const rows = arms.codes.length;
  if (arms.count > Math.min(MOST_LEVELS, rows / 2)) return false;
  if (settings.some((factor) => factor.column.includes(",") || valuesIn(factor) < rows)) return false;
  if (usualSize(arms) !== null) return true;
  if (!unit && settings.some(isShuffled)) return false;
  const axes = unit ? [unit, ...settings] : settings;
  return settings.every((factor) => axes.every((other) => other === factor || meetsMost(factor, other)));
}

/** Whether most pairs of their values were run. */
function meetsMost(a: Labels, b: Labels): boolean {
  return 2 * combined(a, b).count > a.names.length * b.names.length;
}

/** The columns in which the runs of one unit and arm differ as settings do, and not as results do. */
export function mixedSettings(search: ArmSearch, ids: [Grouping, ...Grouping[]]): Factor[] {
  const { shape } = search;
  const settings = settingsIn(search);
  if (settings.length === 0 && shape.isLong) return [];
  const cells = combined(...ids);
  const rows = cells.codes.length;
  const given = settings.filter(({ column }) => shape.precedesResults(column));
  const isMixed = (factor: Factor): boolean => {
    const { column, names, isFlag } = factor;
    // Scores of several names in one column of values are mixed, whichever rows they are in.
    if (search.isMeasure(column) && search.hasValues) return true;
    const [how, hint] = [crossing(cells, factor), settingHint(column)];
    if (how === "none") return false;
    if (hint === "arm" || hint === "setting") return true;
    if (search.isMeasure(column) || search.isKey(column) || lookLikeArms(names)) return true;
    // What follows from the repeat's number, as a cold start does, is part of repeating.
    const counters = countersIn(shape);
    if (counters.some((counter) => determines(counter, factor))) return false;
    // Output may be a figure, a flag or long text, and those who came back may differ in anything, unless all differ alike.
    const mayBeChance = isParameter(factor) || isFlag || names.some(isDigest) || 3 * cells.count > 2 * rows;
    if (how !== "common" || mayBeChance) return how === "grid";
    if (counters.some((counter) => combined(cells, counter).count === rows)) return false;
    return isEven(factor) || (hint === "number" && given.includes(factor));
  };
  return finest([...settings.filter(isMixed), ...keyIn(search, given, cells)]);
}

/** Columns with a few values, which might hold arms though nothing shows it. */
export function possibleArms(search: ArmSearch): Factor[] {
  return settingsIn(search).filter(
    (factor) => factor.names.length <= 10 && !factor.isFlag && !isParameter(factor),
  );
}
