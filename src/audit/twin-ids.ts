// One unit under two spellings of its id: in another letter case, with leading zeros, or with `.0` after a number.
import type { Labels } from "../logs/run-table.js";
import { Texts } from "../logs/texts.js";
import { withoutRepeats } from "../logs/table/text-index.js";
import { everyNth } from "../common/every-nth.js";

const MOST_SAMPLED = 2000;
/** Times the root of the units. So few twins move no verdict, and may well be different units. */
const HARMLESS = 0.1;
/** In base62, most ids have letters of both cases, and most capitals occur. */
const CASED = { share: 1 / 3, capitals: 20 };
/** Where case matters, ids that differ in the case of fewer letters are twins by chance, or by counting. */
const FEWEST_RECASED = 6;

export interface Respelt extends Labels<Texts> {
  /** Two spellings that were taken for one id. */
  twins?: [string, string];
}

/** The same labels, unless more than a few ids have a twin: each then goes by its first spelling. */
export function withTwinsJoined(labels: Labels<Texts>): Respelt {
  const { names, codes } = labels;
  const step = Math.ceil(names.length / MOST_SAMPLED);
  // An odd step, so that ids which alternate are both seen.
  const sample = everyNth(step | 1, names.length, (index) => names.get(index)!);
  const heedsCase = isCased(sample);
  if (!(heedsCase ? sample.some(isRecased) : mayHaveTwins(names, sample))) return labels;

  const keys = new Texts(names.length);
  for (let index = 0; index < names.length; index++) keys.push(folded(names.get(index)!));
  const alike = withoutRepeats(keys);
  const fewest = Math.max(1, HARMLESS * Math.sqrt(names.length));
  if (alike === null || names.length - alike.distinct.length <= fewest) return labels;

  const numbers = new Int32Array(alike.distinct.length + 1).fill(-1);
  const kept = new Texts();
  let twins: Respelt["twins"];
  const renumbered = alike.places.map((key, index) => {
    const [id, number] = [names.get(index)!, numbers[key]!];
    if (number === -1) numbers[key] = kept.length;
    else if (!heedsCase || differingLetters(id, kept.get(number)!) >= FEWEST_RECASED) {
      twins ??= [kept.get(number)!, id];
      return number;
    }
    return kept.push(id) - 1;
  });
  if (names.length - kept.length <= fewest) return labels;
  return { ...labels, names: kept, codes: codes.map((code) => (code < 0 ? code : renumbered[code]!)), twins };
}

function folded(id: string): string {
  return /^0*(\d+)(?:\.0)?$/.exec(id)?.[1] ?? id.toLowerCase();
}

function isCased(sample: string[]): boolean {
  const isCommon = (letter: RegExp): boolean =>
    sample.filter((id) => letter.test(id)).length >= CASED.share * sample.length;
  return (
    isCommon(/[A-Z]/) && isCommon(/[a-z]/) && new Set(sample.join("").match(/[A-Z]/g)).size >= CASED.capitals
  );
}

function isRecased(id: string): boolean {
  return (
    (id === id.toLowerCase() || id === id.toUpperCase()) &&
    id.replace(/[^a-z]/gi, "").length >= 2 * FEWEST_RECASED
  );
}

/** Twins need a character that most logs' ids lack altogether, which is quick to rule out. */
function mayHaveTwins(names: Texts, sample: string[]): boolean {
  const text = sample.join("");
  const letters = new Set(text.match(/[a-z]/gi));
  if (letters.size > 0) {
    // A prefix that all ids share, as in `user_1E`, may have a letter in the other case.
    const start = sharedLength(sample);
    const own = new Set(
      sample
        .map((id) => id.slice(start))
        .join("")
        .match(/[a-z]/gi),
    );
    const unseen = [...letters].map(recased).filter((letter) => !letters.has(letter));
    return (
      [...own].some((letter) => own.has(recased(letter))) || names.holds(new RegExp(`[${unseen.join("")}]`))
    );
  }
  const isPadded =
    sample.some((id) => /^0\d/.test(id)) && sample.some((id) => id.length !== sample[0]!.length);
  return isPadded || text.includes(".");
}

function differingLetters(one: string, other: string): number {
  return one.split("").filter((letter, place) => letter !== other[place]).length;
}

function recased(letter: string): string {
  return letter < "a" ? letter.toLowerCase() : letter.toUpperCase();
}

function sharedLength([first = "", ...rest]: string[]): number {
  let length = 0;
  while (length < first.length && rest.every((id) => id[length] === first[length])) length++;
  return length;
}
