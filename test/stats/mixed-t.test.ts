// Expected values are from SciPy: `t.sf`, and `dblquad` over the two chi-squares.
import { describe, expect, it } from "vitest";
import { mixedTTail } from "../../src/stats/mixed-t.js";

describe("mixedTTail", () => {
  it.each([
    [2, 1, 0.1475836177],
    [2.5, 7, 0.02049610929],
    [0.01, 30, 0.4960437463],
    [5, 1000, 3.383628182e-7],
  ])("is Student's tail at t = %d with one term of %d degrees", (t, degrees, wanted) => {
    expect(mixedTTail([{ weight: t ** 2 / degrees, degrees }]) / wanted).toBeCloseTo(1, 6);
  });

  it.each([
    [{ weight: 0.3, degrees: 4 }, { weight: 0.01, degrees: 45 }, 0.116889663],
    [{ weight: 2, degrees: 1 }, { weight: 0.05, degrees: 12 }, 0.112783642],
  ])("mixes %o and %o", (first, second, wanted) => {
    expect(mixedTTail([first, second])).toBeCloseTo(wanted, 7);
  });
});
