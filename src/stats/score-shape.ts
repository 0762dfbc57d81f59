// How far a relabelled score's distribution can be from the normal.

/** Past this ratio of Lyapunov's, a few values carry the score, and its distribution may have any shape. */
const COARSEST = 0.3;
/** With this share of values equal to the one before, the score may move in steps as large as the values. */
const MANY_TIES = 0.25;

/** The moments of a score of unit variance, as if each of its terms were tossed for alone. */
export class ScoreShape {
  private absoluteThird = 0;
  private third = 0;
  private fourth = 0;
  private terms = 0;
  private ties = 0;
  private last = NaN;

  /** Each of `values`, times `scale`, joins the score with chance `share`. Their moments count `weight` times. */
  add(values: number[], scale: number, share: number, weight = 1): this {
    let absoluteThird = 0;
    let third = 0;
    let fourth = 0;
    for (let place = 0; place < values.length; place++) {
      const value = values[place]! * scale;
      const size = Math.abs(value);
      absoluteThird += size * size * size;
      third += value * size * size;
      fourth += size * size * size * size;
      this.ties += Number(Math.abs(size - this.last) < 1e-9);
      this.last = size;
    }
    const variance = share * (1 - share);
    this.absoluteThird += weight * variance * (1 - 2 * variance) * absoluteThird;
    this.third += weight * variance * (1 - 2 * share) * third;
    this.fourth += weight * variance * (1 - 3 * variance) * fourth;
    this.terms += values.length;
    return this;
  }

  /**
   * How far from the normal point `z` the true one may lie: half a step between tied scores, and about twice the
   * Cornish-Fisher terms of a studentised score.
   */
  doubtAt(z: number): number {
    if (!(this.absoluteThird <= COARSEST)) return Infinity;
    const halfStep = 2 * this.absoluteThird * Math.min(1, this.ties / this.terms / MANY_TIES);
    return (
      halfStep + (Math.abs(this.third) * (2 * z * z + 1)) / 3 + (this.fourth * (1 + Math.abs(z) ** 3)) / 6
    );
  }
}
