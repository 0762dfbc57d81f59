import { type AuditContext, dueRows, isPlaced } from "../../audit/context.js";
import { pText } from "../../common/p-value.js";
import { code, count, counted, listed, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { levelName } from "../../design/model.js";
import { bothSides, positionOf } from "../../inference/contrast.js";
import { columnTotal } from "../../stats/sum.js";
import type { Fault } from "../rule.js";
import type { AuditRule } from "./audit-rule.js";
import { FLATTERS, type Flattery, flatteringLosses } from "./flattering-losses.js";
import { type Loss, lossReader, lossesByArm, unevennessP } from "./losses.js";
import { rowEvidence, seeRows } from "./rows.js";
import { trimmedUnits } from "./trimmed-units.js";
import { mayErr } from "../../logs/run-flags.js";
import { oddValues } from "./odd-values.js";
import { tellingExclusions } from "./telling-exclusions.js";

export const UNEVEN_LEVEL = 0.01;
const WORDS: Record<Loss | "retried" | "free", string> = {
  excluded: "excluded",
  errored: "with an error",
  empty: "without a value",
  absent: "absent from the log",
  filtered: "removed by `results.where`",
  cached: "replayed from a cache",
  exited: "with an exit code other than 0",
  retried: "made more than once",
  free: "that spent nothing",
};

const LOSS_OF: Record<Flattery, keyof typeof WORDS> = {
  freeCrashes: "errored",
  cheapCrashes: "errored",
  rerunFailures: "retried",
  absentFailures: "absent",
  blankFailures: "empty",
  outages: "errored",
  idleFailures: "free",
};

export const UNEVEN_HELP = {
  lost: "find why this arm's runs are lost and run the experiment again; if failing is a real outcome, log it as a value of the metric, or plan for it with `missing`",
  free: "a run that spent nothing was not made or not priced: log what these spent; if this arm is meant to make runs free, say so beforehand with `missing: 0`",
  idleFailures: "these runs count as failed, but used no tokens or time, so they were never made: make them",
  retried: "retry only on faults that no arm can cause, such as an outage, and run the experiment again",
  freeCrashes:
    "`missing: 0` makes these crashes free, which helps this arm: log what they spent, or make them again",
  cheapCrashes:
    "these runs spent less than most because they did not finish, which helps this arm: find why, and run the experiment again",
  rerunFailures:
    "none of this arm's other runs failed, as when failures are run again: put the first attempts back",
  absentFailures:
    "`missing` counts these runs as failed, but nothing shows that they were made: make them, or log a row with an `error` for each that crashed",
  blankFailures:
    "`missing` counts these runs as failed, but nothing shows that they did fail: log their results, or an `error` for each that crashed",
  outages:
    "these runs count as failed, but a rate limit or an outage is no fault of their arm: make them again, and add the new rows to the log",
};

export const unevenExclusions: AuditRule = {
  name: "uneven-exclusions",
  family: "audit",
  severity: "error",
  milder: "warning",
  summary:
    "Exclusions, lost runs, errors, non-zero exits or retries fall on one arm more than chance explains (p < 0.01).",
  why: "An arm that times out on the hard tasks looks cheap and accurate on the rest, and one that is retried more gets more chances. A lost run that `missing` gives a value counts only if that helps the claim: a cheap or free crash, or a reference's unexplained blank or, if paired, its absent or idle run or outage. `attempt` shows retries, as does `retries` if no other run fails. Excluded runs that favour the reference get a warning, or an error if they split pairs. So that one broken task is one event, losses are compared over independent units.",
  bad: "long:  0 of 24 runs have no value\nshort: 20 of 24 runs have no value",
  good: "long:  1 of 24 runs has no value\nshort: 2 of 24 runs have no value",
  *check(context) {
    const lossOf = lossReader(context);
    const lost = suspects(context).filter((row) => lossOf(row) !== null && isPlaced(context, row));
    const free = new Set(context.metrics.flatMap((metric) => metric?.free ?? []));
    const unevenLosses = [...uneven(context, lost, (row) => (free.has(row) ? "free" : lossOf(row)))];
    yield* unevenLosses;
    yield* uneven(
      context,
      context.retried.filter((row) => isPlaced(context, row) && !context.resumed.has(row)),
      () => "retried",
    );
    if (unevenLosses.length === 0)
      for (const [kind, rows] of flatteringLosses(context))
        yield* uneven(context, rows, () => LOSS_OF[kind], kind);
    if (unevenLosses.length === 0) yield* tellingExclusions(context);
    yield* trimmedUnits(context);
    yield* unreadExclusions(context);
  },
  caveats: oddValues,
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
  flattery?: Flattery,
): Iterable<Fault> {
  const { design, structure, table, armOf } = context;
  if (lost.length === 0) return;
  const onlyOn = flattery && FLATTERS[flattery];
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
    help: UNEVEN_HELP[
      flattery ?? (isRetry ? "retried" : named.every((row) => lossOf(row) === "free") ? "free" : "lost")
    ],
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
