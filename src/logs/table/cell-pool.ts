import type { Json } from "../../common/json.js";
import { Texts } from "../texts.js";
import { TextIndex, isLaterId, isSameText, withoutRepeats } from "./text-index.js";

export type Cell = Exclude<Json, null>;

/** With more texts than this, looking each one up as it comes takes half the time of reading a log. */
export const MOST_INDEXED = 20_000;
/** Roughly the bytes of texts that may pile up before their repeats are taken out. */
const MOST_PILED = 2 ** 26;
const BYTES_A_TEXT = 16;

/**
 * The cells of a column that are no plain numbers, by a place from 1. Many texts are piled up as they come, and their
 * repeats are merged only when that is asked for, which a column of times never is.
 */
export class CellPool {
  private list: Cell[] = [];
  private index = new TextIndex(this.list);
  private pile: Texts | null = null;
  private holdsValues = false;

  /** How many of the pile's first texts are known to differ. */
  private distinctLength = 0;
  /** Whether each of them comes after the last, as in a log that is in order of id. They then need no merging. */
  private isRising = false;
  private nextMerge = MOST_PILED;

  /** `column` is told when places change: the new one of each, at its old place less 1. */
  constructor(private readonly column: { expectedRows: number; renumber(places: Int32Array): void }) {}

  /** Exact for thousands; beyond that it may count repeats. */
  get size(): number {
    return (this.pile ?? this.list).length;
  }

  at(place: number): Cell | undefined {
    return this.pile ? this.pile.get(place - 1) : this.list[place - 1];
  }

  placeOf(text: string): number {
    if (this.pile) return this.piled(this.pile, text);
    const place = this.index.placeOf(text);
    if (place > MOST_INDEXED && !this.holdsValues) {
      const texts = this.list as string[];
      this.pile = Texts.of(texts, this.column.expectedRows);
      this.distinctLength = texts.length;
      this.isRising = texts.every((each, index) => index === 0 || isLaterId(each, texts[index - 1]!));
      this.index = new TextIndex((this.list = []));
    }
    return place;
  }

  /** A flag or a list, which gets a place of its own. */
  add(value: Cell): number {
    this.holdsValues = true;
    if (this.pile) {
      const texts = this.texts();
      this.index = new TextIndex((this.list = []));
      for (const text of texts) this.index.placeOf(text);
      this.pile = null;
    }
    return this.list.push(value);
  }

  /** Each cell once. Places that were given before may change. */
  distinct(): Cell[] {
    if (this.pile && this.list.length !== this.merged().length) this.list = [...this.pile];
    return this.list;
  }

  /** As `distinct`, for a pool of texts alone. */
  texts(): Texts {
    return this.pile ? this.merged() : Texts.of(this.list as string[]);
  }

  private piled(pile: Texts, text: string): number {
    const last = pile.last!;
    if (this.isRising && isLaterId(text, last)) return (this.distinctLength = pile.push(text));
    // A unit's runs often follow one another.
    if (isSameText(text, last)) return pile.length;
    this.isRising = false;
    if (bytesOf(pile) > this.nextMerge) pile = this.merged();

    return pile.push(text);
  }

  private merged(): Texts {
    if (this.pile!.length === this.distinctLength) return this.pile!;
    const found = withoutRepeats(this.pile!);
    if (found) this.column.renumber(found.places);
    const pile = (this.pile = found?.distinct ?? this.pile!);

    this.distinctLength = pile.length;
    this.nextMerge = Math.max(MOST_PILED, 4 * bytesOf(pile));
    return pile;
  }
}

function bytesOf({ characters, length }: Texts): number {
  return characters + BYTES_A_TEXT * length;
}
