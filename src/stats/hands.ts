// Ways of taking one arm's values, its hand, from those of a stratum: at random, tilted, or every one.
import type { Random } from "./random.js";
import { fraction, oddsOf, scoresByByte } from "./relabelling.js";
import { sum, sumOfSquares } from "./sum.js";
import { difference } from "./summary.js";

/** Dealing costs more than taking cards from the piles, and adds little to the variety of the hands. */
const DRAWS_A_DEAL = 4;

/** A stratum's centred values. The score is the sum of the first `hand`, which are its smaller side's. */
export interface Deck {
  cards: number[];
  hand: number;
  /** Of all the cards. */
  squares: number;
}

/** Two arms' values in one stratum. The score is their difference in means, times `weight` and their precision. */
export function deckOf(arm: number[], reference: number[], weight: number): Deck {
  const armIsSmaller = arm.length <= reference.length;
  const cards = armIsSmaller ? arm.concat(reference) : reference.concat(arm);
  const mean = sum(cards) / cards.length;
  const scale = armIsSmaller ? weight : -weight;
  for (let place = 0; place < cards.length; place++) cards[place] = scale * difference(cards[place]!, mean);
  return { cards, hand: Math.min(arm.length, reference.length), squares: sumOfSquares(cards) };
}

/** The variance that Welch's test would give a hand's sum. A lone card has no spread of its own, so it takes the deck's. */
function welchVariance(
  { cards: { length }, hand, squares }: Deck,
  total: number,
  handSquares: number,
): number {
  const rest = length - hand;
  const ofMean = (count: number, own: number): number =>
    (count > 1 ? Math.max(0, own - total ** 2 / count) / (count - 1) : squares / (length - 1)) / count;
  return ((hand * rest) / length) ** 2 * (ofMean(hand, handSquares) + ofMean(rest, squares - handSquares));
}

/** The sum of a labelling's hands so far, and its variance. */
export class Tally {
  total = 0;
  variance = 0;

  add(deck: Deck, total: number, squares: number): void {
    this.total += total;
    this.variance += welchVariance(deck, total, squares);
  }
}

/** Shuffles a hand to the front of the deck. */
export function addRandomHand(tally: Tally, deck: Deck, random: Random): void {
  const { cards, hand } = deck;
  let total = 0;
  let squares = 0;
  for (let place = 0; place < hand; place++) {
    const other = place + ((fraction(random) * (cards.length - place)) | 0);
    const card = cards[other]!;
    cards[other] = cards[place]!;
    total += cards[place] = card;
    squares += card * card;
  }
  tally.add(deck, total, squares);
}

/** Whether tossing for all the cards is quicker than shuffling: they are many, and the hand is about half. */
export function isQuickerTossed({ cards, hand }: Deck): boolean {
  return cards.length >= 32 && hand >= 0.42 * cards.length;
}

const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll("0", "").length);

/**
 * A coin says which cards stay out of the hand, and random cards then change sides until it has its size. That treats
 * all cards alike, so every hand is equally likely.
 */
export function tossedHands(deck: Deck, heedsVariance: boolean): (tally: Tally, random: Random) => void {
  const cards = deck.cards.slice();
  const [table, all] = [scoresByByte(cards), sum(cards)];
  const squaresTable = heedsVariance ? scoresByByte(cards.map((card) => card * card)) : null;
  const out = new Uint8Array(table.length >> 8);
  const lastMask = 255 << (8 * out.length - cards.length);
  /** The hand's values less the others'. */
  const leadIn = (sums: Float64Array): number => {
    let lead = 0;
    for (let byte = 0; byte < out.length; byte++) lead += sums[(byte << 8) | out[byte]!]!;
    return lead;
  };
  return (tally, random) => {
    let excess = deck.hand - cards.length;
    for (let byte = 0, bits = 0; byte < out.length; byte++, bits >>>= 8) {
      if (byte % 4 === 0) bits = random.next();
      out[byte] = byte === out.length - 1 ? bits & lastMask : bits;
      excess += ONES[out[byte]!]!;
    }
    const sign = Math.sign(excess);
    while (excess !== 0) {
      const place = (fraction(random) * cards.length) | 0;
      const shift = 7 - (place % 8);
      const moves = ((out[place >> 3]! >> shift) & 1) ^ Number(sign < 0);
      out[place >> 3]! ^= moves << shift;
      excess -= sign * moves;
    }
    const total = (all + leadIn(table)) / 2;
    if (squaresTable) tally.add(deck, total, (deck.squares + leadIn(squaresTable)) / 2);
    else tally.total += total;
  };
}

/**
 * Deals the deck at random into a pile for each place in the hand, and takes one card from each by its odds. With even
 * odds every hand is equally likely, so the piles give the weight, which is returned.
 */
export function tiltedHands(deck: Deck, slope: number): (tally: Tally, random: Random) => number {
  const { length } = deck.cards;
  // Each card, and then its odds.
  const pairs = new Float64Array(2 * length);
  deck.cards.forEach((card, place) => {
    pairs[2 * place] = card;
    pairs[2 * place + 1] = oddsOf(slope * card);
  });
  let draws = 0;
  return (tally, random) => {
    if (draws++ % DRAWS_A_DEAL === 0) shufflePairs(pairs, random);
    return addTiltedHand(tally, deck, pairs, random);
  };
}

function shufflePairs(pairs: Float64Array, random: Random): void {
  for (let place = pairs.length - 2; place > 0; place -= 2) {
    const other = ((fraction(random) * (place + 2)) >> 1) << 1;
    swap(pairs, place, other);
    swap(pairs, place + 1, other + 1);
  }
}

function swap(values: Float64Array, first: number, second: number): void {
  const value = values[first]!;
  values[first] = values[second]!;
  values[second] = value;
}

function addTiltedHand(tally: Tally, deck: Deck, pairs: Float64Array, random: Random): number {
  const { hand, cards } = deck;
  const larger = cards.length % hand;
  const least = ((cards.length - larger) / hand) | 0;
  let total = 0;
  let squares = 0;
  let weight = 1;
  for (let pile = 0, first = 0; pile < hand; pile++) {
    const size = pile < larger ? least + 1 : least;
    const end = first + 2 * size;
    let pileOdds = 0;
    for (let place = first; place < end; place += 2) pileOdds += pairs[place + 1]!;
    let taken = first;
    let left = fraction(random) * pileOdds;
    for (let place = first; place < end - 2; place += 2) taken += 2 * +((left -= pairs[place + 1]!) >= 0);
    total += pairs[taken]!;
    squares += pairs[taken]! * pairs[taken]!;
    weight *= pileOdds / (size * pairs[taken + 1]!);
    first = end;
  }
  tally.add(deck, total, squares);
  return weight;
}

/** How many ways of taking a hand from each deck pass a test of their sum and, if it `heedsVariance`, that too. */
export function countHands(
  decks: Deck[],
  heedsVariance: boolean,
  passes: (total: number, variance: number) => boolean,
): number {
  const fromDeck = (index: number, before: number, variance: number): number => {
    const deck = decks[index]!;
    const { cards } = deck;
    const isLast = index === decks.length - 1;
    const pick = (from: number, left: number, sofar: number, squaresSofar: number): number => {
      let count = 0;
      for (let place = from; place <= cards.length - left; place++) {
        const total = sofar + cards[place]!;
        const squares = squaresSofar + cards[place]! * cards[place]!;
        if (left > 1) count += pick(place + 1, left - 1, total, squares);
        else {
          const all = heedsVariance ? variance + welchVariance(deck, total, squares) : 0;
          count += isLast ? Number(passes(before + total, all)) : fromDeck(index + 1, before + total, all);
        }
      }
      return count;
    };
    return pick(0, deck.hand, 0, 0);
  };
  return fromDeck(0, 0, 0);
}
