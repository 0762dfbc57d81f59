const BLOCK_BITS = 8;
const BLOCK = 1 << BLOCK_BITS;
/** Long texts gain nothing from being joined, and could pass the longest string that there can be. */
const LONGEST_JOINED = 1 << 20;
const LONGEST_WORD = 16;

/** A list of texts, joined a few hundred to a string, since a million small strings keep the garbage collector busy. */
export class Texts implements Iterable<string> {
  length = 0;
  characters = 0;
  private readonly blocks: (string | string[])[] = [];
  /** Where each text ends in its block. */
  private ends: Int32Array;
  private open: string[] = [];
  private end = 0;
  private readonly wordPlaces: number[] = [];

  constructor(expected = 0) {
    this.ends = new Int32Array(expected);
  }

  static of(texts: Iterable<string>, expected = 0): Texts {
    const list = new Texts(expected);
    for (const text of texts) list.push(text);
    return list;
  }

  /** Gives the new length. */
  push(text: string): number {
    if (this.length === this.ends.length) {
      const { ends } = this;
      (this.ends = new Int32Array(2 * ends.length + BLOCK)).set(ends);
    }
    if (this.open.length === 0) this.blocks.push(this.open);
    this.ends[this.length] = this.end += text.length;
    this.characters += text.length;
    if (isWord(text)) this.wordPlaces.push(this.length);
    if (this.open.push(text) === BLOCK) {
      if (this.end <= LONGEST_JOINED) this.blocks[this.blocks.length - 1] = this.open.join("");
      this.open = [];
      this.end = 0;
    }
    return ++this.length;
  }

  get last(): string | undefined {
    const { open } = this;
    return open.length > 0 ? open[open.length - 1] : this.get(this.length - 1);
  }

  /** Undefined outside the list, as for the -1 that marks a missing label. */
  get(index: number): string | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const block = this.blocks[index >> BLOCK_BITS]!;
    return typeof block === "string"
      ? block.slice(this.startOf(index), this.ends[index])
      : block[index % BLOCK];
  }

  *[Symbol.iterator](): Generator<string> {
    for (let index = 0; index < this.length; index++) yield this.get(index)!;
  }

  /** `character` must match single characters, as it is tried on many texts at once. */
  holds(character: RegExp): boolean {
    return this.blocks.flat().some((block) => character.test(block));
  }

  /** Those that pass `isWord`. */
  words(): string[] {
    return this.wordPlaces.map((index) => this.get(index)!);
  }

  /** Shows each text in turn as a stretch of a string, which spares cutting it out. */
  visit(take: (block: string, start: number, end: number, index: number) => void): void {
    const { ends } = this;
    this.blocks.forEach((block, number) => {
      const first = number * BLOCK;
      if (typeof block !== "string")
        return block.forEach((text, offset) => take(text, 0, text.length, first + offset));
      for (let index = first, start = 0; index < first + BLOCK; start = ends[index++]!)
        take(block, start, ends[index]!, index);
    });
  }

  private startOf(index: number): number {
    return index % BLOCK === 0 ? 0 : this.ends[index - 1]!;
  }
}

/** Short, and with no digit at its end, such as `NULL` or `total`. Few ids are. */
export function isWord(text: string): boolean {
  if (text.length > LONGEST_WORD || text.length === 0) return false;
  const last = text.charCodeAt(text.length - 1);
  return last < 48 || last > 57;
}
