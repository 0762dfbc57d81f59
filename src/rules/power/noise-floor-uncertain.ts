import { code, percent } from "../../common/words.js";
import { type TypedNoise, decides } from "../../design/model.js";
import type { EstimandPlan, Plan } from "../../planning/model.js";
import { powerAt } from "../../planning/power-figures.js";
import type { DesignContext, DesignRule } from "../design-rule.js";
import { type Some, metricsOf, named, placeIn, pointAt, some } from "../estimands.js";
import { scoreExample } from "../examples.js";
import type { Fault } from "../rule.js";
import { enlarge, offerFixes } from "../fixes.js";
import { requiredSizes, fallsShort } from "./required-size.js";

/** A modest error in a guessed SD. */
const MISJUDGED = 1.25;

export const noiseFloorUncertain: DesignRule = {
  name: "noise-floor-uncertain",
  severity: "warning",
  summary: "The noise figures are guesses, or come from too little data for the power to be safe.",
  why: "The required size grows with the square of the SD, so a guess that is a fifth too low leaves an experiment a third too small. A pilot's figures are estimates too: the plan should also hold at their upper bound, which the true variance is under four times in five.",
  bad: scoreExample({ noise: "{ sd: 12, source: assumed }" }),
  good: scoreExample({ noise: "{ sd: 12, n: 80, source: last month's runs }" }),
  *check(context) {
    const { design, plan } = context;
    const deciding = plan.estimands.filter(({ estimand }) => decides(estimand));
    const guessed = deciding.filter(({ estimand, noise }) => noise !== null && isGuessed(estimand.noise));
    if (some(guessed)) yield guesses(plan, guessed);
    const borderline = deciding.filter(
      ({ point, upper }) => !fallsShort(design, point) && fallsShort(design, upper),
    );
    if (some(borderline)) yield thinEvidence(context, borderline);
  },
};

function isGuessed({ overallSd, sd, icc, source }: TypedNoise): boolean {
  const typed = overallSd !== null || Object.keys(sd).length + Object.keys(icc).length > 0;
  return typed && (source === null || /^\s*(assumed|$)/i.test(source));
}

function guesses(plan: Plan, guessed: Some<EstimandPlan>): Fault {
  const [first] = guessed;
  const unsourced = guessed.every(({ estimand }) => estimand.noise.source === null);
  return {
    ...pointAt(guessed, "noise", "source"),
    message: `the noise figures for ${named(guessed)} ${unsourced ? "have no source" : "are guesses"}`,
    details: [costOfMisjudging(plan, first)],
    help: unsourced
      ? "say where they came from in `noise.source`, or measure them with `ablint noise`"
      : "measure them with `ablint noise`, on a pilot or on logs that you already have",
    evidence: { metrics: metricsOf(guessed), sources: guessed.map(({ estimand }) => estimand.noise.source) },
  };
}

/** For a number metric, more noise is the same as less effect. */
function costOfMisjudging(plan: Plan, planned: EstimandPlan): string {
  const size = planned.effect ?? planned.margin;
  const power = planned.figures?.power ?? 0;
  const worse =
    size && planned.estimand.type === "number" ? powerAt(plan, planned, { effect: size / MISJUDGED }) : null;
  return worse === null || power - worse < 0.02
    ? "The power and the required size are only as good as these figures."
    : `If the true SDs are ${percent(MISJUDGED - 1)} larger, the power for ${code(planned.estimand.metric)} falls from ${percent(power)} to ${percent(worse)}.`;
}

function thinEvidence(context: DesignContext, borderline: Some<EstimandPlan>): Fault {
  const [first] = borderline;
  const [power, powerAtUpperBound] = [first.point?.power ?? 0, first.upper?.power ?? 0];
  const cautious = borderline.map((planned) => ({
    ...planned,
    basis: "upper" as const,
    figures: planned.upper,
  }));
  const [size] = requiredSizes(context.plan, cautious).affordable;
  return {
    at: first.estimand.noise.n === null ? ["pilot"] : placeIn(first, "noise", "n"),
    message: `the power for ${named(borderline)} holds only if the noise is no larger than was measured`,
    details: [
      `For ${code(first.estimand.metric)} it is ${percent(power, 3)} as measured, and ${percent(powerAtUpperBound, 3)} at the upper bound of the noise, which is exceeded one time in five.`,
    ],
    evidence: { metrics: metricsOf(borderline), power, powerAtUpperBound, inflation: first.inflation },
    ...offerFixes(size !== undefined && enlarge(context, size), { text: "measure the noise on more units" }),
  };
}
