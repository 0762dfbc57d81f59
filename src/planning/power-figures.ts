// Power, detectable effect and required N of an estimand, at the planned size or at another.
import { lazy } from "../common/lazy.js";
import { solveRising } from "../stats/solve.js";
import { analysisOf, procedureOf } from "./analysis-of.js";
import type { EstimandPlan, Frame, PowerFigures, Requirement } from "./model.js";
import { type Question, adjustedHalfWidth, distinctTests, expectedStatistics, halfWidthIn } from "./power.js";
import { powerWith, requiredRepeats, requiredSize, shortfall } from "./requirement.js";

/** Departures from the plan. The sign of `effect` is ignored; for an estimand with a margin it stands for the margin. */
export interface WhatIf {
  n?: number;
  repeats?: number;
  effect?: number;
  basis?: EstimandPlan["basis"];
}

export function questionOf(frame: Frame, planned: EstimandPlan, basis = planned.basis): Question {
  const { design, structure } = frame;
  const { cells, splits } = distinctTests(design, structure.cells, planned.splits);
  return {
    design,
    structure,
    cells,
    splits,
    analysis: analysisOf(design, procedureOf(frame), planned),
    inflation: basis === "upper" ? (planned.inflation ?? 1) : 1,
    goal: planned.precision === null ? "power" : "precision",
  };
}

/** The size to plan for, or the reason that there is none. */
function sizeAsked(
  planned: EstimandPlan,
  effect = planned.effect ?? planned.margin ?? planned.precision,
): number | string {
  if (planned.noise === null) return "the noise is not known";
  if (effect === null) return "no effect or margin is declared";
  return planned.precision === null && Math.abs(effect) > planned.largest * (1 + 1e-9)
    ? "no N can: a rate cannot move that far"
    : Math.abs(effect);
}

/** Null if the noise is not known, or there is no possible effect to plan for. */
export function powerAt(
  frame: Frame,
  planned: EstimandPlan,
  { n, repeats, effect, basis }: WhatIf = {},
): number | null {
  const size = sizeAsked(planned, effect);
  if (typeof size === "string" || (planned.precision !== null && effect === undefined)) return null;
  return powerWith(
    questionOf(frame, planned, basis),
    size,
    n ?? frame.design.inner.count,
    repeats ?? frame.design.repeats,
  );
}

export function requirementFor(
  frame: Frame,
  planned: EstimandPlan,
  { repeats, effect, basis }: WhatIf = {},
): Requirement {
  const size = sizeAsked(planned, effect);
  if (typeof size === "string") return { size: null, reason: size };
  return requiredSize(questionOf(frame, planned, basis), size, repeats ?? frame.design.repeats);
}

/** The fewest repeats that reach the power with `n` units, or null if repeats cannot. */
export function repeatsFor(
  frame: Frame,
  planned: EstimandPlan,
  { n, effect, basis }: WhatIf = {},
): number | null {
  const size = sizeAsked(planned, effect);
  return typeof size === "string"
    ? null
    : requiredRepeats(questionOf(frame, planned, basis), size, n ?? frame.design.inner.count);
}

/** The size of effect that just reaches the power; null if none that is possible does. */
function detectableOf(question: Question, largest: number): number | null {
  const { inner, repeats } = question.design;
  const guess = 1.5 * (halfWidthOf(question, 0) || 1);
  const reach = (size: number): number =>
    shortfall(question, powerWith(question, size, inner.count, repeats));
  return solveRising(reach, { low: guess * 1e-12, high: Math.min(largest, guess * 1e15), guess });
}

/** Half the width of the widest interval: the reported one if a precision is asked of it, and otherwise unadjusted. */
function halfWidthOf(question: Question, size: number): number {
  const { analysis, repeats } = question.design;
  const trial = { size, repeats, cells: question.cells };
  const width =
    question.goal === "precision"
      ? adjustedHalfWidth(question, trial)
      : halfWidthIn(question, trial, analysis.alpha / 2);
  return width ?? 0;
}

/** Of the test that goes on longest. */
function expectedRunsOf(question: Question, size: number): PowerFigures["expectedRuns"] {
  const { design, structure, analysis, cells, splits } = question;
  const shares = cells
    .flatMap((cell) =>
      splits.flatMap(
        (noise) => expectedStatistics(question, noise, cell, { size, repeats: design.repeats }) ?? [],
      ),
    )
    .map((expected) => analysis.stopping.expectedShare(expected));
  return {
    effect: structure.runs * (shares.length > 0 ? shares.reduce((most, share) => Math.max(most, share)) : 1),
    none: structure.runs * analysis.stopping.expectedShare(null),
  };
}

/** Solving costs many times what one power does, and a passing design in a table of many needs only its power. */
export function powerFiguresOf(
  frame: Frame,
  planned: EstimandPlan,
  basis: EstimandPlan["basis"],
): PowerFigures {
  const { replicated } = frame.structure;
  const question = (): Question => questionOf(frame, planned, basis);
  const size = Math.abs(planned.effect ?? planned.margin ?? 0);
  const detectable = lazy(() => (replicated ? detectableOf(question(), planned.largest) : null));
  const halfWidth = lazy(() => (replicated ? halfWidthOf(question(), size) : null));
  const expectedRuns = lazy(() =>
    replicated && typeof sizeAsked(planned) === "number" ? expectedRunsOf(question(), size) : null,
  );
  const required = lazy(() => requirementFor(frame, planned, { basis }));
  return {
    power: replicated ? powerAt(frame, planned, { basis }) : null,
    get detectable() {
      return detectable();
    },
    get halfWidth() {
      return halfWidth();
    },
    get expectedRuns() {
      return expectedRuns();
    },
    get required() {
      return required();
    },
  };
}
