// A percentile is no bound on losses that are exactly an arm's most extreme values. The other arm still has its own.
import type { AuditContext } from "../audit/context.js";
import { at } from "../common/at.js";
import { extremesOf } from "../stats/extremes.js";
import { sum } from "../stats/sum.js";
import type { Challenge } from "./challenge.js";

/** So many runs beyond all of a like arm's are seldom chance: 1 in 32. */
const FEWEST = 5;

/**
 * By arm, for those whose tail may have been cut off: the mean of the other arms' values that lie beyond all of its
 * own, in the direction that goes against a difference of sign `side`. Had it lost its tail, those would be about as
 * common as its losses. `knownByTerm` gives the values of each of the contrast's arms.
 */
export function cutTails(
  { armOf }: AuditContext,
  { lost, contrast: { arms, weights }, side }: Challenge,
  knownByTerm: () => Float64Array[],
): Map<number, number> {
  const tails = new Map<number, number>();
  for (const [term, arm] of arms.entries()) {
    const losses = lost.filter((row) => armOf[row] === arm).length;
    if (losses < FEWEST) continue;
    const against = -side * Math.sign(at(weights, term));
    const furthestOf = (values: Float64Array): number =>
      against * extremesOf(values)[against > 0 ? "max" : "min"];
    const [own, others] = [at(knownByTerm(), term), knownByTerm().toSpliced(term, 1)];
    const furthest = furthestOf(own);
    const beyond = others.flatMap((values) =>
      furthestOf(values) > furthest ? past(values, against, furthest) : [],
    );
    const share = beyond.length / sum(others.map(({ length }) => length));
    if (beyond.length >= FEWEST && share >= losses / (losses + own.length) / 2)
      tails.set(arm, sum(beyond) / beyond.length);
  }
  return tails;
}

function past(values: Float64Array, sign: number, end: number): number[] {
  const beyond: number[] = [];
  for (let index = 0; index < values.length; index++)
    if (sign * values[index]! > end) beyond.push(values[index]!);
  return beyond;
}
