import { lazy } from "../common/lazy.js";
import { type Relabelling, fraction, oddsOf, scoresByByte } from "./relabelling.js";
import { ScoreShape } from "./score-shape.js";
import { sum, sumOfSquares } from "./sum.js";

/** For paired differences, each of which might as well have had the other sign. */
export function signFlips(all: number[]): Relabelling {
  const scale = Math.sqrt(sumOfSquares(all));
  const differences: number[] = [];
  for (const value of all) if (value !== 0) differences.push(value / scale);
  const observed = sum(differences);
  const byteScores = lazy(() => scoresByByte(differences));
  return {
    observed,
    labellings: 2 ** differences.length,
    choices: differences.length,
    isLopsided: false,
    distance: observed,
    shape: () => new ScoreShape().add(differences, 2, 0.5),
    countReaching: (bar) => signsReaching(differences, bar),
    randomScore(random) {
      const table = byteScores();
      let score = 0;
      let bits = 0;
      for (let byte = 0; byte < table.length >> 8; byte++, bits <<= 8) {
        if (byte % 4 === 0) bits = random.next();
        score += table[(byte << 8) | (bits >>> 24)]!;
      }
      return score;
    },
    tilted(tilt) {
      const chances = differences.map((value) => 1 / (1 + oddsOf(-2 * tilt * value)));
      return (random) => {
        let [score, weight] = [0, 1];
        for (let place = 0; place < differences.length; place++) {
          // Arithmetic in place of a branch, which could not be predicted.
          const sign = 2 * Number(fraction(random) < chances[place]!) - 1;
          score += sign * differences[place]!;
          weight /= 1 + sign * (2 * chances[place]! - 1);
        }
        return { score, weight };
      };
    },
  };
}

/** Signs the largest first, and stops wherever the rest cannot change which side of `bar` the sum is on. */
function signsReaching(differences: number[], bar: number): number {
  const sizes = differences.map(Math.abs).toSorted((a, b) => a - b);
  const reach = [0];
  for (const size of sizes) reach.push(reach.at(-1)! + size);
  const count = (left: number, total: number): number => {
    if (total - reach[left]! >= bar) return 2 ** left;
    if (!(total + reach[left]! >= bar)) return 0;
    return count(left - 1, total + sizes[left - 1]!) + count(left - 1, total - sizes[left - 1]!);
  };
  return count(sizes.length, 0);
}
