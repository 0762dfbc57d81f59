// Reads one version of a design after another. Of a long list of units, only the stretches that changed are parsed again.
import { at } from "../../common/at.js";
import { LIMITS } from "../../common/limits.js";
import { type Written, readTree, treeOrNull } from "./tree.js";

const UNITS_A_STRETCH = 100;
/** These tie a stretch to the text around it. */
const ANCHOR_OR_ALIAS = /(?<!\w)[&*]\S/;

/** Units in a row. Its first is always parsed, and so is the one after it, which shows that it still is what it was. */
interface Stretch {
  units: Written[];
  /** From the first unit up to the one after the last. */
  text: string;
  /** The part of that which need not be parsed. */
  skipped: [from: number, to: number];
}

interface Found {
  stretch: Stretch;
  start: number;
}

export class TreeReader {
  private stretches: Stretch[] = [];

  /** Gives, and throws, what `readTree` does. */
  readonly read = (text: string): Written => {
    const tree = this.grafted(text) ?? readTree(text);
    this.stretches = stretchesOf(text, unitsOf(tree)?.items ?? []);
    return tree;
  };

  /** The text with most units blanked out, but for those near `offset`. Every offset stays as it was. */
  around(text: string, offset: number): string {
    const isFar = ({ stretch, start }: Found): boolean =>
      offset < start || offset > start + stretch.text.length;
    const stretches = text.includes("\r\n") ? this.stretches.map(withWindowsLines) : this.stretches;
    return blanked(text, foundIn(text, stretches).filter(isFar));
  }

  /** Null if it takes a whole reading, as it does to place a fault, or to count the marks of a text that may have too many. */
  private grafted(text: string): Written | null {
    const found = text.length > LIMITS.yamlTokens ? [] : foundIn(text, this.stretches);
    const tree = found.length > 0 ? treeOrNull(blanked(text, found)) : null;
    const list = tree && unitsOf(tree);
    if (!list) return null;
    for (const { stretch, start } of found) {
      const place = list.items.findIndex((unit) => unit.start === start);
      if (place < 0 || list.items[place + 1]?.start !== start + stretch.text.length) return null;
      const units = stretch.units.map((unit) => moved(unit, start - at(stretch.units, 0).start));
      const added = sizeOf(units) - sizeOf(list.items.splice(place, 1, ...units));
      list.size += added;
      tree.size += added;
      for (const { depth } of units) list.depth = Math.max(list.depth, depth + 1);
    }
    tree.depth = Math.max(tree.depth, list.depth + 1);
    return tree;
  }
}

function foundIn(text: string, stretches: Stretch[]): Found[] {
  let from = 0;
  return stretches.flatMap((stretch) => {
    const start = text.indexOf(stretch.text, from);
    if (start < 0) return [];
    from = start + stretch.text.length;
    return { stretch, start };
  });
}

/** A design is read with plain line ends, but a cursor's offset is into the editor's own text. */
function withWindowsLines({ units, text, skipped: [from, to] }: Stretch): Stretch {
  const upTo = (end: number): string => text.slice(0, end).replaceAll("\n", "\r\n");
  return { units, text: upTo(text.length), skipped: [upTo(from).length, upTo(to).length] };
}

function unitsOf(tree: Written): Extract<Written, { kind: "list" }> | null {
  const units = tree.kind === "map" ? tree.entries.get("units")?.value : undefined;
  return units?.kind === "list" ? units : null;
}

function sizeOf(units: Written[]): number {
  return units.reduce((total, { size }) => total + size, 0);
}

function stretchesOf(whole: string, all: Written[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (let first = 0; first + UNITS_A_STRETCH < all.length; first += UNITS_A_STRETCH) {
    const units = all.slice(first, first + UNITS_A_STRETCH);
    const { start } = at(units, 0);
    const text = whole.slice(start, at(all, first + UNITS_A_STRETCH).start);
    const skipped: Stretch["skipped"] = [
      itemStart(text, at(units, 1).start - start),
      itemStart(text, text.length),
    ];
    if (!ANCHOR_OR_ALIAS.test(text)) stretches.push({ units, text, skipped });
  }
  return stretches;
}

/** An item after a dash starts with the line break before that. */
function itemStart(text: string, valueStart: number): number {
  return valueStart - (/\n *-\s*$/.exec(text.slice(0, valueStart))?.[0].length ?? 0);
}

function blanked(text: string, found: Found[]): string {
  let shown = "";
  for (const { stretch, start } of found) {
    const [from, to] = stretch.skipped;
    shown += text.slice(shown.length, start + from) + " ".repeat(to - from);
  }
  return shown + text.slice(shown.length);
}

function moved(written: Written, by: number): Written {
  if (by === 0) return written;
  const [start, end] = [written.start + by, written.end + by];
  if (written.kind === "scalar") return { ...written, start, end };
  if (written.kind === "list")
    return { ...written, start, end, items: written.items.map((item) => moved(item, by)) };
  const entries: typeof written.entries = new Map();
  for (const [name, { key, value }] of written.entries)
    entries.set(name, { key: moved(key, by), value: moved(value, by) });
  return { ...written, start, end, entries };
}
