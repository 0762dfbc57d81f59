import { expect, test } from "vitest";
import { analyze } from "../../src/api/analyze.js";
import { check } from "../../src/api/check.js";
import { noise } from "../../src/api/noise.js";
import { power } from "../../src/api/power.js";
import { register } from "../../src/api/register.js";
import { simulate } from "../../src/api/simulate.js";
import { status } from "../../src/api/status.js";
import { put, scratch } from "../support/scratch.js";
import { design } from "../support/warehouse.js";

const MEANS = "arm,n,mean,sd\nold,5000,20.5,8\nnew,5000,21,8.2\n";
const RATES = "Variant,Visitors,Conversions\nAll,10000,1100\nold,5000,500\nnew,5000,600\n";
const RATE = { metric: "bought", type: "binary", effect: "+20pp", noise: { mean: 0.1, source: "synthetic" } };

async function analysed(table, estimand = {}, more = {}) {
  const cwd = scratch({
    "p.csv": MEANS,
    "d.yaml": design(
      { noise: { mean: 20, sd: 10, source: "synthetic" }, ...estimand },
      { n: 10000, results: "r.csv", ...more },
    ),
  });
  await register("d.yaml", { cwd });
  put(cwd, { "r.csv": table });
  return { ...(await analyze("d.yaml", { cwd })), cwd };
}

test("means and SDs get Welch's test, with what the table cannot show", async () => {
  // SciPy's ttest_ind_from_stats(21, 8.2, 5000, 20.5, 8, 5000, equal_var=False).
  const { verdict, results, caveats, cwd } = await analysed(MEANS);
  expect(verdict).toBe("supported");
  expect(results[0].p).toBeCloseTo(0.002032975, 7);
  expect(caveats.map(({ text }) => text).join()).toMatch(/none was lost.*cannot show errors.*not dated/);
  expect(JSON.stringify(await status(["d.yaml"], { cwd }))).toContain("10000");
});

test("successes give what their rows do", async () => {
  const { results, cwd } = await analysed(RATES, RATE);
  const rows = Array.from({ length: 10000 }, (_, user) =>
    user < 5000 ? { user, arm: "old", bought: user < 500 } : { user, arm: "new", bought: user < 5600 },
  );
  const [fromRows] = (await analyze("d.yaml", { cwd, rows })).results;
  for (const key of ["estimate", "lower", "upper", "p"])
    expect(results[0][key]).toBeCloseTo(fromRows[key], 10);
});

test("a column `metric` gives a guardrail its own rows", async () => {
  const estimand = [design().estimand, { ...RATE, role: "guardrail", effect: undefined, margin: "-5pp" }];
  const table =
    "metric,arm,n,mean,sd,successes\nspend,old,5000,20.5,8,\nspend,new,5000,21,8.2,\nbought,old,5000,,,500\nbought,new,5000,,,100\n";
  expect((await analysed(table, {}, { estimand })).results.map(({ verdict }) => verdict)).toEqual([
    "supported",
    "contradicted",
  ]);
  await expect(analysed(MEANS, {}, { estimand })).rejects.toThrow("named in a column `metric`");
});

test.each([
  ["arm,n,mean,sd\nold,5400,20.5,8\nnew,4600,21,8.2\n", "sample-ratio-mismatch"],
  ["arm,n,mean,sd\nold,9000,20.5,8\nnew,9000,22,8.2\n", "run-count"],
])("its counts are audited: %#", async (table, rule) => {
  expect(await analysed(table)).toMatchObject({ verdict: "descriptive", findings: [{ rule }] });
});

test("the pilot's table is not its own confirmation", async () => {
  const rulesOn = async (table) =>
    (await analysed(table, {}, { pilot: "p.csv" })).findings.map(({ rule }) => rule);
  expect(await rulesOn(MEANS.replace("arm", "variant"))).toEqual(["reused-results"]);
  expect(await rulesOn(MEANS.replace("21,", "21.1,"))).toEqual([]);
});

test("a check of delivery is a caveat", async () => {
  const { caveats } = await analysed(MEANS, {}, { delivery: { arm: "new", when: "loaded == 1" } });
  expect(caveats.map(({ text }) => text).join()).toContain("`delivery` was not checked");
});

test("lopsided arms and coarse means are caveats", async () => {
  const assignment = { rule: "hash", weights: { old: 9, new: 1 } };
  const { caveats } = await analysed("arm,n,mean,sd\nold,9000,20,8\nnew,1000,21,8\n", {}, { assignment });
  expect(caveats.map(({ text }) => text).join()).toMatch(/long tail.*to the nearest 1,/);
});

test.each([
  [MEANS, { adjust_for: "prior" }, "too little for a design with `adjust_for`"],
  [MEANS, { scale: "log", effect: "+50%", noise: { sd: 1 } }, "`scale: log`"],
  [RATES, {}, "`spend` is a number"],
  [MEANS, RATE, "cannot have this mean and SD"],
  ["arm,n,mean,se\nold,5000,20.5,0.1\nnew,5000,21,0.1\n", {}, "no column `sd`"],
  ["arm,n,mean,sd\nold,5000,20.5,-8\nnew,5000,21,8\n", {}, "row 2: `sd` is -8"],
  ["arm,n,successes\nold,5000,6000\nnew,5000,21\n", RATE, "from 0 to 5,?000"],
  [`${MEANS}old,10,1,1\n`, {}, "an arm has several rows"],
])("is refused with the cause: %#", async (table, estimand, cause) => {
  await expect(analysed(table, estimand)).rejects.toThrow(new RegExp(cause));
});

test("it is a pilot for `noise`, `power` and `check`, but not for resampling", async () => {
  const planned = design({ effect: 0.5, noise: undefined }, { pilot: "p.csv" });
  const cwd = scratch({ "p.csv": MEANS, "r.csv": RATES, "d.yaml": planned });
  expect(await noise(["p.csv"], { cwd })).toMatchObject({
    runs: 10000,
    noise: { mean: 20.5, sd: expect.closeTo(8.1, 2) },
  });
  expect(await noise(["r.csv"], { cwd })).toMatchObject({ binary: true, runs: 10000, noise: { mean: 0.1 } });
  // R's power.t.test(delta = 0.5, sd = sqrt((8^2 + 8.2^2) / 2), power = 0.8) gives 4,122 an arm.
  const [{ plan }] = await check(["d.yaml"], { cwd });
  const sized = await power({ pilot: ["p.csv"], effect: 0.5, cwd });
  for (const { estimands } of [plan, sized.plan])
    expect(estimands[0].point.required.size.n / 8244).toBeCloseTo(1, 1);
  await expect(simulate("d.yaml", { cwd, resample: true, sims: 100 })).rejects.toThrow("one row an arm");
});

test("a log of runs that has such columns is still one", async () => {
  const cwd = scratch({ "r.csv": "task,arm,n,mean,sd\na,old,9,1,1\nb,new,9,2,1\n" });
  expect((await noise(["r.csv"], { cwd, metric: "mean" })).runs).toBe(2);
});
