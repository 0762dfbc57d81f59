/** A code for each row, 0 until it is set. No array is needed while all are the same, or each is one more than the last. */
export class Codes {
  /** The rows up to the last that was set. */
  length = 0;
  private first = 0;
  private step = 0;
  private each: Int32Array | null = null;

  /** `roomFor` says how many rows an array should hold, once it must hold this one. */
  constructor(private readonly roomFor: (row: number) => number) {}

  at(row: number): number {
    if (!(row >= 0 && row < this.length)) return 0;
    return this.each ? this.each[row]! : this.first + this.step * row;
  }

  /** Whether there are so many rows, and all have this code. */
  areAll(code: number, rows: number): boolean {
    return this.each === null && this.step === 0 && this.first === code && this.length === rows;
  }

  /** Says whether the row had one already. */
  set(row: number, code: number): boolean {
    if (this.each === null && row === this.length) {
      if (row === 0) this.first = code;
      if (row === 1 && code === 2 && this.first === 1) this.step = 1;
      if (code === this.first + this.step * row) {
        this.length++;
        return false;
      }
    }
    const each = this.each !== null && row < this.each.length ? this.each : this.grown(row);
    const wasSet = row < this.length && each[row] !== 0;
    if (row >= this.length) this.length = row + 1;
    each[row] = code;
    return wasSet;
  }

  /** Positive codes take the values that `places` has for them, counting from 1. */
  renumber(places: Int32Array): void {
    const { length } = this;
    const each = this.each ?? this.grown(length);
    for (let row = 0; row < length; row++) if (each[row]! > 0) each[row] = places[each[row]! - 1]!;
  }

  /** Each row's code less 1. */
  fromZero(rows: number): Int32Array {
    const { each } = this;
    const length = Math.min(rows, this.length);
    const places = new Int32Array(rows).fill(-1, length);
    if (each) for (let row = 0; row < length; row++) places[row] = each[row]! - 1;
    else this.fill(places.subarray(0, length), -1);
    return places;
  }

  private grown(row: number): Int32Array {
    const larger = new Int32Array(this.roomFor(Math.max(row, this.length)));
    if (this.each) larger.set(this.each);
    else this.fill(larger.subarray(0, this.length), 0);
    return (this.each = larger);
  }

  private fill(codes: Int32Array, shift: number): void {
    const start = this.first + shift;
    if (this.step === 0) codes.fill(start);
    else for (let row = 0; row < codes.length; row++) codes[row] = start + row;
  }
}
