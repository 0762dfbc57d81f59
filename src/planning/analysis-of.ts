// A design's analysis. The declared one counts `design.unit`, and the sound one the independent level.
import { poolsRuns } from "../design/measured.js";
import type { Design, Level } from "../design/model.js";
import { fewestRepeats } from "../design/repeats.js";
import { evenReference } from "../inference/adjustments/even-reference.js";
import { adjustmentsOf } from "../inference/adjustments/index.js";
import type { Analysis, Procedure } from "../inference/analysis.js";
import { contrastOf, positionOf } from "../inference/contrast.js";
import { estimatorAt } from "../inference/estimator.js";
import { familyOf } from "../inference/family.js";
import type { MeasureSetting } from "../inference/measure.js";
import { measureOf } from "../inference/measures/index.js";
import { type Registered, stoppingRuleOf } from "../inference/stopping/index.js";
import type { EstimandPlan, Frame } from "./model.js";
import { membersOf } from "./sample.js";
import { hypothesisOf, inProportion } from "./hypothesis-of.js";
import { type Course, plannedCourse } from "../inference/stopping/resize.js";
import { byLook } from "../schedule/looks.js";

export function procedureOf(
  { design, structure }: Pick<Frame, "design" | "structure">,
  { level = structure.level, registered }: { level?: Level; registered?: Registered } = {},
): Procedure {
  const family = familyOf(design.analysis, structure.family);
  return {
    contrasts: design.comparisons.map((comparison) => contrastOf(design, comparison)),
    estimator: estimatorAt(level, design),
    test: design.analysis.test,
    family,
    stopping: stoppingRuleOf(design.analysis, family, structure, registered),
  };
}

/** Null unless the design resizes. */
export function courseOf(
  { design, structure }: Pick<Frame, "design" | "structure">,
  procedure: Procedure,
): Course | null {
  const { analysis, inner } = design;
  if (analysis.resize === null) return null;
  return plannedCourse({ ...analysis, resize: analysis.resize }, procedure, {
    unitsByLook: byLook(design, inner.count),
    shares: structure.lookShares,
  });
}

export type Claim = Pick<EstimandPlan, "estimand" | "direction" | "margin" | "threshold" | "noise" | "mean">;

export function analysisOf(
  design: Design,
  procedure: Procedure,
  claim: Claim,
  seen?: MeasureSetting["seen"],
): Analysis {
  const { estimand, threshold, noise } = claim;
  const { kind, level } = procedure.estimator;
  const members = level === "outer" ? membersOf(design) : 1;
  const measure = measureOf(estimand, {
    unpaired: kind === "between",
    blocked: kind === "blocked",
    members,
    repeats: fewestRepeats(design),
    noise,
    seen,
  });
  return {
    role: estimand.role,
    contrasts: procedure.contrasts,
    test: procedure.test,
    family: procedure.family,
    stopping: procedure.stopping,
    estimator: poolsRuns(estimand) ? { ...procedure.estimator, weighsBySize: true } : procedure.estimator,
    adjustments:
      estimand.against !== undefined
        ? [evenReference(positionOf(design, estimand.against))]
        : adjustmentsOf(estimand, design.repeatsVary ? null : design.repeats),
    scale: estimand.scale,
    measure: inProportion(measure, claim),
    hypothesis: hypothesisOf(design, claim),
    threshold: Math.abs(threshold ?? 0),
  };
}
