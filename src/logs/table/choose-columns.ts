// Settles which columns hold the unit and the arm, as far as the user left that open. It chooses where the log leaves
// one sensible reading, and otherwise asks.
import { InputError } from "../../common/errors.js";
import { looseSpelling } from "../../common/spelling.js";
import { code, listed } from "../../common/words.js";
import type { Labels, ReadOptions, RunTable } from "../run-table.js";
import { ARM_NAMES, UNIT_NAMES, asArgument, inExpression, keyOf, namesIn } from "./column-names.js";

import { hasFactorColumns } from "./factor-columns.js";
import {
  areCrossed,
  armByValues,
  armCandidates,
  mixedSettings,
  possibleArms,
  type ArmSearch,
} from "./find-arm.js";
import { namesOf, unitByName, unitWithin, type UnitChoice } from "./find-unit.js";
import { isMeasureName, settingHint } from "./name-hints.js";
import { hasHeader, labelsFor, question, type Role, type Roles } from "./roles.js";
import { Shape, distinct, type Factor } from "./shape.js";
import type { Sheet } from "./sheet.js";
import { isWork, withPlanned } from "./further-loops.js";
import { armByShape, idNumbersRuns, unitByShape } from "./unnamed-roles.js";
import { unpacked } from "./labels.js";

export type Chosen = Partial<Record<"unit" | "arm", string>>;

const NAMES_OF_VALUES = ["name", "key", "variable"];
const UNIT_WORDS =
  " For NAME, write `row` if each row is a unit of its own, or `none` if all rows repeat one task.";

export function chooseColumns(sheet: Sheet, shape: Shape, options: ReadOptions): Chosen {
  const { columns = {}, levels, mixedRepeats } = options;
  const tables = sheet.parts.filter(({ kind, start, end }) => kind !== "tool" && end > start);
  const [first] = tables;
  if (!first) return {};
  const chosen: Chosen = {};
  const given = (): ReadOptions => ({
    ...options,
    columns: { ...columns, unit: chosen.unit ?? columns.unit, arm: chosen.arm ?? columns.arm },
  });
  const labels = (role: Role): Labels => shape.narrowed(unpacked(labelsFor(role, sheet, given())!));
  const isFree = (name: string): boolean => !takenKeys(given()).includes(keyOf(name));
  const usualIn = (names: string[]): string[][] =>
    tables.map((part) => names.filter((name) => isFree(name) && sheet.has(part, name)));
  const settle = (choice: UnitChoice): void => {
    if (typeof choice === "string") return void (chosen.unit = choice);
    const problem =
      choice.length > 0
        ? `the unit could be in ${listed(choice.map(code), "or")}`
        : `no column says which unit a run belongs to, since none is named ${listed(UNIT_NAMES.map(code), "or")}`;
    const summary = sheet.size === 1 ? ". Its one row may be a summary, where a row a run is needed" : "";
    throw question("unit", sheet, first, options, problem + summary, summary ? "" : UNIT_WORDS);
  };

  // Files that each have one usual name are read by it, though the names differ.
  const usualUnits = usualIn(UNIT_NAMES);
  const onlyIds = usualUnits.every((found) => found.join() === "id");
  const hasUnit =
    columns.unit !== undefined ||
    (levels !== undefined && sheet.headings.has(keyOf(levels.inner))) ||
    (!onlyIds && usualUnits.some(({ length }) => length === 1));
  const search = { shape, isFree, level: levels?.inner };
  const metrics = (options.keep ?? []).map(keyOf);
  const unnamed = {
    ...search,
    isFree: (name: string) => isFree(name) && keyOf(name) !== "id" && !metrics.includes(keyOf(name)),
  };
  const goesByShape = !levels && hasHeader(sheet, first);
  const isSurvey = mixedRepeats === "ask" && tables.length === sheet.parts.length;
  let isArmOpen = false;
  const named = hasUnit ? null : unitByName(search);
  const isRowId = named !== null && keyOf(String(named)) === "id" && goesByShape && idNumbersRuns(unnamed);
  const byName = isRowId ? null : named;
  if (byName !== null && !(onlyIds && keyOf(String(byName)) === "id")) settle(byName);
  const inner =
    isSurvey && hasUnit && (columns.unit ?? columns.outer) === undefined ? unitWithin(search) : undefined;
  if (inner !== undefined) chosen.unit = inner;
  const lacksUnit =
    isRowId || (!hasUnit && byName === null && usualUnits.every(({ length }) => length === 0));

  if (
    (columns.arm ?? options.onlyArm) === undefined &&
    !tables.every((part) => hasFactorColumns(sheet, part, options))
  ) {
    const usualArms = usualIn(ARM_NAMES);
    const arms = armSearch(sheet, shape, given());
    const files = new Set(tables.map(({ arm }) => arm));
    const declared = new Set(options.arms?.map(looseSpelling));
    if (usualArms.some(({ length }) => length > 1)) {
      const [only, another] = distinct(
        shape
          .where(({ name }) => isFree(name) && ARM_NAMES.includes(keyOf(name)))
          .filter(({ names }) => names.length > 1),
      );
      if (!another) chosen.arm = only?.column;
    } else if (
      usualArms.every(({ length }) => length === 0) &&
      ![...files].some((file) => declared.has(looseSpelling(file)))
    ) {
      if (options.arms) chosen.arm = armByValues(arms, options.arms);
      if (chosen.arm === undefined && mixedRepeats && files.size === 1) {
        isArmOpen = mixedRepeats === "ask";
        const unit = lacksUnit ? null : labels("unit");
        const settings = armCandidates(arms, unit);
        const found = settings.length === 0 && lacksUnit && goesByShape ? armByShape(unnamed) : settings;
        const names = namesOf(found);
        if (found.length === 1 || (isArmOpen && settings.length > 1 && areCrossed(settings, unit)))
          chosen.arm = names.join();
        else if (found.length > 1 && isArmOpen) {
          const advice = ` For every combination of them, write ${code(names.join())}.`;
          const problem = `the arm could be in ${listed(names.map(code), "or")}`;
          throw question("arm", sheet, first, options, problem, advice);
        }
      }
    }
  }
  if (lacksUnit) settle(!goesByShape ? [] : unitByShape(unnamed, labels("arm")));
  if (isSurvey && (columns.arm ?? columns.outer ?? options.onlyArm) === undefined) {
    const isUnitOpen = columns.unit === undefined && !["row", "none"].includes(chosen.unit ?? "");
    const open = { ...(isUnitOpen && { unit: chosen.unit }), ...(isArmOpen && { arm: chosen.arm }) };
    Object.assign(chosen, withPlanned(armSearch(sheet, shape, given(), ARM_NAMES), labels, open));
  }
  if (chosen.arm === undefined) delete chosen.arm;
  return chosen;
}

function takenKeys({ columns = {}, levels }: ReadOptions): string[] {
  const named = [columns.unit, columns.arm, columns.outer, levels?.inner, levels?.outer];
  return named.flatMap((name) => (name === undefined ? [] : [name, ...namesIn(name)])).map(keyOf);
}

function armSearch(
  sheet: Sheet,
  shape: Shape,
  options: ReadOptions,
  roles: (string | undefined)[] = [],
): ArmSearch {
  const taken = [
    ...takenKeys(options),
    ...UNIT_NAMES,
    ...[...roles, ...(options.keep ?? [])].map((name) => keyOf(name ?? "")),
  ];
  const hasValues = sheet.headings.has("value");
  return {
    shape,
    isFree: (name) => !taken.includes(keyOf(name)),
    isKey: (name) => sheet.keyColumns.has(keyOf(name)),
    isMeasure: (name) => isMeasureName(name) || (hasValues && NAMES_OF_VALUES.includes(keyOf(name))),
    hasValues,
  };
}

export function choiceNote({ unit, arm }: Chosen, { levels }: ReadOptions): string | null {
  const units = { row: "each row as a unit of its own", none: "all rows as repeats of one task" };
  const choices = [
    unit !== undefined &&
      (unit === "row" || unit === "none" ? units[unit] : `${columnsIn(unit)} as the unit`),
    arm !== undefined && `${columnsIn(arm)} as the arm`,
  ].filter((choice) => choice !== false);
  const flags = levels ? ["columns"] : [unit && "--unit", arm && "--arm"].flatMap((flag) => flag || []);
  return choices.length > 0 ? `Read ${listed(choices)}. ${listed(flags.map(code))} can say otherwise.` : null;
}

function columnsIn(choice: string): string {
  const names = namesIn(choice).map(code);
  return names.length > 1 ? `each combination of ${listed(names)}` : code(choice);
}

/**
 * Runs that differ in a setting are no repeats, and their difference is no noise. `options` has the columns that the
 * user named; naming the arm's answers the question. `rows` are those that are read, if not all.
 */
export function vetRepeats(
  sheet: Sheet,
  roles: Roles,
  rows: Int32Array | null,
  options: ReadOptions,
): Pick<RunTable, "notes" | "mixed"> {
  if (!options.mixedRepeats || sheet.parts.some(({ kind }) => kind === "tool")) return { notes: [] };
  const shape = new Shape(sheet, () => rows);
  const { unit, arm, outer } = roles;
  const search = armSearch(
    sheet,
    shape,
    options,
    [unit.column, arm.column, outer?.column].flatMap((name) => namesIn(name ?? "")),
  );
  const mixed = mixedSettings(search, outer ? [unit, arm, outer] : [unit, arm]);
  const [first] = mixed;
  const isNamed = (options.columns?.arm ?? options.onlyArm) !== undefined;
  if (!first) {
    const lacksArms = !isNamed && !options.levels && arm.column === undefined && arm.names.length === 1;
    return { notes: lacksArms ? [oneArmNote(possibleArms(search))] : [] };
  }
  const measure = mixed.find(({ column }) => search.isMeasure(column));
  const problem = measure
    ? `the rows differ in ${withValues(measure)}`
    : `the runs of one unit in one arm differ in ${listed(mixed.map(withValues), "and", 4)}`;
  const notes = [`Counted as repeats, though ${problem}. What that changes is part of the noise.`];
  if (isNamed && !measure) return { notes };

  const { column, names, isNumeric } = measure ?? first;
  const where = `${inExpression(column)} == ${isNumeric ? names[0] : JSON.stringify(names[0])}`;
  const filter = `--where ${asArgument(where)}`;
  const own = arm.column ?? "file";
  // A design is stopped only by a setting that its name shows, since a pattern in the rows may mislead.
  const isSure = !isNamed && !options.factorial && (settingHint(column) ?? "number") !== "number";
  if (options.mixedRepeats === "note")
    return { notes, ...(isSure && { mixed: { problem, where, arm: own } }) };
  const crossed = [
    ...(arm.column !== undefined || arm.names.length > 1 ? [own] : []),
    ...mixed.map((each) => each.column),
  ];
  const work = [unit.column, ...namesOf(mixed)].join();
  const split =
    unit.column !== undefined && mixed.every(isWork)
      ? `a unit, give --unit ${asArgument(work)}`
      : `an arm, give --arm ${asArgument(crossed.join())}`;
  throw new InputError(
    `${sheet.parts[0]?.file}: ${problem}, so they may not ${measure ? "hold one quantity" : "be repeats"}\n` +
      (measure
        ? `To read one of them, give ${filter}. If that column holds units or arms, name it with --unit or --arm.`
        : `To make each ${split}. To read one of them, give ${filter}. If they are repeats, give --arm ${asArgument(own)}.`),
  );
}

function withValues({ column, names }: Factor): string {
  return `${code(column)} (${listed(names.map(code), "or", 3)})`;
}

function oneArmNote(possible: Factor[]): string {
  const such =
    possible.length > 0
      ? `, such as ${listed(
          possible.slice(0, 3).map(({ column }) => code(column)),
          "or",
        )},`
      : ",";
  return `No column is named like an arm, so all runs count as one. If a column holds arms${such} name it with \`--arm\`.`;
}
