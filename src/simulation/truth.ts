// The world that one estimand's experiments are drawn from.
import { at } from "../common/at.js";
import { hasTerms } from "../design/factorial.js";
import { type Passes, passesOf } from "../design/measured.js";
import type { Comparison, Factorial } from "../design/model.js";
import { repeatsOfSides } from "../design/repeats.js";
import type { Analysis } from "../inference/analysis.js";
import {
  type Contrast,
  type Sides,
  contrastOf,
  departureShare,
  gapOf,
  reachOf,
} from "../inference/contrast.js";
import {
  type ComparisonNoise,
  type EffectVariances,
  type Explained,
  type Moments,
  type Sharing,
  type Variances,
  withShared,
} from "../inference/variance.js";
import { EFFECT_LEVELS } from "../planning/effect-variance.js";
import type { EstimandPlan, Layout, Plan } from "../planning/model.js";
import { sharingOf } from "../planning/sample.js";
import { sum } from "../stats/sum.js";
import { fixedOffsets } from "./fixed-offsets.js";

export interface ArmTruth {
  /** The rate, if the metric is binary; otherwise the distance from the baseline arm. */
  mean: number;
  variances: Variances;
  /** τ² between this arm and the baseline. */
  effectVariances: EffectVariances;
  /** The part of that which this arm's own values carry. */
  departures: EffectVariances;
}

export interface Truth {
  /** Each level's share of p(1-p), if the metric is binary. */
  shares: Variances | null;
  /** For pass@k and pass^k, whose values the arms' means then are. */
  passes: Passes | null;
  arms: ArmTruth[];
  explained?: Explained;
  /** The comparison that figures are reported for. Its reference is the baseline; every other arm has the effect. */
  focus: Sides<number>;
  /** All of that comparison's arms. Of a main effect or an interaction, `focus` holds the first two. */
  compared: number[];
  /** Whether the baseline is the reference of every comparison. If not, no arm is special, and all depart alike. */
  anchored: boolean;
}

export function truthOf(
  plan: Plan,
  { estimand, noise: noises }: EstimandPlan & { noise: ComparisonNoise[] },
  { measure }: Analysis,
  focus: ComparisonNoise,
  effect: number,
): Truth {
  const { design, structure } = plan;
  const contrast = contrastOf(design, focus);
  const fixed = fixedOffsets(plan, estimand);
  const drawn = (arm: ArmTruth): ArmTruth => ({
    ...arm,
    variances: withShared(arm.variances, { outer: 0, inner: 0 }, fixed),
  });
  const place = {
    shares: estimand.type === "binary" ? focus.variances.reference : null,
    passes: passesOf(estimand),
    focus: { arm: at(contrast.arms, 0), reference: at(contrast.arms, 1) },
    compared: contrast.arms,
    explained: focus.explained,
  };
  const anchored = noises.every(({ reference }) => reference === focus.reference);
  const baseline = measure.moments(focus, effect, repeatsOfSides(design, focus));
  const sharing = sharingOf(design, structure.layout);
  if (design.factorial && hasTerms(design)) {
    const arms = factorialArms(
      design.factorial,
      contrast,
      { sharing, layout: structure.layout },
      effect,
      (change) => measure.moments(focus, change, repeatsOfSides(design, focus)),
    );
    return { arms: arms.map(drawn), anchored: false, ...place };
  }
  const arms = design.arms.map(({ name }): ArmTruth => {
    const isBaseline = name === focus.reference;
    const side = isBaseline ? "reference" : "arm";
    const repeats = repeatsOfSides(design, { ...focus, arm: name });
    const own = isBaseline ? baseline : measure.moments(noiseOfArm(name, noises, focus), effect, repeats);
    const carried = anchored ? Number(!isBaseline) : 0.5;
    return {
      mean: own.means[side],
      // An offset that the arms share must cancel in their difference, so it has one size in them all.
      variances: withShared(own.variances[side], baseline.variances.reference, sharing),
      effectVariances: own.effectVariances,
      departures: departuresOf(own.effectVariances, carried, structure.layout),
    };
  });
  return { arms: arms.map(drawn), anchored, ...place };
}

/** At other levels an arm's own variance holds the effect's already, or the units are fixed. */
function departuresOf(effects: EffectVariances, share: number, layout: Layout): EffectVariances {
  const carried = (level: keyof EffectVariances): number =>
    EFFECT_LEVELS[layout].includes(level) ? share * effects[level] : 0;
  return { outer: carried("outer"), inner: carried("inner") };
}

/** Every main effect and interaction that is tested is `effect`. `momentsAt` takes a change from the reference side. */
function factorialArms(
  { factors, cells, terms }: Factorial,
  { arms, weights }: Contrast,
  { sharing, layout }: { sharing: Sharing; layout: Layout },
  effect: number,
  momentsAt: (change: number) => Moments,
): ArmTruth[] {
  const interacts = terms.some(({ changes }) => changes.length > 1);
  const heights = cells.map(({ levels }) => {
    // Centred, so that their products add to no main effect.
    const steps = factors.map(
      (factor, index) => 1 / factor.levels.length - Number(levels[index] === factor.levels[0]),
    );
    const products = steps.flatMap((step, index) => steps.slice(0, index).map((other) => step * other));
    return effect * (sum(steps) + (interacts ? sum(products) : 0));
  });
  const references = arms.filter((_, term) => at(weights, term) < 0);
  const base = sum(references.map((arm) => at(heights, arm))) / references.length;
  const { variances, effectVariances } = momentsAt(effect / reachOf(weights));
  const departures = departuresOf(effectVariances, departureShare(weights), layout);
  return heights.map((height, arm) => {
    const own = momentsAt(height - base);
    const side = references.includes(arm) ? "reference" : "arm";
    return {
      mean: own.means.arm,
      variances: withShared(own.variances[side], variances.reference, sharing),
      effectVariances: { outer: 2 * departures.outer, inner: 2 * departures.inner },
      departures,
    };
  });
}

/** The figures of a comparison that the arm is in, turned so that it is the `arm` side against the baseline's mean. */
function noiseOfArm(name: string, noises: ComparisonNoise[], focus: ComparisonNoise): ComparisonNoise {
  const has = (side: keyof Comparison) => (noise: Comparison) => noise[side] === name;
  const noise = [focus, ...noises].find(has("arm")) ?? noises.find(has("reference")) ?? focus;
  const arm = noise.variances[noise.reference === name ? "reference" : "arm"];
  return { ...noise, mean: focus.mean, variances: { arm, reference: focus.variances.reference } };
}

export function trueDifference(truth: Truth, { arms, weights }: Contrast): number {
  const compared = arms.map((arm) => at(truth.arms, arm));
  return gapOf(weights, compared);
}
