import { expect, test } from "vitest";
import { parseExpression } from "../../src/design/expression.js";
import { measureNoise, type NoiseQuestion } from "../../src/logs/measure-noise.js";
import type { ReadOptions } from "../../src/logs/run-table.js";
import { read } from "./support.js";

/** `cells` maps the leading cells of a row to its runs' values. */
async function measure(
  header: string,
  cells: Record<string, unknown[]>,
  question: Partial<NoiseQuestion> = {},
  options: ReadOptions = {},
) {
  const body = Object.entries(cells).flatMap(([ids, values]) =>
    values.map((value) => `${ids},${String(value)}\n`),
  );
  const table = await read({ "a.csv": `${header},x\n${body.join("")}` }, options);
  return measureNoise(table, { metric: "x", formula: null, scale: "linear", ...question });
}

const near = (value: number) => expect.closeTo(value, 6);
const estimate = (value: number, lower: number, upper: number) => ({
  value: near(value),
  lower: near(lower),
  upper: near(upper),
});

test("a balanced log has the textbook intervals", async () => {
  // From SciPy's t, chi2 and f quantiles.
  const [arm] = (await measure("task", { a: [1, 2, 3], b: [4, 5, 6.5], c: [8, 9, 10], d: [11, 13, 12] }))
    .arms;
  expect(arm.mean).toEqual(estimate(7.0416667, 0.0841709, 13.9991624));
  expect(arm.sd.run).toEqual(estimate(1.070436, 0.7230336, 2.0507102));
  expect(arm.icc).toEqual(estimate(0.9423681, 0.7331445, 0.9958892));
});

// Expected values equate the ANOVA's quadratic forms to their expectations, with projection matrices in NumPy.
const UNBALANCED = {
  "r1,a": [10, 12, 11],
  "r1,b": [15, 14],
  "r2,a": [21, 19, 20, 22],
  "r2,b": [25, 26],
  "r2,c": [18],
  "r3,a": [30, 33],
  "r3,b": [27, 28, 26],
};

test("an unbalanced log", async () => {
  const cells = Object.fromEntries(
    Object.entries(UNBALANCED).map(([ids, values]) => [ids.replace(",", ""), values]),
  );
  const [{ sd, icc, mean }] = (await measure("task", cells)).arms;
  expect([sd.unit.value, sd.run.value, icc.value, mean.value]).toEqual(
    [7.281699, 1.2041595, 0.9733814, 21].map(near),
  );
});

test("two levels, with ids that start again in each cluster", async () => {
  const [{ sd, units, clusters }] = (
    await measure("repo,task", UNBALANCED, {}, { columns: { outer: "repo" } })
  ).arms;
  expect([sd.outer.value, sd.unit.value, sd.run.value]).toEqual([7.4666653, 3.0416481, 1.2041595].map(near));
  expect([units, clusters]).toEqual([7, 3]);
});

const PAIRED = {
  "1,a": [0, 2],
  "2,a": [4, 6],
  "3,a": [1, 3],
  "1,b": [0, 2],
  "2,b": [7, 9],
  "3,b": [7, 9],
  "4,b": [1, 3],
  "1,c": [1],
};

test("the effect's SD is what the differences show beyond run noise", async () => {
  // By hand: the differences are 0, 3 and 6, with variance 9, of which run noise is 2/2 + 2/2.
  const { pairs } = await measure("task,arm", PAIRED);
  expect(pairs).toMatchObject([
    {
      arm: "b",
      reference: "a",
      sharedUnits: 3,
      effectSd: { value: near(Math.sqrt(7)) },
      differenceSd: { value: near(3) },
    },
    { arm: "c", reference: "a", sharedUnits: 1, effectSd: null, differenceSd: null },
  ]);
});

test("a design's comparisons are used if the log has their arms", async () => {
  const pairsFor = async (arm: string, reference: string) =>
    (await measure("task,arm", PAIRED, { comparisons: [{ arm, reference }] })).pairs.map(
      (pair) => pair.arm + pair.reference,
    );
  expect([await pairsFor("a", "b"), await pairsFor("new", "old")]).toEqual([["ab"], ["ba", "ca"]]);
});

test("a binary metric has flips, and Wilson's interval over units", async () => {
  const flipping = await measure("task", { a: [1, 1], b: [0, 0], c: [0, 0], d: ["pass", "fail"], e: [1] });
  expect([flipping.binary, flipping.arms[0].flips]).toEqual([
    true,
    { rate: 0.25, alwaysPass: 1, alwaysFail: 2 },
  ]);
  // SciPy's binomtest(3, 10).proportion_ci(method="wilson").
  const tenUnits = Object.fromEntries(
    Array.from({ length: 10 }, (_, unit) => [unit, Array(4).fill(Number(unit < 3))]),
  );
  expect((await measure("task", tenUnits)).arms[0].mean).toEqual(estimate(0.3, 0.1077913, 0.6032219));
});

test("without repeats there is no noise floor, and with one task nothing else", async () => {
  expect((await measure("task", { a: [1], b: [3], c: [5] })).arms[0].sd).toMatchObject({
    run: null,
    unit: null,
    overall: { value: 2 },
  });
  expect((await measure("task", { a: [1, 3, 5] })).arms[0].sd).toMatchObject({
    run: { value: 2 },
    unit: null,
    overall: null,
  });
});

test("replays are never a noise floor of zero", async () => {
  const replayed = await measure("task,cached", { "a,no": [1], "a,yes": [1, 1], "b,yes": [5, 5] });
  expect(replayed).toMatchObject({
    runs: 5,
    sameRepeats: "cached",
    arms: [{ cached: 4, replays: 3, mean: { value: 3 }, sd: { run: null } }],
  });
  const partly = await measure("task,cached", { "a,no": [1, 3, 5], "a,yes": [3, 3, 3] });
  expect([partly.arms[0].sd.run.value, partly.sameRepeats]).toEqual([2, null]);
});

test("identical repeats give exactly zero, with no claim to an upper bound", async () => {
  const noise = await measure("task", { a: [0.1, 0.1, 0.1], b: [0.7, 0.7, 0.7] });
  expect([noise.sameRepeats, noise.arms[0].sd.run]).toEqual([
    "identical",
    { value: 0, lower: 0, upper: null },
  ]);
});

test("missing, errored and unlabelled runs are counted", async () => {
  const noise = await measure("task,arm,error", {
    "t,a,": [1, ""],
    "t,a,timeout": ["NA"],
    "t,a,false": [2],
    "t,,": [9],
    "t,b,": [""],
  });
  expect(noise).toMatchObject({
    runs: 2,
    arms: [{ missing: 2, errored: 1 }],
    leftOut: { runs: 1, arms: ["b"] },
  });
});

test("a formula and the log scale apply to each run", async () => {
  const formula = await parseExpression("x * 2");
  const [arm] = (await measure("task", { a: [1, 4] }, { formula, scale: "log" })).arms;
  expect(arm.mean.value).toBeCloseTo(Math.log(4));
  await expect(measure("task", { a: [1, "x"] }, { formula })).rejects.toThrow(/row 3.*`x` is not a number/);
});

test.each([
  [[1, 0], { scale: "log" }, "a.csv, row 3: `x` is 0, but the log scale needs values above zero"],
  [[1, 0.5], { type: "binary" }, "row 3: `x` is 0.5, but a binary metric is 0 or 1"],
  [[1, 1e200], {}, "row 3: `x` is 1e+200, past the limit"],
  [["", ""], {}, "none has a value for `x`"],
])("%j is refused under %j", async (values, question, message) => {
  await expect(measure("task", { a: values }, question)).rejects.toThrow(message);
});

test("a mean's error is at least that of the runs, though the units' means coincide", async () => {
  // 2 ± qt(0.975, 1) * sqrt(2.5 / 6), in R.
  const [arm] = (await measure("task", { a: [1, 2, 3], b: [0, 2, 4] })).arms;
  expect(arm.mean).toEqual(estimate(2, -6.2018199, 10.2018199));
});

test("a mean's error is at least that of the units, though the clusters' means coincide", async () => {
  const cells = { "r,a": [1], "r,b": [2], "r,c": [3], "s,d": [0], "s,e": [2], "s,f": [4] };
  const [arm] = (await measure("repo,task", cells, {}, { columns: { outer: "repo" } })).arms;
  expect(arm.mean).toEqual(estimate(2, -6.2018199, 10.2018199));
});
