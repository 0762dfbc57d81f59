import { expect, it } from "vitest";
import { adjustedPs } from "../../src/inference/family.js";
import { Groups } from "../../src/inference/samples/groups.js";
import { Summary } from "../../src/stats/summary.js";
import { ownTailAllowance } from "../../src/inference/corrections/own-tail.js";

const summaries = (...arms) =>
  arms.map((values) => values.reduce((all, value) => all.add(value), new Summary()));

it("gives the stratified difference its HC2 error (R: lm, hatvalues)", () => {
  const strata = [summaries([3, 5], [1, 2, 4]), summaries([9, 12], [7]), summaries([20], [19])];
  expect(new Groups([1, -1], strata).statistic().standardError).toBeCloseTo(0.877650946575, 10);
});

it("weighs any number of arms, as Welch and Satterthwaite do", () => {
  // By hand: the means are 2, 5, 4 and 12, and their variances 1, 4, 1 and 4, each on one degree of freedom.
  const arms = summaries([1, 3], [3, 7], [3, 5], [10, 14]);
  const { estimate, standardError, degrees } = new Groups([1, -1, -1, 1], [arms]).statistic();
  expect([estimate, standardError ** 2, degrees]).toEqual([
    5,
    expect.closeTo(10, 9),
    expect.closeTo(100 / 34, 9),
  ]);
});

it("adjusts as R's p.adjust does", () => {
  const holm = { size: 4, alpha: 0.05, sides: 2, stepsDown: true };
  expect(adjustedPs(holm, [0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
  expect(adjustedPs(holm, [0.01, 0.02])).toEqual([0.04, 0.06]);
});

it("holds a margin on the side of an arm's own tail to Johnson's critical t", () => {
  const tailed = [...Array.from({ length: 28 }, (_, place) => 1 + (place % 2)), 10, 20];
  const steady = Array.from({ length: 30 }, (_, place) => 3 * (place % 2));
  const sample = new Groups([1, -1], [summaries(tailed, steady)]);
  const errorAt = (bound) => ownTailAllowance.statistic(sample, bound).standardError;
  // NumPy: Welch's error, and that times 1 + g (2 z² + 1) / 6z, with g from the arms' central moments.
  expect([errorAt(-3), errorAt(3)]).toEqual([expect.closeTo(0.730847, 5), expect.closeTo(1.040761, 5)]);
});
