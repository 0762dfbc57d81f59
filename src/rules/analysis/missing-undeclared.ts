import { counted } from "../../common/words.js";
import { isBestLeftUnsaid } from "../../design/missing.js";
import { decides } from "../../design/model.js";
import type { DesignRule } from "../design-rule.js";
import { metricsOf, named, placeIn, pointAt, some } from "../estimands.js";
import { unsafeFix } from "../fixes.js";

/** From about here, losing 1% of the runs can move a rate by a standard error. */
const LARGE = 10_000;

export const missingUndeclared: DesignRule = {
  name: "missing-undeclared",
  severity: "note",
  summary: "A design of 10,000 runs or more does not say what a lost run counts as.",
  why: "Without `missing`, a verdict must survive counting each lost run against it. In a large experiment a small share can outweigh the effect. Numbers that should fall, such as costs, are exempt.",
  bad: `n: 6000`,
  good: `n: 6000
estimand:
  metric: score
  missing: 0
  effect: 3
  ceiling: 20
  noise: { mean: 60, sd: { task: 12, run: 8 }, source: last month's runs }`,
  *check({ design, plan }) {
    if (design.purpose !== "confirmatory" || plan.structure.runs < LARGE) return;
    const estimands = plan.estimands.filter(
      ({ estimand }) => decides(estimand) && estimand.missing === null && !isBestLeftUnsaid(estimand),
    );
    if (!some(estimands)) return;
    yield {
      ...pointAt(estimands, "metric"),
      message: `${named(estimands, "does", "do")} not say what a lost run counts as`,
      details: [`Among ${counted(plan.structure.runs, "run")}, losing even 1% may then cost the verdict.`],
      help: "add `missing: fail`, a number such as `missing: 0`, or `missing: drop` to claim something only of the runs that have a value",
      evidence: { metrics: metricsOf(estimands) },
      fixes: [
        unsafeFix(
          "Count a lost pass or fail as a failure, and drop a lost number",
          estimands.map((planned) => ({
            at: placeIn(planned, "missing"),
            value: planned.estimand.type === "binary" ? "fail" : "drop",
          })),
        ),
      ],
    };
  },
};
