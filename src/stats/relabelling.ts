// The ways that a sample's arms could have been labelled, each reduced to a score of about unit size.
import { clamp } from "../common/clamp.js";
import type { Random } from "./random.js";
import type { ScoreShape } from "./score-shape.js";

export interface Relabelling {
  /** The score of the labels as they were. */
  observed: number;
  labellings: number;
  /** The random choices that one labelling takes. */
  choices: number;
  /** Whether the labels are exchangeable only if the arms vary alike. */
  isLopsided: boolean;
  /** About how many standard deviations the observed score lies above the mean of all. */
  distance: number;
  /** How far the distribution of `distance` can be from the normal. */
  shape(): ScoreShape;
  /** How many of all the labellings score at least `bar`. */
  countReaching(bar: number): number;
  randomScore(random: Random): number;
  /** Draws labellings whose scores lie about `tilt` standard deviations up, by exponential tilting. */
  tilted(tilt: number): (random: Random) => TiltedDraw;
}

export interface TiltedDraw {
  score: number;
  /** The labelling's chance in an even draw, over its chance in this one. */
  weight: number;
}

/** Keeps tilted odds, and sums of them, finite. */
const STEEPEST = 200;

export function oddsOf(exponent: number): number {
  return Math.exp(clamp(exponent, -STEEPEST, STEEPEST));
}

/** From 0 up to 1. Scaling it is several times as quick as an exactly even draw of a whole number. */
export function fraction(random: Random): number {
  return (random.next() >>> 0) / 2 ** 32;
}

/** For each eight differences, their sum under every byte of signs. A set bit, from the highest, is a minus. */
export function scoresByByte(differences: number[]): Float64Array {
  const table = new Float64Array(256 * Math.ceil(differences.length / 8));
  differences.forEach((value, place) => {
    const [first, bit] = [256 * (place >> 3), 128 >> (place % 8)];
    for (let signs = 0; signs < 256; signs++) table[first + signs]! += signs & bit ? -value : value;
  });
  return table;
}
