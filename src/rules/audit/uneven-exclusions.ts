import { type AuditContext, dueRows, isPlaced } from "../../audit/context.js";
import { causeReader } from "../../audit/ledger.js";
import { pText } from "../../common/p-value.js";
import { code, count, counted, listed, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { levelName } from "../../design/model.js";
import { type Sides, bothSides, positionOf } from "../../inference/contrast.js";
import { columnTotal } from "../../stats/sum.js";
import type { Fault } from "../rule.js";
import type { AuditRule } from "./audit-rule.js";
import { type Loss, flatteringLosses, lossReader, lossesByArm, unevennessP } from "./losses.js";
import { rowEvidence, seeRows } from "./rows.js";
import { trimmedUnits } from "./trimmed-units.js";
import { mayErr } from "../../logs/run-flags.js";

export const UNEVEN_LEVEL = 0.01;
const WORDS: Record<Loss | "retried", string> = {
  excluded: "excluded",
  errored: "with an error",
  empty: "without a value",
  absent: "absent from the log",
  filtered: "removed by `results.where`",
  cached: "replayed from a cache",
  exited: "with an exit code other than 0",
  retried: "made more than once",
};

export const UNEVEN_HELP = {
  lost: "find why this arm's runs are lost and run the experiment again; if failing is a real outcome, log it as a value of the metric, or plan for it with `missing`",
  retried: "retry only on faults that no arm can cause, such as an outage, and run the experiment again",
  arm: "`missing: 0` makes these crashes free, which helps this arm: log what they spent, or make them again",
  reference:
    "`missing` counts these runs as failed, but nothing shows that they were made: make them, or log a row with an `error` for each that crashed",
};

export const unevenExclusions: AuditRule = {
  name: "uneven-exclusions",
  family: "audit",
  severity: "error",
  milder: "warning",
  summary:
    "Exclusions, lost runs, errors, non-zero exits or retries fall on one arm more than chance explains (p < 0.01).",
  why: "An arm that times out on the hard tasks looks cheap and accurate on those that are left. When the treatment decides which runs survive, the survivors cannot be compared; and an arm that is retried more gets more chances. A lost run that `missing` gives a value is not counted, unless that value helps the claim: a crash that counts as free, or a paired reference's absent run that counts as failed. A run whose `attempt` is not the first was retried. An exclusion that reads a column which the log lacks gets a warning. A non-zero exit that only repeats a logged failure is passed over. Losses are compared over independent units, so two tasks that lose all 20 repeats are two events.",
  bad: "long:  0 of 24 runs have no value\nshort: 20 of 24 runs have no value",
  good: "long:  1 of 24 runs has no value\nshort: 2 of 24 runs have no value",
  *check(context) {
    const lossOf = lossReader(context);
    const lost = suspects(context).filter((row) => lossOf(row) !== null && isPlaced(context, row));
    yield* uneven(context, lost, lossOf);
    yield* uneven(
      context,
      context.retried.filter((row) => isPlaced(context, row)),
      () => "retried",
    );
    for (const { rows, helps } of flatteringLosses(context))
      yield* uneven(context, rows, causeReader(context), helps);
    yield* trimmedUnits(context);
    yield* unreadExclusions(context);
  },
};

/** The rows that something may have befallen. Most logs can show it only by a missing value. */
function suspects(context: AuditContext): number[] {
  const { table, excluded, metrics } = context;
  if (excluded.includes(1) || mayErr(table) || table.has("exit_code")) return dueRows(context);
  return [...new Set(metrics.flatMap((metric) => metric?.lost ?? []))].sort(
    (first, second) => first - second,
  );
}

function* uneven(
  context: AuditContext,
  lost: number[],
  lossOf: (row: number) => keyof typeof WORDS | null,
  onlyOn?: keyof Sides<number>,
): Iterable<Fault> {
  const { design, structure, table, armOf } = context;
  if (lost.length === 0) return;
  const arms = lossesByArm(context, lost);
  const pairs = comparedPairs(design);
  const tests = pairs.length;
  const rate = (arm: number): number => columnTotal(arms[arm]!.lost) / columnTotal(arms[arm]!.runs);
  const [worst] = pairs
    .map((comparison) => bothSides((side) => positionOf(design, comparison[side])))
    .filter((pair) => !onlyOn || rate(pair[onlyOn]) === Math.max(rate(pair.arm), rate(pair.reference)))
    .map((pair) => ({ pair, p: tests * unevennessP(context, arms, pair, UNEVEN_LEVEL / tests) }))
    .sort((first, second) => first.p - second.p);
  if (!worst || worst.p >= UNEVEN_LEVEL) return;

  const sideOf = (arm: number): { arm: string; lost: number; runs: number } => ({
    arm: design.arms[arm]!.name,
    lost: columnTotal(arms[arm]!.lost),
    runs: columnTotal(arms[arm]!.runs),
  });
  const { arm, reference } = worst.pair;
  const [more, fewer] = rate(arm) > rate(reference) ? [arm, reference] : [reference, arm];
  const named = lost.filter((row) => armOf[row] === more);
  const kinds = Object.entries(WORDS).flatMap(([kind, words]) => {
    const runs = named.filter((row) => lossOf(row) === kind).length;
    return runs > 0 ? [`${count(runs)} ${words}`] : [];
  });
  const share = (at: number): string =>
    `${count(sideOf(at).lost)} of ${counted(sideOf(at).runs, "run")} (${percent(rate(at))})`;
  const isRetry = lossOf(named[0]!) === "retried";
  yield {
    at: named.some((row) => lossOf(row) === "excluded")
      ? ["analysis", "exclude"]
      : ["arms", sideOf(more).arm],
    message: `${code(sideOf(more).arm)} ${isRetry ? "retries" : "loses"} ${share(more)}, and ${code(sideOf(fewer).arm)} ${share(fewer)}`,
    details: [
      `tested by ${levelName(design, structure.level)}, that is more than chance explains (${pText(worst.p)})`,
      `${listed(kinds)}: ${seeRows(table, named)}`,
    ],
    help: UNEVEN_HELP[onlyOn ?? (isRetry ? "retried" : "lost")],
    evidence: { ...rowEvidence(table, named), arms: [sideOf(more), sideOf(fewer)], p: worst.p },
  };
}

/** A log may lack a column such as `timed_out` only because it never happened, so this is no error. */
function* unreadExclusions({ design, table }: AuditContext): Iterable<Fault> {
  for (const [index, { text, columns }] of design.analysis.exclude.entries()) {
    const absent = columns.filter((column) => !table.has(column) && column !== "error");
    if (absent.length === 0) continue;
    yield {
      at: ["analysis", "exclude", index],
      severity: "warning",
      message: `the log has no column ${listed(absent.map(code), "or")}, which ${code(text)} reads`,
      details: ["it counts as missing in every run, so no run is excluded on its account"],
      help: "if some runs should have been excluded, add the column to the log",
      evidence: { columns: absent },
    };
  }
}
