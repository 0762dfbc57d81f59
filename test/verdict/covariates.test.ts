import { describe, expect, test } from "vitest";
import { analyze } from "../../src/api/analyze.js";
import { noise } from "../../src/api/noise.js";
import { power } from "../../src/api/power.js";
import { register } from "../../src/api/register.js";
import { conclusionOf } from "../../src/report/analysis/conclusion.js";
import { simulatePlan } from "../../src/simulation/simulate.js";
import { problemsIn, yaml } from "../design/designs.js";
import { estimandOf, planOf } from "../support/plan.js";
import { scratch } from "../support/scratch.js";

/**
 * Synthetic. In R: `i <- 0:119; new <- i %% 3 == 0; x <- i^2 %% 23; country <- c("de", "us", "fr")[i %/% 7 %% 3 + 1];`
 * `y <- x * (1 + new / 2) + (i^3 %% 11) * (1 + x / 9) + 4 * (country == "us"); gappy <- ifelse(i %% 5 == 1, NA, x)`.
 */
const rows = Array.from({ length: 120 }, (_, unit) => {
  const [isNew, x, country] = [unit % 3 === 0, unit ** 2 % 23, ["de", "us", "fr"][Math.floor(unit / 7) % 3]];
  const y = x * (isNew ? 1.5 : 1) + (unit ** 3 % 11) * (1 + x / 9) + (country === "us" ? 4 : 0);
  const team = `t${unit % 24}`;
  return {
    user: `u${unit}`,
    team,
    arm: isNew ? "new" : "old",
    x,
    country,
    y,
    gappy: unit % 5 === 1 ? null : x,
  };
});

async function analysed(adjustFor: string[], log: object[] = rows, keys: object = {}, more: object = {}) {
  const estimand = { metric: "y", effect: 9, adjust_for: adjustFor, noise: { sd: 2 }, ...more };
  const assignment = { rule: "hash", weights: { old: 2, new: 1 } };
  const design = {
    arms: ["old", "new"],
    control: "old",
    unit: "user",
    n: 120,
    assignment,
    estimand,
    ...keys,
  };
  const cwd = scratch({ "d.yaml": design });
  await register("d.yaml", { cwd });
  return analyze("d.yaml", {
    cwd,
    rows: log.map(({ team, ...row }) => ("unit" in keys ? { team, ...row } : row)),
  });
}

describe("analyze", () => {
  const CLUSTERED = {
    n: { team: 24, user: 120 },
    unit: "team",
    assignment: { rule: "hash", level: "team", weights: { old: 2, new: 1 } },
  };

  // Estimates and errors are those of estimatr's lm_lin. The degrees of freedom are Welch's, from each arm's in lm_robust with CR2.
  test.each([
    ["a number", ["x"], {}, [3.123251, 0.556767, 5.689736]],
    ["gaps and text", ["gappy", "country"], {}, [4.290522, 1.049625, 7.531418]],
    ["the means of clusters", ["x"], CLUSTERED, [3.154563, 0.238063, 6.071064]],
  ])("%s", async (_, columns, keys, figures) => {
    const { results } = await analysed(columns, rows, keys);
    expect([results[0].estimate, results[0].lower, results[0].upper]).toEqual(
      figures.map((figure) => expect.closeTo(figure, 5)),
    );
  });

  // In R, with `x[1] <- 2000`: HC2 gives a variance of 12.70 and 63.02 degrees of freedom, and the slopes add 637.83.
  test("one unit with a wild covariate decides nothing", async () => {
    const { verdict, results } = await analysed(["x"], rows.with(0, { ...rows[0], x: 2000 }));
    expect([verdict, results[0].estimate, results[0].lower, results[0].upper]).toEqual([
      "inconclusive",
      ...[-22.246761, -73.215121, 28.721599].map((figure) => expect.closeTo(figure, 4)),
    ]);
  });

  test("the sentence names the covariates, and a column that the log lacks is refused", async () => {
    expect(conclusionOf(await analysed(["x"]))).toContain("against `old` (adjusted for `x`; 95% interval");
    await expect(analysed(["z"])).rejects.toThrow("`z`");
  });

  test("runs that an arm breaks are not adjusted away with the covariates that they lose", async () => {
    const broken = rows.map((row, unit) =>
      unit % 9 === 0 ? { ...row, x: null, y: null, error: "crash" } : row,
    );
    const [adjusted, plain] = await Promise.all(
      [["x"], []].map((columns) => analysed(columns, broken, {}, { missing: 0 })),
    );
    expect(adjusted.results).toEqual(plain.results);
    expect(adjusted.notes.join()).toContain("is not adjusted for `x`");
  });
});

describe("planning", () => {
  test("`r2` takes its share off the variance", async () => {
    const { plan } = await power({ effect: 0.1, sd: 1, r2: 0.64, n: 1000 });
    // R: power.t.test(500, 0.1, 0.6)
    expect(plan.estimands[0].figures?.power).toBeCloseTo(0.7494, 2);
  });

  test("a pilot gives it, and `noise` prints it", async () => {
    const cwd = scratch({ "pilot.json": rows.map(({ user, arm, x, y }) => ({ user, arm, x, y })) });
    const keys = { arms: ["old", "new"], control: "old", unit: "user", pilot: "pilot.json" };
    const planned = await estimandOf({ effect: 3, adjust_for: "x" }, keys, cwd);
    // R: one less the ratio of the arms' HC2 variances to their plain ones, each weighted by n².
    expect(planned.noise?.[0].explained?.share).toBeCloseTo(0.681565, 5);
    const report = await noise(["pilot.json"], { cwd, metric: "y", adjustFor: "x" });
    expect(report.noise?.r2).toBeCloseTo(0.681565, 5);
  });

  test("pairing leaves covariates nothing to save", async () => {
    const rate = { type: "binary", effect: "+10pp", noise: { mean: 0.5, icc: 0.5 } };
    const plain = await estimandOf(rate, { assignment: "paired" });
    const adjusted = await estimandOf(
      { ...rate, adjust_for: "x", noise: { ...rate.noise, r2: 0.4 } },
      { assignment: "paired" },
    );
    expect(adjusted.figures?.power).toBe(plain.figures?.power);
    expect(adjusted.assumptions.at(-1)?.text).toContain("save little for paired pass rates");
  });

  test.each([
    [
      "a rate, with looks",
      { n: 200, analysis: { looks: 2 } },
      { type: "binary", effect: "+15pp", noise: { mean: 0.3, r2: 0.3 } },
    ],
    [
      "few clusters",
      { n: { team: 24, task: 120 }, unit: "team", assignment: { rule: "random", level: "team" } },
      { effect: 0.8, noise: { sd: { team: 1, task: 1 }, r2: 0.6 } },
    ],
  ])("%s: simulation agrees with the formula", async (_, keys, estimand) => {
    const { estimands, falsePositiveRate } = simulatePlan(
      await planOf({ ...estimand, adjust_for: ["x", "z"] }, keys),
      { sims: 2000, seed: 1 },
    );
    expect(Math.abs(estimands[0].power!.value - estimands[0].analyticPower!)).toBeLessThan(0.04);
    expect(falsePositiveRate.value).toBeLessThan(0.06);
  });
});

test.each([
  [{ estimand: "{ metric: y, effect: 1, noise: { sd: 1, r2: 0.5 } }" }, "there is no `adjust_for`"],
  [
    { estimand: "{ metric: y, effect: 1, adjust_for: x }", analysis: "{ test: median-iqr }" },
    "compares medians",
  ],
  [{ covariates: "[score]" }, "is a metric of this experiment"],
])("refuses %j", async (keys, reason) => {
  expect((await problemsIn(yaml(keys))).join()).toContain(reason);
});
