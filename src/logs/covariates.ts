// The columns of `adjust_for`, as numbers for each unit.
import { InputError } from "../common/errors.js";
import { code } from "../common/words.js";
import type { RunTable } from "./run-table.js";
import { logName, unknownColumn } from "./unknown-column.js";
import type { Regressor } from "../stats/indicator.js";

/** Text columns share so many indicators, for their commonest values that so many units have. The rest are one group. */
const MOST_INDICATORS = 20;
const FEWEST_UNITS = 10;

export interface UnitRows {
  rows: number[] | Int32Array;
  /** By row, from 0. */
  unitOf: ArrayLike<number>;
  count: number;
}

export interface Covariate {
  name: string;
  /** By unit: 1 if it has rows, and none of them has a value. */
  lacking: Uint8Array;
  /** By unit. A number's gaps hold its mean. */
  columns: Regressor[];
  /** Whether some unit's rows disagree. A number then gives their mean, and text its first value in sorted order. */
  varies: boolean;
}

/** Throws `InputError` if the log lacks a column, or one mixes numbers and text. */
export function covariatesIn(table: RunTable, names: string[], units: UnitRows): Covariate[] {
  const isText = (name: string): boolean => {
    const row = units.rows.find((each) => table.value(name, each) !== null);
    return row !== undefined && typeof table.value(name, row) === "string";
  };
  const textColumns = names.filter(isText).length;
  return names.map((name) => covariateIn(table, name, units, textColumns));
}

function covariateIn(
  table: RunTable,
  name: string,
  { rows, unitOf, count }: UnitRows,
  textColumns: number,
): Covariate {
  if (!table.has(name)) throw unknownColumn(table, name);
  const [means, counts] = [new Float64Array(count), new Int32Array(count)];
  const lacking = new Uint8Array(count);
  const texts = new UnitTexts(count);
  let [varies, numbers, firstText] = [false, 0, -1];
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place]!;
    const unit = unitOf[row]!;
    const cell = table.value(name, row);
    if (unit < 0) continue;
    lacking[unit] = Number(cell === null && counts[unit] === 0 && texts.of(unit) === undefined);
    if (typeof cell === "number" || typeof cell === "boolean") {
      varies ||= counts[unit]! > 0 && Number(cell) !== means[unit];
      means[unit]! += (Number(cell) - means[unit]!) / ++counts[unit]!;
      numbers++;
    } else if (cell !== null) {
      if (texts.add(unit, typeof cell === "string" ? cell : JSON.stringify(cell))) varies = true;
      if (firstText < 0) firstText = row;
    }
  }
  if (numbers > 0 && firstText >= 0)
    throw new InputError(
      `${table.place(firstText)}: ${code(name)} is ${code(texts.of(unitOf[firstText]!)!)}, but other rows hold numbers; leave the cell empty if it is not known`,
    );
  if (numbers === 0 && firstText < 0)
    throw new InputError(
      `${logName(table)}: no run has a value for ${code(name)}, which is in \`adjust_for\``,
    );
  return {
    name,
    lacking,
    varies,
    columns: numbers > 0 ? [withMeanInGaps(means, counts)] : indicators(texts, textColumns),
  };
}

/** What a regression takes: each covariate's columns, and an indicator of its gaps. */
export function regressorsOf(covariates: Covariate[]): Regressor[] {
  const gaps = covariates.flatMap(({ lacking }) => (lacking.includes(1) ? [lacking] : []));
  // Where there are too few observations for all, the first are fitted.
  return [
    ...covariates.flatMap(({ columns }) => columns.slice(0, 1)),
    ...gaps,
    ...covariates.flatMap(({ columns }) => columns.slice(1)),
  ];
}

function withMeanInGaps(means: Float64Array, counts: Int32Array): Float64Array {
  if (!counts.includes(0)) return means;
  let [mean, seen] = [0, 0];
  for (let unit = 0; unit < means.length; unit++)
    if (counts[unit]! > 0) mean += (means[unit]! - mean) / ++seen;
  for (let unit = 0; unit < means.length; unit++) if (counts[unit] === 0) means[unit] = mean;
  return means;
}

/** The values that get an indicator, by their counts of units, where `columns` text columns share the indicators. */
export function commonestTexts(counts: Map<string, number>, columns: number): string[] {
  return [...counts]
    .filter(([, units]) => units >= FEWEST_UNITS)
    .sort(([first, own], [second, others]) => others - own || (first < second ? -1 : 1))
    .slice(0, Math.ceil(MOST_INDICATORS / Math.max(1, columns)))
    .map(([text]) => text);
}

/** Each unit's text, in lower case, as a code: a million units share a few texts. */
class UnitTexts {
  /** By unit, a place in `texts` from 1; 0 if it has none. */
  readonly codes: Int32Array;
  readonly texts: string[] = [];
  private readonly codeOf = new Map<string, number>();

  constructor(count: number) {
    this.codes = new Int32Array(count);
  }

  of(unit: number): string | undefined {
    return this.codes[unit] === 0 ? undefined : this.texts[this.codes[unit]! - 1];
  }

  /** Keeps the first in sorted order, and says whether the unit had another. */
  add(unit: number, spelling: string): boolean {
    const own = this.codeOf.get(spelling) ?? this.learn(spelling);
    const [known, text] = [this.of(unit), this.texts[own - 1]!];
    if (known === undefined || text < known) this.codes[unit] = own;
    return known !== undefined && known !== text;
  }

  private learn(spelling: string): number {
    const text = spelling.toLowerCase();
    const own = this.codeOf.get(text) ?? this.texts.push(text);
    this.codeOf.set(text, own).set(spelling, own);
    return own;
  }
}

function indicators({ codes, texts }: UnitTexts, textColumns: number): Regressor[] {
  const sizes = new Int32Array(texts.length + 1);
  for (let unit = 0; unit < codes.length; unit++) sizes[codes[unit]!]!++;
  const gaps = sizes[0]!;
  return commonestTexts(new Map(texts.map((text, place) => [text, sizes[place + 1]!])), textColumns).map(
    (text) => {
      const own = texts.indexOf(text) + 1;
      return { codes, code: own, inGap: sizes[own]! / (codes.length - gaps) };
    },
  );
}
