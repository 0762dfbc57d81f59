import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Cutoff } from "../../src/stats/cutoff.js";
import { normalQuantile, tQuantile } from "../../src/stats/distributions.js";
import { permutationPasses, permutationTail } from "../../src/stats/permutation.js";
import { medianAndRange, quantileOf, selectQuantile } from "../../src/stats/quartiles.js";
import { seededRandom } from "../../src/stats/random.js";
import { Summary } from "../../src/stats/summary.js";
import { reshuffles } from "../../src/stats/reshuffles.js";
import { deckOf } from "../../src/stats/hands.js";
import { signFlips } from "../../src/stats/sign-flips.js";

const summaryOf = (values) => values.reduce((summary, value) => summary.add(value), new Summary([]));
const signs = (above, all) => signFlips(Array.from({ length: all }, (_, index) => (index < above ? 1 : -1)));

it("summarises numbers far from zero without losing their spread", () => {
  const summary = summaryOf([4, 7].map((value) => 1e9 + value)).addAll(
    summaryOf([13, 16].map((value) => 1e9 + value)),
  );
  expect(summary).toMatchObject({ count: 4, mean: 1e9 + 10, squares: 90 });
});

it("interpolates quartiles as R's IQR does", () => {
  const { median, range } = medianAndRange([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]);
  expect([median, range]).toEqual([expect.closeTo(1.75, 12), expect.closeTo(3.275, 12)]);
});

it("passes a t statistic exactly when it is past the critical value", () => {
  const degrees = fc.double({ min: 0, max: 9, noNaN: true }).map((power) => 10 ** power);
  fc.assert(
    fc.property(
      fc.constantFrom(0.3, 0.025, 1e-7),
      degrees,
      fc.constantFrom(1.0001, 1.01, 2),
      (tail, df, factor) => {
        const [cutoff, critical] = [new Cutoff(tail), -tQuantile(tail, df)];
        expect([cutoff.isPassedBy(critical / factor, df), cutoff.isPassedBy(critical * factor, df)]).toEqual([
          false,
          true,
        ]);
      },
    ),
  );
});

it("reaches a permutation test's verdict early (SciPy's binom.sf: 0.040 for 26 of 40, 0.008 for 28)", () => {
  const random = seededRandom(1);
  expect([20, 26, 28, 40].map((above) => permutationPasses(signs(above, 40), 0.025, random))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect([5, 6].map((all) => permutationPasses(signs(all, all), 0.025, random))).toEqual([false, true]);
});

it("lists every labelling at an early look's fine level only if they are few and the verdict is in doubt", () => {
  const judged = (above, all, level) => {
    const test = signs(above, all);
    const countReaching = vi.fn((bar) => test.countReaching(bar));
    const passes = permutationPasses({ ...test, countReaching }, level, seededRandom(1));
    return { passes, listed: countReaching.mock.calls.length > 0 };
  };
  expect(judged(30, 40, 1.4e-12)).toEqual({ passes: false, listed: false });
  expect(judged(10, 16, 1e-4)).toEqual({ passes: false, listed: false });
  // By hand: 1 and 17 of the 65,536 labellings reach these.
  expect(judged(16, 16, 1.53e-5)).toEqual({ passes: true, listed: true });
  expect(judged(15, 16, 1e-4).passes).toBe(false);
});

describe("a drawn permutation test", () => {
  const ones = (count, all) => Array.from({ length: all }, (_, place) => Number(place < count));
  const passes = (arm, reference) => reshuffles([deckOf(ones(...arm), ones(...reference), 1)]);

  // SciPy's binom.sf and hypergeom.sf.
  it.each([
    ["45 of 60 signs", () => signs(45, 60), 6.73e-5],
    ["24 against 10 passes of 30", () => passes([24, 30], [10, 30]), 0.000287],
    ["7 against no passes of 100", () => passes([7, 100], [0, 100]), 0.00701],
    ["9 of 12 against 12 of 50", () => passes([9, 12], [12, 50]), 0.00159],
  ])("tells a fine level from its p-value, for %s", (_, test, p) => {
    const random = seededRandom(2);
    const wins = (level) =>
      Array.from({ length: 20 }).filter(() => permutationPasses(test(), level, random)).length;
    expect([wins(p / 2), wins(2 * p)]).toEqual([0, 20]);
  });

  it("draws even halves fairly (SciPy's hypergeom.sf)", () => {
    const tail = (arm, reference) => permutationTail(passes(arm, reference), 0.025, seededRandom(1));
    expect(Math.abs(tail([12, 19], [5, 19]) - 0.0244)).toBeLessThan(0.002);
    expect(Math.abs(tail([31, 50], [20, 50]) - 0.0225)).toBeLessThan(0.002);
  });

  // SciPy's hypergeom.sf. Welch's t rises with the arm's passes, so it orders the hands as their sum does.
  it("draws nearly even hands fairly", () => {
    const tail = (arm, reference) => permutationTail(passes(arm, reference), 0.025, seededRandom(1));
    expect(Math.abs(tail([28, 45], [23, 55]) - 0.0334)).toBeLessThan(0.002);
    expect(Math.abs(tail([30, 51], [19, 50]) - 0.0288)).toBeLessThan(0.002);
  });

  // SciPy's binom.sf: 0.000204 for 68 of 100 signs lies near the level, and 0.0033 for 64 far over it.
  it("draws on, for a fine level, only while the verdict is in doubt", () => {
    const draws = [90, 68, 64].map((above) => {
      const test = signs(above, 100);
      // Each score stands for its mirror image too.
      let count = 0;
      const randomScore = (random) => ((count += 2), test.randomScore(random));
      permutationTail({ ...test, randomScore }, 2.5e-4, seededRandom(1));
      return count;
    });
    expect(draws[0]).toBe(50_000);
    expect(draws[1]).toBeGreaterThan(150_000);
    expect(draws[2]).toBe(50_000);
  });

  // SciPy's binom.sf and hypergeom.sf. Tied scores put each of these well over the normal tail.
  it.each([
    ["115 of 200 signs", () => signs(115, 200), 0.02],
    ["60 against 44 passes of 100", () => passes([60, 100], [44, 100]), 0.0167],
    ["20 against 9 passes of 200", () => passes([20, 200], [9, 200]), 0.0261],
    ["16 of 60 against 45 of 300", () => passes([16, 60], [45, 300]), 0.0259],
  ])("knows how far the normal tail can be off, for %s", (_, make, p) => {
    const [test, z] = [make(), -normalQuantile(p)];
    expect(Math.abs(test.distance - z)).toBeLessThan(test.shape().doubtAt(z));
    expect(test.shape().doubtAt(z)).toBeLessThan(1);
  });

  it("draws nothing for a verdict that many smooth values put beyond doubt, and trusts no shape with an outlier", () => {
    const smooth = Array.from({ length: 200 }, (_, place) => normalQuantile((place + 0.5) / 200));
    const judged = (shift) => {
      const test = signFlips(smooth.map((value) => value + shift));
      return permutationPasses({ ...test, tilted: () => expect.unreachable() }, 0.025, seededRandom(1));
    };
    // The t test gives 0.046 and 0.012.
    expect([judged(0.12), judged(0.16)]).toEqual([false, true]);
    expect(
      signFlips([...smooth, 30])
        .shape()
        .doubtAt(2),
    ).toBe(Infinity);
  });

  it("stops short of 50,000 only for a large p-value, and keeps it to a few percent", () => {
    const drawn = (above) => {
      const test = signs(above, 40);
      let draws = 0;
      const randomScore = (random) => ((draws += 2), test.randomScore(random));
      return { tail: permutationTail({ ...test, randomScore }, 0.025, seededRandom(1)), draws };
    };
    expect(drawn(23).tail).toBeCloseTo(0.215, 1.7);
    expect(drawn(23).draws).toBeLessThan(15_000);
    expect(drawn(40)).toEqual({ tail: 1 / 50_001, draws: 50_000 });
  });
});

it("selects the quantile that a sort gives, among ties too", () => {
  const values = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 1_500, size: "max" });
  fc.assert(
    fc.property(values, fc.constantFrom(0, 0.05, 0.5, 0.95, 1), (own, share) => {
      expect(selectQuantile(Float64Array.from(own), share)).toBe(
        quantileOf(Float64Array.from(own).sort(), share),
      );
    }),
  );
});
