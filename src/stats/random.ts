// Registered schedules depend on this exact stream and shuffle, so both use integer arithmetic only and never change.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** pure-rand's generator, spelt out so that the library's types need no package. */
export interface Random {
  /** A signed 32-bit integer. */
  next(): number;
  clone(): Random;
  getState(): readonly number[];
}

const GOLDEN = 0x9e3779b9 | 0;
const SALTS = [1, 2, 3, 4].map(scramble);

/** MurmurHash3's finaliser: each bit of the input changes about half of the output's. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Four hashes, each taken on over more text. They are worked out side by side, which lets the processor overlap them. */
function hashedOn(hashes: readonly number[], text: string): number[] {
  let first = hashes[0]!;
  let second = hashes[1]!;
  let third = hashes[2]!;
  let fourth = hashes[3]!;
  for (let at = 0; at < text.length; at++) {
    const character = text.charCodeAt(at);
    first = scramble((first + GOLDEN) ^ character);
    second = scramble((second + GOLDEN) ^ character);
    third = scramble((third + GOLDEN) ^ character);
    fourth = scramble((fourth + GOLDEN) ^ character);
  }
  return [first, second, third, fourth];
}

/**
 * One seed gives an unrelated stream for each `purpose`. The seed is hashed into the whole state, because the
 * generator's own seeding starts neighbouring seeds on nearly the same numbers.
 */
export function seededRandom(seed: number, purpose = ""): Random {
  return xoroshiro128plusFromState(hashedOn(SALTS, `${seed}:${purpose}`));
}

/** As `seededRandom`, for many purposes that start alike. */
export function seededRandoms(seed: number, start: string): (rest: string) => Random {
  const hashes = hashedOn(SALTS, `${seed}:${start}`);
  return (rest) => xoroshiro128plusFromState(hashedOn(hashes, rest));
}

/** A whole number from 0 up to, but not including, `limit`. */
export function randomBelow(random: Random, limit: number): number {
  return uniformInt(random, 0, limit - 1);
}

/** Fisher-Yates, in place. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let place = 0; place < items.length - 1; place++) {
    const other = place + randomBelow(random, items.length - place);
    const item = items[place];
    items[place] = items[other];
    items[other] = item;
  }
  return items;
}
