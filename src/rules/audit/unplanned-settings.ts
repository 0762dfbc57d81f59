// The part of `setting-drift` about settings that the design never mentions.
import { type PlacedRuns, isPlaced, memberAt } from "../../audit/context.js";
import { type Label, labelOf, memberCount } from "../../audit/unit-labels.js";
import { at } from "../../common/at.js";
import { code, listed, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import type { Comparison, Design } from "../../design/model.js";
import { judgedAgainst } from "../../design/preference.js";
import { keyOf } from "../../logs/table/column-names.js";
import { wordsOf } from "../../logs/table/name-hints.js";
import { independenceP } from "../../stats/contingency.js";
import { sum } from "../../stats/sum.js";
import type { Fault } from "../rule.js";
import { type Difference, differencesIn, textsIn } from "../settings.js";
import { STAND_IN_COLUMNS, standIns } from "./stand-ins.js";

/** A setting with one of these words may change anything. */
const WHOLE_SYSTEM =
  /^(?:agent|harness|scaffold|config|configuration|profile|preset|setup|pipeline|stack|submission|command|cmd|args)$/;
const MODEL =
  /^(?:models?|llms?|provider|vendor|engine|backend|deployment|endpoint|checkpoint|weights|router?|routing|fallback|cascade)$/;
const VERSION =
  /^(?:version|ver|release|build|commit|sha|rev|revision|branch|tag|image|cli|app|sdk|framework|library|package|tool|runtime)$/;

const JUDGE = /^(?:judge|grader|evaluator|scorer|rubric)$/;
const LIMIT = /^(?:max|limits?|budget|cap|turns|steps|iterations|tokens|timeout|effort|reasoning|thinking)$/;

/** For each column, the words of a setting that would change it. A tool's `provider` may be the model's whole id. */
const EXPLAINED_BY = new Map([
  ["model", MODEL],
  ["model_name", MODEL],
  ["model_id", MODEL],
  ["model_version", MODEL],
  ["provider", MODEL],
  ["version", VERSION],
  ["agent_version", VERSION],
  ["harness_version", VERSION],
  ["temperature", /^(?:temperature|temp|sampling|sampler|decoding)$/],
  ...["judge", "grader"].flatMap((name) =>
    ["", "_model", "_version"].map((ending) => [name + ending, JUDGE] as const),
  ),
  ...[
    "max_turns",
    "max_steps",
    "max_iterations",
    "max_tokens",
    "time_limit",
    "reasoning_effort",
    "thinking_budget",
  ].map((column) => [column, LIMIT] as const),
]);

export const SETTING_COLUMNS = [...EXPLAINED_BY.keys(), ...STAND_IN_COLUMNS];

const LEVEL = 0.001;

/** The share of one arm's runs that would have to change for the arms to have the same mix. */
const LEAST_SHIFT = 0.05;

/** A column with more values than this is drawn for each run, and no setting. */
const MOST_VALUES = 50;

/** By value, a count for each arm. */
type Mix = Map<Label, number[]>;

/** `declared` are the settings that are held to the plan instead. */
export function* unplannedSettings(runs: PlacedRuns, declared: string[]): Iterable<Fault> {
  const { design, table } = runs;
  if (judgedAgainst(design) !== null) return;
  yield* standIns(runs);
  const taken = [
    ...declared,
    ...design.estimands.map(({ metric }) => metric),
    ...(table.arm.column ?? "").split(","),
  ].map(keyOf);
  const reported = new Set<RegExp>();
  for (const [column, words] of EXPLAINED_BY) {
    if (!table.has(column) || taken.includes(column) || reported.has(words)) continue;
    const mix = mixOf(runs, column);
    if (mix === null) continue;
    const pair = comparedPairs(design).find((each) => {
      const rows = countsOf(design, mix, each);
      return (
        differ(rows) &&
        !isExplained(
          design,
          each,
          words,
          [...mix.keys()].filter((_, value) => rows.some((row) => row[value]! > 0)),
        )
      );
    });
    if (!pair) continue;
    reported.add(words);
    yield drift(design, column, mix, pair);
  }
}

/** Runs where every unit gets every arm; otherwise units, whose runs would not be independent. */
function mixOf(runs: PlacedRuns, column: string): Mix | null {
  const { design, table, rows, armOf, excluded } = runs;
  const { level } = design.assignment;
  const last: unknown[] = Array.from({ length: level === "run" ? 0 : memberCount(runs, level) });
  const byCell = new Map<unknown, number[] | null>();
  const mix: Mix = new Map();
  for (const row of rows) {
    if (!isPlaced(runs, row) || excluded[row]) continue;
    const cell = table.value(column, row);
    if (!byCell.has(cell)) {
      const label = labelOf(cell);
      if (label !== null && !mix.has(label))
        mix.set(
          label,
          design.arms.map(() => 0),
        );
      if (mix.size > MOST_VALUES) return null;
      byCell.set(cell, label === null ? null : mix.get(label)!);
    }
    const [counts, member] = [byCell.get(cell), level === "run" ? -1 : memberAt(runs, level, row)];
    if (!counts || last[member] === counts) continue;
    if (member >= 0) last[member] = counts;
    counts[armOf[row]!]!++;
  }
  return mix;
}

function countsOf(design: Design, mix: Mix, { arm, reference }: Comparison): number[][] {
  return [arm, reference].map((side) => {
    const position = design.arms.findIndex(({ name }) => name === side);
    return [...mix.values()].map((counts) => at(counts, position));
  });
}

function differ(rows: number[][]): boolean {
  const [one, other] = [at(rows, 0), at(rows, 1)];
  const [n, m] = [sum(one), sum(other)];
  if (n * m === 0) return false;
  const shift = sum(one.map((own, value) => Math.abs(own / n - at(other, value) / m))) / 2;
  const isConstant = one.includes(n) && other.includes(m) && Math.min(n, m) > 1;
  return shift >= LEAST_SHIFT && (isConstant || independenceP(rows, LEVEL) < LEVEL);
}

function isExplained(design: Design, pair: Comparison, words: RegExp, logged: Label[]): boolean {
  const differences = differencesIn(design, pair);
  const isNamedIn = (names: string[]): boolean =>
    logged.every((value) =>
      names.some((name) =>
        typeof labelOf(name) === "number" || name.length < 3
          ? labelOf(name) === value
          : String(value).includes(name.toLowerCase()),
      ),
    );
  const valuesOf = ({ values }: Difference): string[] =>
    textsIn([values.arm, values.reference]).map(({ text }) => text);
  return (
    // Arms that are only names may differ in anything.
    differences.every(({ setting }) => setting === "arm") ||
    logged.every((value) => value === labelOf(pair.arm) || value === labelOf(pair.reference)) ||
    differences.some((difference) => mayChange(difference.setting, words) || isNamedIn(valuesOf(difference)))
  );
}

/** `llm.model`, `model_name` and `agent` may change the model; `model.prompt` and `agent_prompt` do not. */
function mayChange(setting: string, words: RegExp): boolean {
  const noun =
    wordsOf(setting).findLast((word) => !/^(?:id|name|file|path|size|tier|family|url)$/.test(word)) ?? "";
  const isOfModel =
    words === MODEL && VERSION.test(noun) && wordsOf(setting).some((word) => MODEL.test(word));
  // No system brings its own judge, but each model has its own limits.
  if (words === JUDGE) return wordsOf(setting).some((word) => JUDGE.test(word));
  if (words === LIMIT && MODEL.test(noun)) return true;
  return words.test(noun) || WHOLE_SYSTEM.test(noun) || isOfModel;
}

function drift(design: Design, column: string, mix: Mix, pair: Comparison): Fault {
  const values = [...mix.keys()];
  const details = countsOf(design, mix, pair).map((counts, side) => {
    const shares = counts
      .map((own, value) => ({ share: own / sum(counts), value: code(String(values[value])) }))
      .filter(({ share }) => share > 0)
      .sort((one, other) => other.share - one.share)
      .map(({ share, value }) => (share === 1 ? value : `${value} (${percent(share)})`));
    return `under ${code(side === 0 ? pair.arm : pair.reference)} it is ${listed(shares, "and", 3)}`;
  });
  return {
    at: ["arms"],
    message: `${code(column)} differs between ${code(pair.arm)} and ${code(pair.reference)}, and their settings do not say so`,
    details: [listed(details), "that is a second change, and its effect passes for the treatment's"],
    help: `run both arms with the same ${code(column)}; if it is meant to differ, add it to each arm's settings and to \`treatment\``,
    evidence: { setting: column, ...pair, logged: values.slice(0, 10) },
  };
}
