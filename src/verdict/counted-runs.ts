// The caveats that say which runs a claim is about.
import { type AuditContext, isSummed } from "../audit/context.js";
import { CAUSES, type ArmLedger, type Flow, type Ledger } from "../audit/ledger.js";
import { whereParts } from "../audit/where.js";
import { code, count, counted, figure, listed, pluralOf } from "../common/words.js";
import type { Design } from "../design/model.js";
import { isSpent } from "../logs/attempts.js";
import { sum } from "../stats/sum.js";
import type { FragileResult } from "./fragility.js";
import type { Caveat } from "./model.js";
import { plannedDays } from "../design/model.js";
import { totalOf } from "../audit/sums/accounts.js";

const MOST_NAMED = 4;

/** Nothing tells units that never came from units that an arm drove away unlogged, and this share could make a win. */
const NOTABLY_SHORT = 0.01;

export function countedRuns(runs: AuditContext, { flows }: Ledger): Caveat[] {
  const {
    design,
    slips: { copies, strays, undated },
  } = runs;
  const strayUnits = isSummed(runs)
    ? totalOf(runs, strays, ({ units }) => units)
    : new Set(strays.map((row) => (runs.units.ofRow[row] === -1 ? -1 - row : runs.units.ofRow[row]))).size;
  const { labels } = whereParts(design);
  const arms = flows[0]?.arms ?? [];
  const filters = listed(
    design.analysis.exclude.map(({ text }) => code(text)),
    "or",
    MOST_NAMED,
  );
  const texts: [string, string | false][] = [
    ["run-count", trafficText(runs, arms)],
    [
      "run-count",
      copies.length > 0 &&
        `the log's ${counted(copies.length, "doubled row")} ${copies.length === 1 ? "was" : "were"} counted once`,
    ],
    [
      "arm-missing",
      strayUnits > 0 &&
        `${counted(strayUnits, design.inner.name)} with no id or arm, or logged twice, ${strayUnits === 1 ? "was" : "were"} left out`,
    ],
    [
      "run-count",
      undated.length > 0 &&
        `${counted(undated.length, "run")} with no time ${undated.length === 1 ? "was" : "were"} taken to have come too late`,
    ],
    [
      "run-count",
      runs.units.twins !== undefined && `ids such as ${listed(runs.units.twins.map(code))} are taken for one`,
    ],
    [
      "uneven-exclusions",
      runs.resumed.size > 0 &&
        `${counted(runs.resumed.size, "run")} met a rate limit or an outage, and ${runs.resumed.size === 1 ? "was" : "were"} made again`,
    ],
    [
      "results-filtered",
      labels.length > 0 && `only rows where ${listed(labels.map(({ text }) => code(text)))} are counted`,
    ],
    [
      "uneven-exclusions",
      clause(
        arms,
        (arm) => arm.excluded,
        (be) => `${be} excluded, where ${filters}`,
      ),
    ],
    ...flows.flatMap((flow) =>
      lossTexts(flow, flows.length > 1).map((text): [string, string | false] => ["lost-runs", text]),
    ),
  ];
  return texts.flatMap(([rule, text]) => (text ? [{ rule, text }] : []));
}

function trafficText(
  { design, progress: { units: logged, missed, late, day } }: AuditContext,
  arms: ArmLedger[],
): string | false {
  const units = pluralOf(design.inner.name);
  if (day !== undefined && late > 0)
    return `only the first ${counted(plannedDays(design)!, "day")} are counted, and not ${counted(late, "later run")}`;
  if (missed !== null) {
    const stricter = `${count(logged)} ${units} are counted where ${count(missed)} were planned, so the test is a little stricter`;
    if (missed - logged < NOTABLY_SHORT * missed) return stricter;
    const split = arms.map(({ arm, assigned }) => `${count(assigned)} under ${code(arm)}`);
    return `${stricter}, but takes the others never to have come (the runs are ${listed(split, "and", MOST_NAMED)})`;
  }
  return (
    late > 0 && `only the planned ${units} that came first are counted, and not ${counted(late, "later run")}`
  );
}

function lossTexts({ metrics, imputedAs, arms }: Flow, namesMetrics: boolean): (string | false)[] {
  const whose = namesMetrics ? ` for ${listed(metrics.map(code), "and", MOST_NAMED)}` : "";
  // A run that is killed at a limit has spent more than any that finished, and no worst case from those allows for it.
  const hasCrashed = imputedAs === null && metrics.some(isSpent) && arms.some(({ errored }) => errored > 0);
  const beyond = hasCrashed
    ? ", though a run that crashed or timed out may have spent far more than any other"
    : "";
  const unpaired = sum(arms.map((arm) => arm.unpaired));
  const partners =
    unpaired > 0 ? `, with ${count(unpaired)} more that then had nothing to be compared with` : "";
  const dropped = (arm: ArmLedger): number => sum(CAUSES.map((cause) => arm[cause])) - arm.imputed;
  return [
    clause(
      arms,
      (arm) => arm.imputed,
      (be) => `${be} lost${whose} and counted as ${figure(imputedAs ?? 0, 6)}`,
    ),
    clause(arms, dropped, (be) => `${be} lost${whose} and left out${partners}${beyond}`),
  ];
}

/** "7 of 720 runs (3 under `old`, 4 under `new`) were …"; false if there are none. */
function clause(
  arms: ArmLedger[],
  runsOf: (arm: ArmLedger) => number,
  predicate: (be: string) => string,
): string | false {
  const some = arms.filter((arm) => runsOf(arm) > 0);
  const total = sum(some.map(runsOf));
  const split = some.map((arm) => `${some.length > 1 ? `${count(runsOf(arm))} ` : ""}under ${code(arm.arm)}`);
  const whole = counted(sum(arms.map(({ assigned }) => assigned)), "run");
  return (
    total > 0 &&
    `${count(total)} of ${whole} (${listed(split, "and", MOST_NAMED)}) ${predicate(total === 1 ? "was" : "were")}`
  );
}

export function dependenceCaveats(
  { estimands }: Design,
  fragile: FragileResult[],
  isWithheld = false,
): Caveat[] {
  const metrics = [...new Set(fragile.map(({ estimand }) => code(estimands[estimand]!.metric)))];
  if (metrics.length === 0) return [];
  const text = isWithheld
    ? `a verdict on ${listed(metrics)} would depend on the lost runs, so none is given yet`
    : `the verdict on ${listed(metrics)} is about the runs that have a value, and might not hold with the others`;
  return [{ rule: "lost-runs", text }];
}
