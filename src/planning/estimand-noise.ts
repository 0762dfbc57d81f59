// An estimand's noise over all of its comparisons, and the test that it leaves weakest.
import { nearest } from "../common/nearest.js";
import { code, counted, pluralOf } from "../common/words.js";
import { metricColumns, passesOf } from "../design/measured.js";
import type { Design } from "../design/model.js";
import { overRepeatsText } from "../design/quantity-text.js";
import { repeatsOfSides } from "../design/repeats.js";
import { fewestRunsFor } from "../inference/measures/quantile.js";
import { meanOf } from "./ceiling.js";
import { type Split, knownIn, noiseFloorOf, splitsOf } from "./comparison-noise.js";
import { boundsApplied } from "./effect-variance.js";
import type { Cell, EstimandPlan, Frame } from "./model.js";
import type { NoiseSetting } from "./noise-setting.js";
import { withOtherFactors } from "./other-factors.js";
import { type PilotArms, pooledVariance } from "./pilot-figures.js";
import { questionOf } from "./power-figures.js";
import { type Question, expectedStatistics } from "./power.js";
import { scaledCell } from "./sample.js";
import { isAllTyped } from "./upper-bound.js";
import { askedOf } from "../design/averages.js";
import { gainOf } from "./covariate-gain.js";
import { inOwnUnits } from "./known-variance.js";
import { isInShares } from "./units-of-measure.js";

const NO_VARIANCE = "its noise figures show no variance at all";
/** A design that is too small for its test is ranked as it would be at this many times the size. */
const GROWN = 1_000;

/** Gives the estimand its noise figures, or says which are missing. */
export function withNoise(frame: Frame, outline: EstimandPlan, pilot: PilotArms): EstimandPlan {
  const { design, structure } = frame;
  const { estimand } = outline;
  const settings = design.comparisons.map((comparison): NoiseSetting => {
    const mean = meanOf(estimand, pilot, comparison.reference);
    const typed = { ...estimand, noise: inOwnUnits(estimand.noise, mean) };
    const known = knownIn({ design, estimand: typed, pilot, comparison, mean });
    return { design, estimand: typed, layout: structure.layout, pilot, comparison, mean, known };
  });
  const planned = { ...outline, ...noiseFloors(settings) };
  const outcomes = settings.map((setting) => {
    const splits = splitsOf(setting);
    return typeof splits === "string"
      ? splits
      : splits.map((split) => withOtherFactors(setting, outline.effect, split));
  });
  const missing =
    unmeasurable(design, planned, pilot) ??
    outcomes.find((outcome) => typeof outcome === "string") ??
    missingMean(planned) ??
    (showsOneOutcome(frame, planned, pilot) ? NO_VARIANCE : null);
  if (missing !== null) return { ...planned, missing: absentColumn(frame, planned) ?? missing };
  return withWeakest(
    frame,
    planned,
    outcomes.filter((outcome) => typeof outcome !== "string"),
  );
}

function noiseFloors(settings: NoiseSetting[]): Pick<EstimandPlan, "noiseFloor" | "noisiestArm"> {
  const [first] = settings;
  const noiseFloor = first ? noiseFloorOf(first, "reference") : null;
  let noisiestArm: EstimandPlan["noisiestArm"] = null;
  for (const setting of settings) {
    const floor = noiseFloorOf(setting, "arm") ?? 0;
    if (floor > (noisiestArm?.noiseFloor ?? noiseFloor ?? Infinity) * (1 + 1e-9))
      noisiestArm = { arm: setting.comparison.arm, noiseFloor: floor };
  }
  return { noiseFloor, noisiestArm };
}

/** What a measure needs beyond a mean's figures. */
function unmeasurable(design: Design, { estimand, mean }: EstimandPlan, pilot: PilotArms): string | null {
  const { quantile } = estimand;
  if (quantile !== null && pilot.arms.length === 0)
    return `a quantile's noise depends on the shape of the runs, which takes a pilot with ${counted(fewestRunsFor(quantile), "run")} or more in an arm`;
  const passes = passesOf(estimand);
  return passes && mean === null && meanOf(estimand, pilot, design.control ?? "") !== null
    ? `${overRepeatsText(passes)} depends on how much ${pluralOf(design.inner.name)} differ, and its \`icc\` is not known`
    : null;
}

function missingMean({ estimand, effect, margin, precision, mean }: EstimandPlan): string | null {
  if (askedOf(estimand) === null || (effect ?? margin ?? precision) !== null) return null;
  if (isInShares(estimand, mean)) return "its `cv` is a share of a mean that is not known";
  const key = estimand.effect ? "effect" : estimand.margin ? "margin" : "precision";
  return `the ${key} is a percentage of a mean that is ${mean === null ? "not known" : "zero, and any share of zero is zero"}`;
}

/** Whether a rate comes from a pilot in which no arm ever varied. */
function showsOneOutcome({ design }: Frame, { estimand }: EstimandPlan, { arms }: PilotArms): boolean {
  if (estimand.type !== "binary" || estimand.noise.mean !== null || isAllTyped(design, estimand))
    return false;
  return arms.length > 0 && !pooledVariance(arms, "overall") && !pooledVariance(arms, "run");
}

function absentColumn({ pilot }: Frame, { estimand, pilot: measured }: EstimandPlan): string | null {
  if (pilot === null || measured !== null) return null;
  const logged = new Set(pilot.columns.map((column) => column.toLowerCase()));
  const needed = metricColumns(estimand);
  const absent = needed.find((name) => !logged.has(name.toLowerCase()));
  if (absent === undefined) return null;
  const meant = nearest(absent, pilot.columns);
  return `the pilot has no column ${code(absent)}${meant ? ` (did you mean ${code(meant)}?)` : ""}`;
}

/** `splits` holds each comparison's. */
function withWeakest(frame: Frame, planned: EstimandPlan, unadjusted: Split[][]): EstimandPlan {
  const { design, structure } = frame;
  const { explained, remark } = gainOf(design, planned);
  const skewness = planned.pilot?.skewness;
  const shape = { ...(explained && { explained }), ...(skewness && { skewness }) };
  const splits =
    explained || skewness
      ? unadjusted.map((own) =>
          own.map((split) => ({ ...split, noise: Object.assign({}, split.noise, shape) })),
        )
      : unadjusted;
  const { estimand, effect, margin, largest, direction } = planned;
  const possible = { ...planned, splits: splits.flat().map(({ noise }) => noise) };
  const question = questionOf(frame, possible);
  const size = Math.min(Math.abs(effect ?? margin ?? 0), largest);
  const worst = splits
    .map((candidates) => noisiest(question, candidates, size))
    .filter((split) => split !== null);
  const weakest = worst.reduce<Ranked | null>(noisier, null);
  if (weakest === null) return planned;
  if (weakest.variance === 0 && largest > 0) return { ...planned, missing: NO_VARIANCE };
  const { noise, cell, assumptions } = weakest;
  const trueEffect = effect === null ? 0 : direction * size;
  const { effectVariances } = question.analysis.measure.moments(
    noise,
    trueEffect,
    repeatsOfSides(design, noise),
  );
  const bounds =
    estimand.type !== "binary" || passesOf(estimand)
      ? []
      : boundsApplied({ design, estimand, layout: structure.layout }, noise.effectVariances, effectVariances);
  return {
    ...possible,
    noise: worst.map((split) => split.noise),
    weakest: { comparison: { arm: noise.arm, reference: noise.reference }, cell },
    assumptions: [...assumptions, ...bounds, ...(remark === null ? [] : [remark])].map((text) => ({
      about: "noise",
      text,
    })),
  };
}

interface Ranked extends Split {
  cell: Cell;
  /** Of the estimate. */
  variance: number;
}

/** Of equals, the first. */
function noisier(first: Ranked | null, second: Ranked): Ranked {
  return first === null || second.variance > first.variance * (1 + 1e-9) ? second : first;
}

/** The split and cell in which the estimate varies most. */
function noisiest(question: Question, candidates: Split[], size: number): Ranked | null {
  const { design, structure } = question;
  const { layout, replicated } = structure;
  const repeats = replicated || layout !== "blocked" ? design.repeats : 2;
  let found: Ranked | null = null;
  for (const { noise, assumptions } of candidates) {
    for (const cell of question.cells) {
      const testable = replicated ? cell : scaledCell(design, cell, GROWN);
      const variance =
        expectedStatistics(question, noise, testable, { size, repeats })?.[0]?.variance ?? Infinity;
      found = noisier(found, { noise, assumptions, cell, variance });
    }
  }
  return found;
}
