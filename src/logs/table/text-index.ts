// Finds the texts that are the same, one at a time while they are few, and all at once when they are many.
import { Texts } from "../texts.js";

/** V8 holds a substring this long as a view, which keeps the whole chunk of the file alive. */
const SHORTEST_VIEW = 13;
const TELLING_END = 8;
const ROWS_SAMPLED = 12;
/** About so many hashes are compared at once, since their table then stays in the processor's cache. */
const BUCKET = 4096;
/** So that no log can be made of texts that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** As `===`, which is slow to tell views apart. Ids and times mostly differ near their ends. */
export function isSameText(first: string, second: string): boolean {
  if (first.length < SHORTEST_VIEW) return first === second;
  if (first.length !== second.length) return false;
  for (let index = first.length - 1; index >= first.length - TELLING_END; index--)
    if (first.charCodeAt(index) !== second.charCodeAt(index)) return false;
  return first === second;
}

/** Whether a short id comes after another as numbers do, with or without a prefix. */
export function isLaterId(id: string, than: string): boolean {
  return id.length < SHORTEST_VIEW && (id.length === than.length ? id > than : id.length > than.length);
}

/** A unit's runs often follow one another. Where the first rows show no such order, comparing would be a waste. */
export function startsInRuns(rows: string[][], index: number): boolean {
  let repeats = 0;
  for (let row = 1; row <= ROWS_SAMPLED && row < rows.length; row++)
    if (rows[row]![index] === rows[row - 1]![index]) repeats++;
  return repeats >= 0.75 * ROWS_SAMPLED;
}

function hashOf(text: string, start: number, end: number): number {
  let hash = SEED;
  // Two characters at a time, since each step waits for the last.
  for (let index = start; index < end; index += 2) {
    const next = index + 1 < end ? text.charCodeAt(index + 1) : 0;
    hash = Math.imul(hash ^ text.charCodeAt(index) ^ (next << 16), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Finds a text's place in a list. A `Map` would call into the runtime for the hash of every cell. */
export class TextIndex {
  /** Pairs of a hash and a place from 1; a place of 0 is a free slot. */
  private slots = new Int32Array(32);
  private size = 0;

  constructor(private readonly list: unknown[]) {}

  /** The text's place from 1. A new text is added to the end of the list. */
  placeOf(text: string): number {
    const hash = hashOf(text, 0, text.length);
    const { slots, list } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && isSameText(list[slots[slot + 1]! - 1] as string, text))
        return slots[slot + 1]!;
    slots[slot] = hash;
    slots[slot + 1] = list.push(text.length >= SHORTEST_VIEW ? copyOf(text) : text);
    if (4 * ++this.size > slots.length) this.grow();
    return list.length;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(4 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from]! & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
  }
}

/** `join` writes a text out anew. Adding and slicing would give a view of a copy, which is twice the size. */
function copyOf(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join("");
}

/** Each text once, in order of first appearance, and the place from 1 that each now has. Null if none comes twice. */
export function withoutRepeats(texts: Texts): { distinct: Texts; places: Int32Array } | null {
  const places = earlierCopies(texts);
  if (places === null) return null;
  const distinct = new Texts();
  for (let index = 0; index < places.length; index++)
    places[index] = places[index] === 0 ? distinct.push(texts.get(index)!) : places[places[index]! - 1]!;
  return { distinct, places };
}

/** By text: the place from 1 of its first copy, or 0 if it is that copy. */
function earlierCopies(texts: Texts): Int32Array | null {
  const hashes = new Int32Array(texts.length);
  texts.visit((block, start, end, index) => (hashes[index] = hashOf(block, start, end)));
  const { pairs, starts } = inBuckets(hashes);
  const firsts = hashes.fill(0);
  let [slots, copies] = [new Int32Array(0), 0];
  for (let bucket = 1; bucket < starts.length; bucket++) {
    const own = pairs.subarray(2 * starts[bucket - 1]!, 2 * starts[bucket]!);
    const room = 2 ** Math.ceil(Math.log2(2 * own.length + 1));
    if (slots.length < room) slots = new Int32Array(room);
    copies += markCopies(texts, own, slots.subarray(0, room).fill(0), firsts);
  }
  return copies > 0 ? firsts : null;
}

/** Pairs of a hash and its index, sorted by the hash's first bits. */
function inBuckets(hashes: Int32Array): { pairs: Int32Array; starts: Int32Array } {
  const bits = Math.max(1, Math.ceil(Math.log2(hashes.length / BUCKET)));
  const shift = 32 - bits;
  const starts = new Int32Array(2 ** bits + 1);
  for (let index = 0; index < hashes.length; index++) starts[(hashes[index]! >>> shift) + 1]!++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket]! += starts[bucket - 1]!;
  const [pairs, next] = [new Int32Array(2 * hashes.length), starts.slice()];
  for (let index = 0; index < hashes.length; index++) {
    const place = 2 * next[hashes[index]! >>> shift]!++;
    pairs[place] = hashes[index]!;
    pairs[place + 1] = index;
  }
  return { pairs, starts };
}

function markCopies(texts: Texts, pairs: Int32Array, slots: Int32Array, firsts: Int32Array): number {
  const mask = slots.length - 1;
  let copies = 0;
  for (let place = 1; place < pairs.length; place += 2) {
    const hash = pairs[place - 1]!;
    let slot = hash & mask;
    for (let other; (other = slots[slot]!) !== 0; slot = (slot + 1) & mask)
      if (pairs[other - 1] === hash && texts.get(pairs[other]!) === texts.get(pairs[place]!)) break;
    if (slots[slot] === 0) slots[slot] = place;
    else {
      firsts[pairs[place]!] = pairs[slots[slot]!]! + 1;
      copies++;
    }
  }
  return copies;
}
