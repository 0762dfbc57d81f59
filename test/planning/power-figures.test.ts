// Expected figures are R's: power.t.test, or the noncentral t at the variance that docs/methods.md gives.
import { describe, expect, it } from "vitest";
import { estimandOf, planOf } from "../support/plan.js";

const nested = { repo: 0.3, task: 0.8, run: 0.5 };
const twoLevels = { n: { repo: 20, task: 120 }, repeats: 2 };

describe("power", () => {
  it.each([
    ["paired", 0.3, { sd: { task: 1, run: 0.5 } }, { n: 40, repeats: 4, assignment: "paired" }, 0.705649233],
    [
      "clustered",
      0.5,
      { sd: nested },
      { ...twoLevels, unit: "repo", assignment: { rule: "random", level: "repo" } },
      0.62104925,
    ],
    [
      "paired-clusters",
      0.3,
      { sd: nested, effect_sd: { repo: 0.2, task: 0.3 } },
      { ...twoLevels, unit: "repo", assignment: "paired" },
      0.983345308,
    ],
    [
      "within-clusters",
      0.5,
      { sd: nested, effect_sd: { repo: 0.2 } },
      { ...twoLevels, unit: "repo", assignment: { rule: "random", level: "task" } },
      0.815894117,
    ],
    [
      "blocked",
      0.2,
      { sd: { run: 0.5 } },
      { n: { task: 10 }, repeats: 5, unit: "run", generalize_to: "run", assignment: "paired" },
      0.50638268,
    ],
    [
      "parallel",
      0.4,
      { sd: nested },
      { ...twoLevels, assignment: { rule: "random", level: "task", strata: ["repo"] } },
      0.69866721,
    ],
    [
      "parallel",
      0.6,
      { sd: 1 },
      { assignment: { rule: "random", weights: { base: 4, new: 1 } } },
      0.640839902,
    ],
    ["parallel", 0.6, { sd: 1 }, { n: 120, arms: ["base", "new", "newer"] }, 0.6548953],
  ])("of a %s design, at effect %d", async (layout, effect, noise, changes, power) => {
    const { structure, estimands } = await planOf({ effect, noise }, changes);
    expect(structure.layout).toBe(layout);
    expect(estimands[0].figures.power).toBeCloseTo(power, 6);
  });

  it("is the true one when repeats are counted as observations", async () => {
    const { structure, estimands } = await planOf(
      { effect: 0.3, noise: { sd: { task: 1, run: 0.5 } } },
      { n: { task: 40 }, unit: "run", repeats: 4, assignment: "paired" },
    );
    expect(structure).toMatchObject({ counted: 320, independent: 40 });
    expect(estimands[0].figures.power).toBeCloseTo(0.705649233, 6);
  });

  it("falls when clusters differ in size", async () => {
    const units = [1, 2, 3, 6].flatMap((size, repo) =>
      Array.from({ length: size }, (_, task) => ({ id: `${repo}/${task}`, repo })),
    );
    const changes = {
      units,
      n: { repo: 4, task: 12 },
      unit: "repo",
      generalize_to: "repo",
      assignment: { rule: "random", level: "repo" },
    };
    expect(
      (await estimandOf({ effect: 1, noise: { sd: { repo: 0.3, task: 0.8 } } }, changes)).figures.power,
    ).toBeCloseTo(0.155485374, 6);
  });

  it("is the smallest cell's, and required N grows every cell with it", async () => {
    const units = Array.from({ length: 12 }, (_, id) => ({ id, kind: id < 4 ? "rare" : "common" }));
    const changes = { units, n: 12, assignment: "paired", analysis: { by: ["kind"], correction: "none" } };
    const { figures, weakest } = await estimandOf(
      { effect: 1, noise: { sd: { run: 0 }, effect_sd: 1 } },
      changes,
    );
    expect(weakest.cell.key).toEqual({ kind: "rare" });
    expect(figures.power).toBeCloseTo(0.288548667, 6);
    expect(figures.required.size.n).toBe(30);
  });

  it("comes with the detectable effect and the interval's width", async () => {
    const { figures } = await estimandOf({ effect: 0.5, noise: { sd: 1 } });
    expect(figures.detectable).toBeCloseTo(0.565882935, 6);
    expect(figures.halfWidth).toBeCloseTo(0.396893491, 6);
  });
});

describe("required N", () => {
  it.each([
    ["Cohen's d = 0.2", { effect: 0.2, noise: { sd: 1 } }, {}, 788],
    ["Cohen's d = 0.8", { effect: -0.8, noise: { sd: 1 } }, {}, 52],
    ["a margin", { margin: -0.5, noise: { sd: 1 } }, {}, 128],
    ["a percentage of the mean", { effect: "+10%", noise: { mean: 5, sd: 1 } }, {}, 128],
    ["the log scale", { scale: "log", effect: "-50%", noise: { sd: 2 * Math.LN2 } }, {}, 128],
    ["a huge effect", { effect: 100, noise: { sd: 1 } }, {}, 4],
    ["five looks (rpact: 130.7)", { effect: 0.5, noise: { sd: 1 } }, { analysis: { looks: 5 } }, 132],
    [
      "three Pocock looks (rpact: 189.6)",
      { effect: 0.5, noise: { sd: 1 } },
      { analysis: { looks: 3, spending: "pocock", alpha: 0.01, sides: 1 } },
      190,
    ],
  ])("for %s", async (_, estimand, changes, n) => {
    expect((await estimandOf(estimand, changes)).figures.required.size.n).toBe(n);
  });

  it("with looks and unequal arms, gives the power of the smallest arm's comparison", async () => {
    const powerOf = async (weights, alpha) => {
      const n = Object.values<number>(weights).reduce((all, weight) => all + 10 * weight, 0);
      const arms = Object.keys(weights);
      const analysis = { looks: 5, alpha, correction: "bonferroni" };
      const changes = { arms, control: "a", n, assignment: { rule: "random", weights }, analysis };
      return (await estimandOf({ effect: 0.5, noise: { sd: 1 } }, changes)).figures.power;
    };
    expect(await powerOf({ a: 9, b: 20, c: 5, d: 12 }, 0.06)).toBeCloseTo(
      await powerOf({ a: 9, c: 5 }, 0.02),
      9,
    );
  });

  it("for two rates is within 0.2% of power.prop.test's", async () => {
    const { figures } = await estimandOf({ type: "binary", effect: "+5pp", noise: { mean: 0.4 } });
    expect(Math.abs(figures.required.size.n / (2 * 1533.28) - 1)).toBeLessThan(0.002);
  });

  it.each([
    [{ effect: 0, noise: { sd: 1 } }, { purpose: "estimate" }, /effect is zero/],
    [{ effect: 1e-9, noise: { sd: 1 } }, {}, /more than a trillion tasks/],
    [{ type: "binary", effect: "+10pp", noise: { mean: 0.95 } }, {}, /cannot move that far/],
    [
      { effect: 1, noise: { sd: 1 } },
      { assignment: { rule: "round-robin", index: "per-batch", batch: 1 } },
      /gives `new` nothing/,
    ],
  ])("gives a reason where no N would do", async (estimand, changes, reason) => {
    expect((await estimandOf(estimand, changes)).figures.required).toEqual({
      size: null,
      reason: expect.stringMatching(reason),
    });
  });
});
