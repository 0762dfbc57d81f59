// A log's figures as a design's `noise` key. Typed figures hold for every arm, so the arms' are pooled.
import { basename } from "node:path";
import { InputError } from "../common/errors.js";
import { mapValues } from "../common/json.js";
import { printable } from "../common/printable.js";
import { EVEN } from "../design/preference.js";
import { pairVariance, pooledVariance } from "../planning/pilot-figures.js";
import { logName } from "../logs/unknown-column.js";
import type { NoiseBlock, NoiseReport } from "./model.js";
import { type ArmNoise, pairedArms } from "../logs/noise.js";
import { sum } from "../stats/sum.js";

/** A design refuses an `r2` of 1. */
const MOST_EXPLAINED = 0.9999;

type Measured = Omit<NoiseReport, "spread" | "logScaleFitsBetter" | "noise" | "notes">;

export function noiseBlock(measured: Measured): NoiseBlock | null {
  const { arms, levels, binary, scale, reference } = measured;
  const [outer = null, inner = null, run = null, overall = null] = (
    ["outer", "unit", "run", "overall"] as const
  ).map((level) => pooledVariance(arms, level));
  if (!run && !overall) return null;

  const byLevel = (
    ofOuter: number | null,
    ofInner: number | null,
    change: (variance: number) => number,
  ): Record<string, number> => ({
    ...(levels.outer !== null && ofOuter !== null && { [levels.outer]: change(ofOuter) }),
    ...(ofInner !== null && { [levels.inner]: change(ofInner) }),
  });
  const share = (variance: number): number =>
    variance / ((outer ?? 0) + (inner ?? 0) + (run ?? (overall ?? 0) - (outer ?? 0)));
  const icc = byLevel(outer, inner, share);
  const everyPair = { arm: reference, reference };
  const effectSd = byLevel(
    pairVariance(measured, everyPair, "outerEffectSd"),
    pairVariance(measured, everyPair, "effectSd"),
    Math.sqrt,
  );
  const plain = (map: Record<string, number>): number | Record<string, number> | undefined => {
    if (levels.outer === null) return map[levels.inner];
    return Object.keys(map).length > 0 ? map : undefined;
  };

  const mean = measured.preference ? EVEN : referenceIn(measured).mean.value;
  const sd =
    run !== null ? { ...byLevel(outer, inner, Math.sqrt), run: Math.sqrt(run) } : Math.sqrt(overall ?? 0);
  const figures = {
    mean: scale === "log" ? Math.exp(mean) : mean,
    sd: binary ? undefined : sd,
    icc: binary || typeof sd === "number" ? plain(icc) : undefined,
    effect_sd: measured.preference ? undefined : plain(effectSd),
    r2: measured.explained && Math.min(MOST_EXPLAINED, measured.explained.share),
  };
  const counted = isMeanAlone(figures) && !measured.preference ? [referenceIn(measured)] : arms;
  return {
    ...figures,
    n: Math.max(2, sizeOf(counted, measured)),
    source: printable(`measured in ${logName({ files: measured.files.map((file) => basename(file)) })}`),
  };
}

/** As for a rate without repeats: nothing is pooled, so the block is of the reference arm alone. */
export function isMeanAlone({ sd, cv, icc, effect_sd: effectSd, r2 }: Partial<NoiseBlock>): boolean {
  return (sd ?? cv ?? icc ?? effectSd ?? r2) === undefined;
}

function referenceIn({ arms, reference }: Measured): ArmNoise {
  return arms.find(({ arm }) => arm === reference)!;
}

/** What the arms' figures rest on, counted as for a pilot: arms that share no units add theirs up. */
function sizeOf(arms: ArmNoise[], measured: Measured): number {
  const { units } = measured;
  if (units <= 1) return Math.min(...arms.map(({ runs }) => runs));
  const counts = arms.map((arm) => arm.units);
  return pairedArms(measured).length > 0 ? Math.max(...counts) : Math.min(units, sum(counts));
}

/** The same figures as shares of the mean. Throws `InputError` if the metric has no such figures. */
export function inShares(
  { sd, effect_sd: effectSd, ...block }: NoiseBlock,
  { binary, scale }: Measured,
): NoiseBlock {
  if (binary || scale === "log")
    throw new InputError(`--cv is for numbers on the linear scale, not ${binary ? "a rate" : "logarithms"}`);
  if (block.mean === 0)
    throw new InputError("--cv: the reference's mean is zero, so nothing is a share of it");
  const share = (value: number): number => value / Math.abs(block.mean);
  const shares = (figures: typeof sd): typeof sd =>
    typeof figures === "object" ? mapValues(figures, share) : figures && share(figures);
  const { mean, icc, ...rest } = block;
  return { mean, cv: shares(sd), icc, effect_sd: shares(effectSd), ...rest };
}
