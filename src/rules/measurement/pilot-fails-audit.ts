import { code, count, counted, listed, percent } from "../../common/words.js";
import { isBestLeftUnsaid } from "../../design/missing.js";
import { metricColumns } from "../../design/measured.js";
import { type DeliveryCheck, type Design, decides } from "../../design/model.js";
import { judgedAgainst } from "../../design/preference.js";
import type { Pilot } from "../../logs/noise.js";
import { REPEAT_NAMES, keyOf } from "../../logs/table/column-names.js";
import type { EstimandPlan } from "../../planning/model.js";
import { sum } from "../../stats/sum.js";
import { deliveryColumns } from "../audit/treatment-not-delivered.js";
import type { DesignRule } from "../design-rule.js";
import { placeIn } from "../estimands.js";
import { unsafeFix } from "../fixes.js";
import type { Fault } from "../rule.js";

export const pilotFailsAudit: DesignRule = {
  name: "pilot-fails-audit",
  severity: "warning",
  summary: "Results that were run and logged as the pilot was would fail the audit, or lose their verdict.",
  why: "The real runs usually come from the pilot's harness, so its faults return once they have been paid for. This rehearses the audit on the pilot: columns that it lacks, arms under other names, runs with no value and no `missing`, cached runs, arms run one after the other or on different models, hidden clusters and failed `delivery` checks.",
  bad: "pilot: gappy-runs.csv # some runs timed out, and have no score",
  good: "pilot: fresh-runs.csv # every run has a score",
  *check({ design, plan }) {
    const { pilot } = plan;
    if (
      pilot === null ||
      design.comparisons.length === 0 ||
      !["confirmatory", "estimate"].includes(design.purpose)
    )
      return;
    const deciding = plan.estimands.filter(({ estimand }) => decides(estimand));
    yield* unloggedColumns(design, pilot);
    yield* unknownArms(design, deciding);
    yield* lostRuns(deciding);
    for (const { rule, message, details, help } of pilot.audited ?? [])
      yield {
        at: ["pilot"],
        message: `in the pilot, ${message}`,
        details: [...details, `if the results are like that, the audit reports ${code(rule)}`],
        help:
          rule === "treatment-not-delivered"
            ? "mend the treatment or its check; if only some runs are meant to get it, say so with `at_least`"
            : help,
        evidence: { audit: rule },
      };
  },
};

function* unloggedColumns(design: Design, pilot: Pilot): Iterable<Fault> {
  const { estimands, delivery, analysis, units, inner, outer } = design;
  const attributes = Object.keys(units?.[0]?.attributes ?? {});
  const given = [
    "unit",
    "arm",
    ...REPEAT_NAMES,
    inner.name,
    outer?.name ?? "",
    ...attributes,
    ...pilot.columns,
  ];
  const logged = new Set(given.map(keyOf));
  // A pilot of the control alone cannot yet log that the treatment arrived.
  const piloted = new Set(pilot.noise.flatMap((noise) => noise?.arms.map(({ arm }) => arm) ?? []));
  const isPiloted = (check: DeliveryCheck): boolean =>
    (check.kind === "order" ? check.order : [check.arm]).every((arm) => piloted.has(arm));
  const needed = [
    ...estimands.flatMap((estimand, index) =>
      decides(estimand) && !pilot.noise[index] ? metricColumns(estimand) : [],
    ),
    ...estimands
      .filter(decides)
      .flatMap(({ adjustFor }) => (design.assignment.level === "run" ? [] : adjustFor)),
    ...delivery.filter(isPiloted).flatMap(deliveryColumns),
    ...analysis.within,
    ...analysis.by,
    // `checks.0` is an item of the column `checks`.
  ].filter((column) => !logged.has(keyOf(column)) && !logged.has(keyOf(column).replace(/\.\d.*/, "")));
  const columns = [...new Set(needed)];
  if (columns.length === 0) return;
  yield {
    at: ["pilot"],
    message: `the pilot has no column ${listed(columns.map(code), "or", 4)}, which the results will need`,
    details: [`Its columns are ${listed(pilot.columns.map(code), "and", 12)}.`],
    help: "make sure that the real runs log it: without it they get no verdict",
    evidence: { columns },
  };
}

/** A pilot of fewer arms, or of more, is plainly of other arms, and only lends its noise. */
function* unknownArms(design: Design, deciding: EstimandPlan[]): Iterable<Fault> {
  const noise = deciding.find(({ pilot }) => pilot !== null)?.pilot;
  if (!noise || judgedAgainst(design) !== null) return;
  const [logged, planned] = [noise.arms.map(({ arm }) => arm), design.arms.map(({ name }) => name)];
  const unknown = logged.filter((arm) => !planned.includes(arm));
  if (unknown.length === 0 || logged.length !== planned.length) return;
  yield {
    at: ["pilot"],
    message: `the pilot's runs are under ${listed(unknown.map(code), "and", 4)}, which the design does not have`,
    details: [
      `Its arms are ${listed(planned.map(code))}. If the results are named like the pilot, the audit reports \`arm-missing\`.`,
    ],
    help: "give the arms the names that the log will have, unless the pilot is of other arms",
    evidence: { audit: "arm-missing", arms: unknown },
  };
}

function* lostRuns(deciding: EstimandPlan[]): Iterable<Fault> {
  const counts = deciding.flatMap((planned) => {
    const arms = planned.pilot?.arms;
    if (!arms) return [];
    const total = (key: "runs" | "missing" | "cached"): number => sum(arms.map((arm) => arm[key]));
    return [
      { planned, runs: total("runs") + total("missing"), missing: total("missing"), cached: total("cached") },
    ];
  });
  const replayed = counts.find(({ cached }) => cached > 0);
  if (replayed)
    yield {
      at: ["pilot"],
      message: `${count(replayed.cached)} of the pilot's ${counted(replayed.runs, "run")} came from a cache`,
      details: [
        "In the results, a replayed run is lost, and the verdict must survive its going the other way.",
      ],
      help: "turn the cache off for the real runs",
      evidence: { audit: "lost-runs", cached: replayed.cached },
    };
  for (const { planned, runs, missing } of counts) {
    const { metric, type, missing: declared } = planned.estimand;
    if (missing === 0 || declared !== null) continue;
    const value = type === "binary" ? "fail" : "drop";
    const fix = unsafeFix(`Write ${code(`missing: ${value}`)}`, [{ at: placeIn(planned, "missing"), value }]);
    yield {
      at: placeIn(planned, "metric"),
      message: `${code(metric)} has no value in ${count(missing)} of the pilot's ${counted(runs, "run")}, and the design does not say what such a run counts as`,
      details: [
        `A verdict must then survive counting ${percent(missing / runs)} of the runs against it, or the audit reports \`lost-runs\`.`,
      ],
      help: "add `missing: fail`, a number such as `missing: 0`, or `missing: drop` to claim something only of the runs that have a value",
      evidence: { audit: "lost-runs", metric, missing, runs },
      fixes: isBestLeftUnsaid(planned.estimand) ? [] : [fix],
    };
  }
}
