import { lazy } from "../common/lazy.js";
import { logChoose } from "./distributions.js";
import {
  type Deck,
  Tally,
  addRandomHand,
  countHands,
  isQuickerTossed,
  tiltedHands,
  tossedHands,
} from "./hands.js";
import type { Relabelling } from "./relabelling.js";
import { ScoreShape } from "./score-shape.js";
import { sum, sumOfSquares } from "./sum.js";

/**
 * For values that might as well have fallen to the other arm of their stratum. Where the arms differ in size, the score
 * is studentised, or a small noisy arm would pass for a different one (Janssen, 1997).
 */
export function reshuffles(decks: Deck[]): Relabelling {
  const isBalanced = decks.every(({ cards, hand }) => cards.length === 2 * hand);
  const spread = sum(
    decks.map(
      ({ cards: { length }, hand, squares }) => (squares * hand * (length - hand)) / (length * (length - 1)),
    ),
  );
  // Both rise with Welch's t, or with the plain difference, and stay finite.
  const scoreOf = (total: number, variance: number): number =>
    total && total / Math.sqrt(isBalanced ? spread : variance + total ** 2);
  const seen = new Tally();
  for (const deck of decks) {
    const hand = deck.cards.slice(0, deck.hand);
    seen.add(deck, sum(hand), sumOfSquares(hand));
  }
  const tossed = lazy(() => decks.filter(isQuickerTossed).map((deck) => tossedHands(deck, !isBalanced)));
  const shuffled = decks.filter((deck) => !isQuickerTossed(deck));
  const size = sum(decks.map(({ cards }) => cards.length));
  return {
    observed: scoreOf(seen.total, seen.variance),
    labellings: Math.round(Math.exp(sum(decks.map(({ cards, hand }) => logChoose(cards.length, hand))))),
    choices: sum(decks.map(({ hand }) => hand)),
    isLopsided: !isBalanced,
    distance:
      seen.total && seen.total / Math.sqrt(isBalanced ? spread : seen.variance + seen.total ** 2 / size),
    shape: () => shapeOf(decks, spread),
    countReaching: (bar) =>
      countHands(decks, !isBalanced, (total, variance) => scoreOf(total, variance) >= bar),
    randomScore(random) {
      const tally = new Tally();
      for (const addHand of tossed()) addHand(tally, random);
      for (const deck of shuffled) addRandomHand(tally, deck, random);
      return scoreOf(tally.total, tally.variance);
    },
    tilted(tilt) {
      const hands = decks.map((deck) => tiltedHands(deck, tilt && tilt / Math.sqrt(spread)));
      return (random) => {
        const tally = new Tally();
        let weight = 1;
        for (const addHand of hands) weight *= addHand(tally, random);
        return { score: scoreOf(tally.total, tally.variance), weight };
      };
    },
  };
}

/** `spread` is the variance of the hands' sum. */
function shapeOf(decks: Deck[], spread: number): ScoreShape {
  const shape = new ScoreShape();
  for (const { cards, hand } of decks) {
    // Centring shrinks the cards of a small deck. This undoes it: two cards are then one flipped sign.
    const weight = (cards.length / (cards.length - 1)) ** 2;
    shape.add(cards, 1 / Math.sqrt(spread), hand / cards.length, weight);
  }
  return shape;
}
