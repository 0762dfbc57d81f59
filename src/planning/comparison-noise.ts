// The noise that a comparison's test will meet, with what had to be assumed, or what is missing.
import { at } from "../common/at.js";
import { code, listed } from "../common/words.js";
import { armsBehind } from "../design/factorial.js";
import { type ByLevel, type Estimand, type Level, levelName } from "../design/model.js";
import { EVEN } from "../design/preference.js";
import { type Sides, bothSides, positionOf } from "../inference/contrast.js";
import type { ComparisonNoise, Variances } from "../inference/variance.js";
import { stratifiesByOuter } from "../schedule/unit-groups.js";
import { EFFECT_LEVELS, type EffectVariance, effectVarianceAt, fromDifferences } from "./effect-variance.js";
import { type KnownVariance, knownShares, knownVariance, openLevels, withRestAt } from "./known-variance.js";
import { keptIn } from "./kept-share.js";
import { levelAt } from "./measured-mean.js";
import { type NoiseSetting, acrossLevel, sdOf } from "./noise-setting.js";
import { type PilotArms, hasArm, pooledVariance, standIns, weightedStandIns } from "./pilot-figures.js";
import { isUnpaired } from "./sample.js";

/** One way that the noise may lie over the levels. */
export interface Split {
  noise: ComparisonNoise;
  assumptions: string[];
}

/** A clause that says which figure is lacking. */
type Missing = string;

/** An arm's run-to-run SD; null if it is not known apart from the other levels'. */
export function noiseFloorOf(setting: NoiseSetting, side: keyof Sides<number>): number | null {
  if (lacksRate(setting)) return null;
  const known = setting.known[side];
  const isUnsplit = Boolean(known.rest) && openLevels(setting.design, known.levels).length > 1;
  const { run } = isUnsplit ? known.levels : withRestAt(setting.design, known);
  return run === undefined ? null : sdOf(setting, run);
}

/** Every split that the known figures allow and that could be the worst for the test. */
export function splitsOf(setting: NoiseSetting): Split[] | Missing {
  if (lacksRate(setting)) return "its rate in the reference arm is not known";
  const { known } = setting;
  const isJudged = setting.estimand.type === "preference";
  const ofDifferences = isJudged ? null : fromDifferences(setting, known.reference.levels);
  const splits: Split[] = [];
  for (const { place, assumption } of ofDifferences ? [AT_INNER] : placings(setting, known.reference)) {
    const levels = bothSides((side) => withRestAt(setting.design, known[side], place));
    const split =
      missingLevel(setting, levels) ??
      (isJudged ? ofJudgements(setting, levels.arm) : withEffects(setting, levels, ofDifferences));
    if (typeof split === "string") return split;
    const assumptions = [assumption, absentArms(setting), ...split.assumptions];
    splits.push({ noise: split.noise, assumptions: assumptions.filter((text) => text !== undefined) });
  }
  return splits;
}

function lacksRate({ estimand, mean }: NoiseSetting): boolean {
  return estimand.type === "binary" && mean === null;
}

/** The arms share their figures, unless a pilot measured each one's variance. */
export function knownIn({
  design,
  estimand,
  pilot,
  comparison,
  mean,
}: Omit<NoiseSetting, "known" | "layout">): NoiseSetting["known"] {
  if (estimand.type === "preference") {
    const typed = isUnmeasured(estimand, pilot) ? { ...estimand.noise, overallSd: EVEN } : estimand.noise;
    return bothSides(() => knownVariance(design, typed, standIns(pilot, comparison.arm)));
  }
  // The smaller an arm, the more its variance adds to a term's.
  const errorShare = (arm: string): number => 1 / at(design.assignment.weights, positionOf(design, arm));
  const isBinary = estimand.type === "binary";
  if (!isBinary && pilot.arms.length > 0)
    return bothSides((side) =>
      knownVariance(design, estimand.noise, weightedStandIns(pilot, comparison[side], errorShare)),
    );
  const shared = isBinary
    ? knownShares(design, estimand.noise, pilot.arms, mean ?? 0)
    : knownVariance(design, estimand.noise, []);
  return { arm: shared, reference: shared };
}

/** Where the variance that no figure places is put. */
interface Placing {
  place?: Level;
  assumption?: string;
}

const AT_INNER: Placing = { place: "inner" };

function placings(setting: NoiseSetting, { levels, rest }: KnownVariance): Placing[] {
  const { design, layout } = setting;
  const open = openLevels(design, levels);
  if (!rest || open.length < 2) return [{}];
  // With one arm a unit, run noise does no more harm than the same variance between units.
  const runIsNoWorse = design.assignment.level !== "run" && open.includes("inner");
  const places = open.filter((level) => !(level === "run" && runIsNoWorse));
  const seesOnlyTotal = layout === "parallel" && !stratifiesByOuter(design);
  const matters = (places.length > 1 && !seesOnlyTotal) || (open.includes("run") && design.repeats > 1);
  return places.map((place) => ({
    place,
    assumption: matters ? worstCase(setting, levels, place) : undefined,
  }));
}

function worstCase({ design, estimand }: NoiseSetting, known: ByLevel<number>, place: Level): string {
  const where = `to lie ${acrossLevel(design, place)}, the worst case`;
  if (Object.keys(known).length === 0)
    return `The split of the variance is not known, so it is all taken ${where}.`;
  const text = `The split of the variance is known only in part, so the rest is taken ${where}.`;
  if (place !== "outer" || estimand.noise.icc.inner === undefined) return text;
  // Cluster trials mean the outer level by "ICC".
  const outerIcc = code(`icc: {${levelName(design, "outer")}: …}`);
  return `${text} The \`icc\` given is the share ${acrossLevel(design, "inner")}; ${outerIcc} gives the share ${acrossLevel(design, "outer")}.`;
}

function absentArms({
  design,
  estimand,
  pilot,
  comparison: { arm, reference },
}: NoiseSetting): string | undefined {
  const compared = new Set([reference, arm].flatMap((side) => armsBehind(design, side)));
  const absent = [...compared].filter((name) => !hasArm(pilot, name) && name !== estimand.against);
  if (pilot.arms.length === 0 || absent.length === 0) return undefined;
  return `The pilot has no runs of ${listed(absent.map(code), "or", 4)}, so its other runs stand in.`;
}

/** The levels whose own variance is part of the test's. */
function levelsNeeded({ design, layout }: NoiseSetting): Level[] {
  if (design.assignment.level === "run") return ["run"];
  const needed: Level[] = ["inner"];
  if (design.outer !== null && isUnpaired(layout) && !stratifiesByOuter(design)) needed.unshift("outer");
  // With one run a unit, the inner level's SD already holds the run noise.
  if (design.repeats > 1) needed.push("run");
  return needed;
}

function missingLevel(
  setting: NoiseSetting,
  { arm, reference }: Sides<ByLevel<number>>,
): Missing | undefined {
  const lacking = levelsNeeded(setting).find((level) => !(level in arm && level in reference));
  if (lacking === undefined) return undefined;
  const isAnyKnown = Object.keys({ ...reference, ...setting.estimand.noise.effectSd }).length > 0;
  return isAnyKnown ? unknownSd(setting, lacking) : "its noise has not been measured";
}

function unknownSd({ design }: NoiseSetting, level: Level): Missing {
  return `its SD ${acrossLevel(design, level)} is not known`;
}

/** Wins and losses cannot vary by more than one half, so a preference can be planned with no figure at all. */
function isUnmeasured({ noise }: Estimand, pilot: PilotArms): boolean {
  return (
    noise.overallSd === null && Object.keys(noise.sd).length === 0 && !pooledVariance(pilot.arms, "overall")
  );
}

/** A judgement is a difference already: all that varies between units is the effect. */
function ofJudgements(setting: NoiseSetting, { outer, inner, run = 0 }: ByLevel<number>): Split | Missing {
  const { estimand, pilot, comparison, layout } = setting;
  const seen = EFFECT_LEVELS[layout];
  const unknown = seen.find((level) => ({ outer, inner })[level] === undefined);
  if (unknown) return unknownSd(setting, unknown);
  const between = { outer: outer ?? 0, inner: inner ?? 0 };
  const effectVariances =
    layout === "paired-clusters"
      ? between
      : { outer: 0, inner: layout === "paired" ? between.outer + between.inner : 0 };
  const variances = { arm: { outer: 0, inner: 0, run }, reference: { outer: 0, inner: 0, run: 0 } };
  return {
    noise: { mean: EVEN, ...comparison, variances, effectVariances },
    assumptions: isUnmeasured(estimand, pilot)
      ? ["No judgement is taken to be a tie, the worst case; a pilot or `noise.sd` may save some."]
      : [],
  };
}

function withEffects(
  setting: NoiseSetting,
  levels: Sides<ByLevel<number>>,
  ofDifferences: EffectVariance | null,
): Split | Missing {
  const { layout, comparison, mean } = setting;
  const effectVariances = { outer: 0, inner: 0 };
  const assumptions: string[] = [];
  for (const level of EFFECT_LEVELS[layout]) {
    const found =
      level === "inner" && ofDifferences ? ofDifferences : effectVarianceAt(setting, level, levels.reference);
    if (found === null) return unknownSd(setting, level);
    effectVariances[level] = found.variance;
    if (found.assumption) assumptions.push(found.assumption);
  }
  const variances = bothSides((side): Variances => ({ outer: 0, inner: 0, run: 0, ...levels[side] }));
  const kept = keptIn(setting);
  return {
    noise: {
      mean: levelAt(setting.design, setting.estimand, setting.pilot, mean),
      ...comparison,
      variances,
      effectVariances,
      ...(kept && { kept }),
    },
    assumptions,
  };
}
