// A permutation test's one-sided p-value: the share of relabellings that score at least as high as the real one.
import { normalQuantile } from "./distributions.js";
import type { Random } from "./random.js";
import type { Relabelling } from "./relabelling.js";

const MOST_ENUMERATED = 2 ** 20;
/** Past this many choices the t test gives the same answer, and drawing would take many seconds. */
export const MOST_DRAWN_CHOICES = 2_000;
const FEWEST_REPORTED_DRAWS = 50_000;
/** A p-value is known to 2% once so many draws have reached the observed score. */
const ENOUGH_REACHING = 2_500;
/** A simulated test is settled by the precision that so many plain draws that reach the score would give. */
const SETTLING = 50;
const BATCH = 16;
/** A score this far under the observed one ties with it, given rounding. */
const TIE = 1e-9;
/** In standard deviations. */
const BEYOND_DOUBT = 3.3;
/** With so few labellings at or under the level, draws cannot tell a pass from a near miss. */
const FEW_PASSING = 8;
/** Up to this many labellings, listing them all costs less than drawing. */
const QUICKLY_ENUMERATED = 2 ** 8;
/** Of tilted draws: how many have to reach the score to show a miss, and a pass. Their weights are skewed upward. */
const FEWEST_REACHING = { miss: 2, pass: 12, lopsidedPass: 50 };
const MOST_TILTED_DRAWS = 4_000;
/** What a tilt is multiplied by, and how often, while its draws fall short of the score. */
const [STEEPER, MOST_TILTS] = [1.4, 12];

/**
 * Exact when the labellings are few. `smallest` is the smallest p-value that has to be told apart. Drawing stops early
 * for a large p-value, which leaves it valid (Besag and Clifford, 1991), and for one that is far under `smallest`.
 */
export function permutationTail(test: Relabelling, smallest: number, random: Random): number {
  if (test.labellings <= MOST_ENUMERATED) return exactTail(test);

  const bar = test.observed - TIE;
  let [reached, draws] = [0, 0];
  const drawUntil = (most: number, enough: number): void => {
    while (draws < most && reached < enough) {
      const score = test.randomScore(random);
      reached += Number(score >= bar);
      draws++;
      if (test.isLopsided) continue;
      // With even arms, swapping every label gives a second labelling for nothing, whose score is the opposite.
      reached += Number(-score >= bar);
      draws++;
    }
  };
  drawUntil(FEWEST_REPORTED_DRAWS, ENOUGH_REACHING);
  const most = drawsFor(smallest);
  while (draws < most && reached < SETTLING && surprise(reached, draws * smallest) > -BEYOND_DOUBT)
    drawUntil(Math.min(most, draws + FEWEST_REPORTED_DRAWS / 2), SETTLING);
  return (1 + reached) / (1 + draws);
}

/** Whether the p-value is at most `level`. It stops drawing once that is beyond doubt, which suits a simulation. */
export function permutationPasses(test: Relabelling, level: number, random: Random): boolean {
  const { labellings } = test;
  if (labellings * level < 1) return false;
  if (labellings <= QUICKLY_ENUMERATED) return exactTail(test) <= level;
  const isListable = labellings <= MOST_ENUMERATED;
  // An early look's level can be finer than any p-value that the draws give.
  if (!isListable && (1 + drawsFor(level)) * level < 1) return false;

  const z = -normalQuantile(level);
  if (Math.abs(test.distance - z) > test.shape().doubtAt(z)) return test.distance > z;
  const found = byTiltedDraws(test, level, random);
  if (found?.isSure) return found.passes;
  if (isListable && (!found || labellings * level <= FEW_PASSING)) return exactTail(test) <= level;
  return found?.passes ?? byPlainDraws(test, level, random);
}

/**
 * Importance sampling: draws are tilted towards the observed score and weighted back, so that a fine level takes no more
 * of them than a coarse one. Null if no tilt gives a steady estimate.
 */
function byTiltedDraws(
  test: Relabelling,
  level: number,
  random: Random,
): { passes: boolean; isSure: boolean } | null {
  const bar = test.observed - TIE;
  let tilt = Math.max(0, test.distance);
  for (let tilts = 0; tilts < MOST_TILTS; tilts++, tilt = Math.max(1, STEEPER * tilt)) {
    const draw = test.tilted(tilt);
    let [reached, total, squares] = [0, 0, 0];
    for (let draws = 1; draws < BATCH * (1 + reached); draws++) {
      if (draws > MOST_TILTED_DRAWS) return null;
      const { score, weight } = draw(random);
      if (score < bar) continue;
      reached++;
      total += weight / level;
      squares += (weight / level) ** 2;
      const passes = total <= draws;
      const relativeError = Math.sqrt(squares) / total || 0;
      const isSure =
        reached >= FEWEST_REACHING[passes ? (test.isLopsided ? "lopsidedPass" : "pass") : "miss"] &&
        Math.abs(Math.log(total / draws)) > BEYOND_DOUBT * relativeError;
      if (isSure || (reached >= SETTLING && relativeError ** 2 <= 1 / SETTLING)) return { passes, isSure };
    }
  }
  return null;
}

function byPlainDraws(test: Relabelling, level: number, random: Random): boolean {
  const [bar, most] = [test.observed - TIE, drawsFor(level)];
  for (let draws = 1, reached = 0; ; draws++) {
    reached += Number(test.randomScore(random) >= bar);
    if (draws >= most) return (1 + reached) / (1 + draws) <= level;
    if (draws % BATCH === 0 && Math.abs(surprise(reached, draws * level)) > BEYOND_DOUBT)
      return reached < draws * level;
  }
}

/** In standard deviations: that of the square root of a rare count is one half. */
function surprise(count: number, expected: number): number {
  return 2 * (Math.sqrt(count + 0.25) - Math.sqrt(expected + 0.25));
}

/** So many that about 50 scores reach the observed one when the p-value is `level`. */
function drawsFor(level: number): number {
  return Math.min(1e6, Math.ceil(SETTLING / level));
}

function exactTail(test: Relabelling): number {
  return test.countReaching(test.observed - TIE) / test.labellings;
}
