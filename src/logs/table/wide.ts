// Tables with a column an arm: `task, old, new`, or `task, old_cost, new_cost`. They are turned into a row a run.
import { InputError } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { looseSpelling } from "../../common/spelling.js";
import { code, listed } from "../../common/words.js";
import type { Json } from "../../common/json.js";
import { outcomeValue } from "../../design/expression/values.js";
import { writtenDuration } from "../text/duration.js";
import { writtenNumber } from "../text/written-number.js";
import type { Column } from "./column.js";
import type { ReadOptions } from "../run-table.js";
import { ARM_NAMES, asArgument, firstMetric, keyOf, namesIn } from "./column-names.js";
import {
  isIncidentalName,
  isModelName,
  isRepeatName,
  metricHint,
  settingHint,
  unitHint,
  wordsOf,
} from "./name-hints.js";
import type { Heading, Sheet } from "./sheet.js";

/** One arm's values of one metric. */
export interface WideColumn {
  name: string;
  arm: string;
  metric: string;
}

const CONTROL =
  /^(?:control|ctrl|base(?:line)?|old|plain|normal|original|vanilla|naive|bm25|serial|sequential|zero[-_ ]?shot|without\b.*|without_.+|no[-_ ].+|.+[-_ ]off)$/i;
/** `input_tokens` and `delta_tokens` are no arms beside `baseline_tokens`. */
const NO_ARM =
  /^(?:input|output|prompt|completion|cached?|total|both|only|either|neither|sum|avg|mean|median|min|max|sd|std|n|delta|diff|difference|saved|savings?|ratio|change|pct|percent|improvement|speedup|gain|reduction|lift|uplift)$/;
const STAGE =
  /load|pars|train|predict|infer|retriev|generat|judg|build|compil|setup|init|read|writ|insert|search|[ed][ne]cod|crypt|sign/i;
const COMPARED = /^(?:both|only|either|neither)[-_ ]/i;
const ANSWERS = ["answer", "response", "output"];
/** What the metric is called, if the columns are named after the arms alone. */
const UNNAMED = "value";

/** Null if the table has a row a run. `--arm columns` says that it does not. */
export function wideColumns(sheet: Sheet, options: ReadOptions): WideColumn[] | null {
  const named = options.columns?.arm;
  const namesAbsent = (word: string): boolean =>
    namesIn(named ?? "").some((name) => keyOf(name) === word) && !sheet.headings.has(word);
  const isAsked = namesAbsent("columns");
  // Questions about the lengthened table offer its column `arm`, so that answer must lead to the same table.
  const isOpen = named === undefined || namesAbsent("arm");
  if (!isAsked && (!isOpen || !(options.mixedRepeats || options.arms) || hasArms(sheet))) return null;
  const metric = firstMetric(options);
  const found =
    metric !== undefined && sheet.headings.has(keyOf(metric)) ? [] : bestSplit(sheet, options, isAsked);
  if (found.length > 0) return found;
  if (!isAsked) return null;
  throw new InputError(
    `${sheet.parts[0]?.file}: for a column an arm, the table needs two columns of numbers, named like \`old\` and \`new\` or, for the metric \`cost\`, like \`old_cost\` and \`new_cost\``,
  );
}

function hasArms({ parts, headings }: Sheet): boolean {
  if (parts.some(({ kind, arm }) => kind === "tool" || arm !== parts[0]!.arm)) return true;
  return [...headings.values()].some(({ name, key, column, watched }) => {
    if (key === "treatment" && headings.has("control")) return false;
    const cells = column ?? watched;
    return (
      ARM_NAMES.includes(key) || (settingHint(name) === "arm" && cells !== null && cells.others.length > 1)
    );
  });
}

function bestSplit(sheet: Sheet, options: ReadOptions, isAsked: boolean): WideColumn[] {
  const { arms: declared = [], columns } = options;
  const spelt = firstMetric(options);
  const wanted = spelt && keyOf(spelt);
  const ids = [columns?.unit, columns?.outer].map((name) => keyOf(name ?? ""));
  const isMetric = ({ name, key, column, watched, sample }: Heading): boolean =>
    holdsNumbers(column ?? watched ?? sample) &&
    key !== "id" &&
    !ids.includes(key) &&
    unitHint(name) === null &&
    !isRepeatName(name);
  const names = [...sheet.headings.values()].filter(isMetric).map(({ name }) => name);
  const known = new Set(declared.map(looseSpelling));
  const splits = names.flatMap(splitsOf).filter(({ metric }) => !sheet.headings.has(keyOf(metric)));
  // Two may be the stages of one run, but three or more that each have a result, at a cost of their own, are rivals.
  const haveOwnCosts = (family: WideColumn[]): boolean =>
    family.length > 2 &&
    family.every(
      ({ name, arm, metric }) =>
        (metricHint(metric)?.kind !== "outcome" || /^(?:correct|passed|solved)$/i.test(metric)) &&
        !STAGE.test(arm) &&
        !sheet.headings.has(keyOf(`total_${metric}`)) &&
        splits.some(
          (other) => other.arm === arm && other.name !== name && metricHint(other.metric)?.kind === "cost",
        ),
    );
  const haveOwnAnswers = (family: WideColumn[]): boolean =>
    family.every(
      ({ arm, metric }) =>
        metricHint(metric)?.kind === "outcome" &&
        ANSWERS.some((word) =>
          [`${arm}_${word}`, `${arm}.${word}`, `${word}_${arm}`].some((name) =>
            sheet.headings.has(keyOf(name)),
          ),
        ),
    );
  // Only rivals are faster or cheaper than each other.
  const areRaced = (family: WideColumn[]): boolean =>
    metricHint(family[0]!.metric)?.kind === "cost" &&
    names.some((name) => wordsOf(name).some((word) => ["speedup", "improvement"].includes(word)));
  const isFamily = (family: WideColumn[]): boolean => {
    const arms = family.map(({ arm }) => arm.toLowerCase());
    if (arms.length < 2) return false;
    // Under one key, `scores.no_invention` is a criterion, unless another is named for what it lacks.
    const isCriterion = (arm: string, index: number): boolean =>
      /^no[-_ ]/.test(arm) &&
      family[index]!.name.toLowerCase().endsWith(`.${arm}`) &&
      !arms.some((other) => other !== arm && other.includes(arm.slice(3)));
    return (
      isAsked ||
      arms.some(
        (arm, index) => (CONTROL.test(arm) && !isCriterion(arm, index)) || known.has(looseSpelling(arm)),
      ) ||
      arms.every(isModelName) ||
      haveOwnCosts(family) ||
      haveOwnAnswers(family) ||
      areRaced(family) ||
      arms.join() === "a,b" ||
      areLettered(arms)
    );
  };
  const hasOutcome = (others: string[]): boolean =>
    !isAsked && wanted === undefined && others.some((name) => metricHint(name)?.kind === "outcome");

  const families = [...groupBy(splits, ({ metric }) => keyOf(metric)).values()].filter(isFamily);
  const isLikely = ([{ metric }]: (typeof families)[number]): boolean =>
    wanted === undefined ? !isAsked || metricHint(metric) !== null : keyOf(metric) === wanted;
  const likely = families.filter(isLikely).sort((a, b) => b[0].arm.length - a[0].arm.length);
  const best = likely.find(([{ metric }]) => wanted !== undefined || !namesArms(metric));
  const [titled] = likely;
  if (!best && titled)
    return hasOutcome(names) ? [] : titled.map(({ name }) => ({ name, arm: name, metric: UNNAMED }));
  if (best) {
    const arms = new Set(best.map(({ arm }) => arm));
    const found = splits.filter(({ arm }) => arms.has(arm));
    // Arms that each have their own users only stand side by side.
    const ownIds = [...sheet.headings.values()]
      .flatMap(({ name }) => splitsOf(name))
      .filter(({ name, arm, metric }) => arms.has(arm) && unitHint(metric) === "id" && !names.includes(name));
    const others = names.filter((name) => !found.some((each) => each.name === name) && !COMPARED.test(name));
    return hasOutcome(others) && !families.some(haveOwnAnswers) ? [] : [...found, ...ownIds];
  }
  const bare = names
    .filter((name) => known.has(looseSpelling(name)) || (isArmName(name) && !isIncidentalName(name)))
    .map((name) => ({ name, arm: name, metric: spelt ?? UNNAMED }));
  const ofDesign = bare.filter(({ arm }) => known.has(looseSpelling(arm)));
  if (ofDesign.length > 1) return ofDesign;
  return isFamily(bare) && !hasOutcome(names) ? bare : [];
}

/** What `group_a` and `group_b` share says that they are arms, and not what was measured. */
function namesArms(shared: string): boolean {
  return ARM_NAMES.includes(keyOf(shared)) || (settingHint(shared) ?? "number") !== "number";
}

/** As `config_a` and `config_b` are. */
function areLettered(arms: string[]): boolean {
  const [stem, another] = new Set(arms.map((arm) => arm.replace(/[._ ](?:[a-z]|v?\d)$/, "")));
  return another === undefined && (settingHint(stem!) ?? "number") !== "number";
}

function holdsNumbers(column: Column | undefined): boolean {
  const isNumber = (cell: Json): boolean =>
    typeof cell === "string"
      ? Boolean(outcomeValue(cell) !== undefined || writtenNumber(cell) || writtenDuration(cell))
      : typeof cell === "boolean";
  return column !== undefined && (column.hasNumbers || column.others.slice(0, 2).some(isNumber));
}

function isArmName(name: string): boolean {
  return !wordsOf(name).some((word) => NO_ARM.test(word));
}

/** Each way to read a name as an arm before or after a metric. */
function splitsOf(name: string): WideColumn[] {
  return [...name.matchAll(/[._ -]+|(?<=[a-z])(?=[A-Z(])/g)]
    .flatMap(({ index, 0: gap }) => {
      const [before, after] = [name.slice(0, index), name.slice(index + gap.length)];
      return [
        { name, arm: before, metric: after },
        { name, arm: after, metric: before },
      ];
    })
    .filter(({ arm, metric }) => arm !== "" && metric !== "" && isArmName(arm) && metricHint(arm) === null);
}

/** Fills `long` with a row for each row and arm of `wide`, which has kept all these columns. */
export function lengthen(wide: Sheet, columns: WideColumn[], long: Sheet): Sheet {
  const byArm = groupBy(columns, ({ arm }) => arm);
  const spread = new Set(columns.map(({ name }) => keyOf(name)));
  // A figure of the whole row, such as the arms' difference, is no arm's.
  const isFigure = ({ name, watched }: Heading): boolean =>
    watched?.hasNumbers === true && !settingHint(name);
  const shared = [...wide.headings.values()].filter(
    (heading) => !spread.has(heading.key) && !isFigure(heading),
  );
  const hasUnit =
    columns.some(({ metric }) => unitHint(metric) === "id") ||
    shared.some(({ name, key }) => key === "id" || unitHint(name) !== null || wide.holdsIds(name));
  const cellsOf = (name: string): Heading => wide.headings.get(keyOf(name))!;
  for (const source of wide.parts) {
    const part = long.begin(source);
    const copy = (row: number, { column, watched }: Heading, name: string, to: number): void => {
      const [from, target] = [column ?? watched, long.column(part, name)];
      if (from) target?.copy(to, from, row);
    };
    for (let row = source.start; row < source.end; row++)
      for (const [arm, own] of byArm) {
        const to = long.addRow(part, wide.positionOf(row));
        long.addCell(part, to, "arm", arm);
        // The values of one row belong together, whatever else names it.
        if (!hasUnit) long.addCell(part, to, "unit", row + 1);
        for (const heading of shared) copy(row, heading, heading.name, to);
        for (const { name, metric } of own) copy(row, cellsOf(name), metric, to);
      }
  }
  long.isReshaped = true;
  for (const note of wide.notes) long.notes.add(note);
  const alone = code(`--metric ${asArgument(columns[0]!.name)}`);
  long.notes.add(
    `The table has a column an arm: ${listed([...byArm.keys()].map(code))}. If not, name one, as in ${alone}.`,
  );
  return long;
}
