// Numbers as people type them, in a design or in a flag. Each parser gives null for text that it cannot read.
import type { Quantity } from "./model.js";

const NUMBER = /^[+-]?(?:(?:[1-9]\d{0,2}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Most numbers are written so. */
const PLAIN = /^\d{1,15}(?:\.\d+)?$/;
const SUFFIX = /(% ?relative|%|pp|points?)$/i;
/** Squares of larger numbers overflow. */
const LARGEST = 1e100;

/** A quantity, and how it was spelt. A bare `%` can be ambiguous where the others cannot. */
export interface WrittenQuantity extends Quantity {
  spelling: "number" | "points" | "percent" | "percent relative";
}

/** Word processors and chat tools swap in their own minus signs and spaces. */
export function withPlainSigns(text: string): string {
  return text.replace(/[\u2212\u2010-\u2013]/g, "-").replace(/\s+/g, " ");
}

/** `1200`, `1,200`, `1_200`, `1.2e3`, `−0.5`. */
export function parseNumber(text: string): number | null {
  if (PLAIN.test(text)) return Number(text);
  const plain = withPlainSigns(text)
    .trim()
    .replace(/^([+-]) /, "$1");
  if (!NUMBER.test(plain)) return null;
  const value = Number(plain.replace(/[,_ ]/g, ""));
  return Math.abs(value) <= LARGEST ? value + 0 : null;
}

/** Exact where dividing is not: 1.1 / 100 is not the same double as 0.011. */
export function hundredths(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}

/** `-300`, `+5pp`, `-10%`, `5% relative`. */
export function parseQuantity(written: string | number): WrittenQuantity | null {
  const text = withPlainSigns(String(written)).trim();
  const suffix = SUFFIX.exec(text)?.[0] ?? "";
  const value = parseNumber(text.slice(0, text.length - suffix.length));
  if (value === null) return null;
  if (suffix === "") return { kind: "absolute", value, spelling: "number" };
  if (!suffix.startsWith("%")) return { kind: "absolute", value: hundredths(value), spelling: "points" };
  return {
    kind: "relative",
    value: hundredths(value),
    spelling: suffix === "%" ? "percent" : "percent relative",
  };
}

/** `0.91` or `91%`. */
export function parseShare(text: string | number): number | null {
  const quantity = parseQuantity(text);
  return quantity?.spelling === "number" || quantity?.spelling === "percent" ? quantity.value : null;
}

/** What follows the sign in `±2pp`, `+-2pp` or `+/-2pp`; null if the text has no such sign. */
export function afterPlusOrMinus(written: string | number): string | null {
  return /^ ?(?:±|\+ ?\/? ?-|- ?\/? ?\+) ?([\d.].*)$/.exec(withPlainSigns(String(written)))?.[1] ?? null;
}
