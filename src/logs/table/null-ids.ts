import type { Labels, RunTable } from "../run-table.js";
import { Texts } from "../texts.js";

/** How databases, R, pandas and JavaScript write a gap. An arm may well be called `none` or `null`. */
const NO_ARM = /^(?:NULL|\\N|NaN|nan|<NA>|#?N\/A|NA|undefined)$/;
const NO_ID = /^(?:null|Null|None|n\/a|\(null\))$/;

/** Rows whose id stands for a gap have none. Otherwise they would all be runs of one unit. `arms` are a design's. */
export function withoutNulls(
  labels: Labels<Texts>,
  role: keyof Pick<RunTable, "unit" | "arm" | "outer">,
  arms: readonly string[] = [],
): Labels<Texts> {
  const { names } = labels;
  // Among codes of places, `NA` is North America or Namibia.
  const isPlace = (name: string): boolean =>
    name === "NA" && names.length > 1 && [...names].every((other) => /^[A-Z]{2,5}$/.test(other));
  const isNull = (name: string): boolean =>
    (NO_ARM.test(name) || (role !== "arm" && NO_ID.test(name))) && !isPlace(name) && !arms.includes(name);
  const nulls = new Set(names.words().filter(isNull));
  if (nulls.size === 0) return labels;
  const kept = new Texts(names.length);
  const renumbered = Int32Array.from(names, (name) => (nulls.has(name) ? -1 : kept.push(name) - 1));
  return { ...labels, names: kept, codes: labels.codes.map((old) => (old < 0 ? -1 : renumbered[old]!)) };
}
