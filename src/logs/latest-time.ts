// A run is accused of coming before its plan only if every reading of its date says so, and cleared only if none does.
import type { Json } from "../common/json.js";

const [SECOND, MINUTE, HOUR, DAY] = [1e3, 6e4, 36e5, 864e5];
/** The westernmost clocks are this far behind UTC. */
const ANY_ZONE = 12 * HOUR;
/** The easternmost are this far ahead. */
const EARLIEST_ZONE = 14 * HOUR;
/** Seconds since 1970 from the year 2001 on; a smaller number is a duration or a spreadsheet's own count. */
const EPOCH = { least: 1e9, most: 1e11 };

const MONTH = /^(\d{4})[-/.](\d\d?)(?!\d).*$/;
const DATE = /\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)/y;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)/;
const CLOCK = /[T ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/iy;
const MONTH_NAME = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\b\d{4}\b/i;
const LONGEST_DATE = 80;
const TENS = Array.from({ length: LONGEST_DATE }, (_, power) => 10 ** power);

type Span = [earliest: number, latest: number];

/** The latest moment, in milliseconds since 1970, that a logged time could mean. Null if it is no date. */
export function latestTime(logged: Json): number | null {
  return spanOf(logged)?.[1] ?? null;
}

/** As `latestTime`, the earliest. */
export function earliestTime(logged: Json): number | null {
  return spanOf(logged)?.[0] ?? null;
}

/** Both of those. */
export function spanOf(logged: Json): Span | null {
  if (typeof logged === "number") return fromEpoch(logged);
  if (typeof logged !== "string" || logged.length > LONGEST_DATE) return null;
  DATE.lastIndex = 0;
  if (DATE.test(logged)) return yearFirst(logged);
  if (/^\d+$/.test(logged)) return fromEpoch(Number(logged));
  return wholeMonth(logged) ?? yearLast(logged) ?? inWords(logged);
}

/** In seconds, or thousandths of them and so on. Trailing zeros may be rounding, as in a spreadsheet's 1.8E+09. */
function fromEpoch(value: number): Span | null {
  let step = 1;
  while (step < value && value % (step * 10) === 0) step *= 10;
  // A spreadsheet shows six digits at most, and a clock cuts a time short without ever rounding it up.
  let [least, most] = [value / step < 1e6 ? value - step : value, value + step];
  while (most >= EPOCH.most) [least, most] = [least / 1000, most / 1000];
  return most >= EPOCH.least ? [least * SECOND, most * SECOND] : null;
}

/** Reads the numbers of a text whose shape is known. A pattern's groups would take three times as long. */
class Digits {
  /** Of the character after the last number. */
  end = -1;

  constructor(readonly text: string) {}

  /** Passes over one character first. */
  next(): number {
    const { text } = this;
    let number = 0;
    let end = this.end + 1;
    for (let digit; end < text.length && (digit = text.charCodeAt(end) - 48) >= 0 && digit <= 9; end++)
      number = 10 * number + digit;
    this.end = end;
    return number;
  }

  isAt(character: string): boolean {
    return this.end < this.text.length && this.text[this.end] === character;
  }
}

/** Row after row has the same day. */
const latestDay = { key: NaN, midnight: NaN };

function yearFirst(text: string): Span {
  const digits = new Digits(text);
  const year = digits.next();
  const month = digits.next();
  const day = digits.next();
  const key = (year * 100 + month) * 100 + day;
  if (key !== latestDay.key) Object.assign(latestDay, { key, midnight: Date.UTC(year, month - 1, day) });
  const { midnight } = latestDay;
  CLOCK.lastIndex = digits.end;
  return CLOCK.test(text) ? onDay(midnight, digits) : [midnight - EARLIEST_ZONE, midnight + DAY + ANY_ZONE];
}

function onDay(midnight: number, clock: Digits): Span {
  const minute = clock.next() * HOUR + clock.next() * MINUTE;
  const time = minute + (clock.isAt(":") ? clock.next() * SECOND : 0);
  // A date with no time is often written as its midnight.
  const precision = time === 0 ? DAY : time === minute ? MINUTE : SECOND;
  const point = clock.end;
  const part =
    clock.isAt(".") || clock.isAt(",") ? (clock.next() / TENS[clock.end - point - 1]!) * SECOND : 0;
  if (clock.isAt(" ")) clock.end++;
  const hasZone = clock.end < clock.text.length;
  const ahead = hasZone ? offsetOf(clock) : EARLIEST_ZONE;
  return [midnight + time + part - ahead, midnight + time + precision + (hasZone ? -ahead : ANY_ZONE)];
}

function offsetOf(zone: Digits): number {
  const sign = zone.isAt("-") ? -1 : Number(zone.isAt("+"));
  if (sign === 0) return 0;
  const start = zone.end;
  const first = zone.next();
  const clock = zone.end - start > 3 ? first : 100 * first + zone.next();
  return sign * (Math.floor(clock / 100) * HOUR + (clock % 100) * MINUTE);
}

function wholeMonth(text: string): Span | null {
  const [year, month] = MONTH.exec(text)?.slice(1).map(Number) ?? [];
  if (year === undefined || month === undefined) return null;
  return [Date.UTC(year, month - 1) - EARLIEST_ZONE, Date.UTC(year, month) + ANY_ZONE];
}

/** 01/02/2024 may be in January or in February. */
function yearLast(text: string): Span | null {
  const [first, second, year] = YEAR_LAST.exec(text)?.slice(1).map(Number) ?? [];
  if (first === undefined || second === undefined || year === undefined) return null;
  const readings = [
    [first, second],
    [second, first],
  ].flatMap(([month = 0, day]) => (month <= 12 ? [Date.UTC(year, month - 1, day)] : []));
  return readings.length > 0
    ? [Math.min(...readings) - EARLIEST_ZONE, Math.max(...readings) + DAY + ANY_ZONE]
    : null;
}

/** Such a date is read in this machine's zone, which may be a day from the log's, and it may lack its day. */
function inWords(text: string): Span | null {
  const time = MONTH_NAME.test(text) ? Date.parse(text) : NaN;
  return Number.isNaN(time) ? null : [time - 2 * DAY, time + (/\b\d\d?\b/.test(text) ? 3 : 33) * DAY];
}
