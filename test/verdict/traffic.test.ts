import { expect, test } from "vitest";
import { power } from "../../src/api/power.js";
import { registered, unregistered } from "../support/experiment.js";
import { conclusionOf } from "../../src/report/analysis/conclusion.js";
import { analysisDocument } from "../../src/report/analysis/document.js";
import { status } from "../../src/api/status.js";

const live = (more = {}) => ({
  units: undefined,
  n: 2000,
  repeats: 1,
  assignment: "hash",
  estimand: { metric: "y", effect: 0.2, noise: { sd: 1, source: "synthetic" } },
  ...more,
});
/** The values are the gain plus or minus 1, so z is the gain times half the root of the count. */
const users = (count, gain, isDated = false) =>
  Array.from({ length: count }, (_, user) => ({
    task: `user-${user}`,
    arm: user % 2 ? "short" : "long",
    y: (user % 4 < 2 ? 1 : -1) + (user % 2) * gain,
    ...(isDated && { started_at: new Date(Date.UTC(2100, 0, 1, 1, user)).toISOString() }),
  }));

test.each([
  [1999, "supported"],
  [1900, "supported"],
  [1899, "continue"],
  [2100, "supported"],
  [2101, "descriptive"],
])("%i of 2,000 undated users: %s", async (count, verdict) => {
  expect((await (await registered(live())).analyze(users(count, 0.3))).verdict).toBe(verdict);
});

test("a count that is 4% short adds 0.3 to the critical z", async () => {
  const { analyze } = await registered(live());
  const withZ = async (z) => (await analyze(users(1920, (2 * z) / Math.sqrt(1920)))).verdict;
  expect([await withZ(2.24), await withZ(2.28)]).toEqual(["inconclusive", "supported"]);
});

test("a larger log is analysed on the users who came first, in whatever order it lists them", async () => {
  const rows = users(3000, 0, true).map((row, user) => ({
    ...row,
    y: row.y + (user >= 2000 && row.arm === "short" ? 5 : 0),
  }));
  const report = await (await registered(live())).analyze(rows.toReversed());
  expect(report).toMatchObject({
    verdict: "inconclusive",
    results: [{ estimate: 0, observations: { arm: 1000, reference: 1000 } }],
  });
  expect(report.caveats[0].text).toMatch("not 1,000 later runs");
});

test("users who came a fraction of a second apart, over the turn of a minute, keep their order", async () => {
  const rows = users(3000, 0).map((row, user) => ({
    ...row,
    y: row.y + (user >= 2000 && row.arm === "short" ? 5 : 0),
    started_at: new Date(Date.UTC(2100, 0, 1, 1, 0, 59, user)).toISOString(),
  }));
  const { results } = await (await registered(live())).analyze(rows);
  expect(results).toMatchObject([{ estimate: 0, observations: { arm: 1000, reference: 1000 } }]);
});

test("users with one date between them are not taken in the log's order", async () => {
  const rows = users(3000, 0.3).map((row) => ({ ...row, started_at: "2100-01-01" }));
  const report = await (
    await registered(live())
  ).analyze(rows.toSorted((a, b) => a.arm.localeCompare(b.arm)));
  expect(report).toMatchObject({ verdict: "supported", findings: [] });
});

test("dates that read two ways do not say who came first", async () => {
  const rows = users(3000, 0.3).map((row, user) => ({
    ...row,
    started_at: user < 2000 ? "05/03/2100" : "01/04/2100",
  }));
  expect((await (await registered(live())).analyze(rows)).verdict).toBe("descriptive");
});

test("a look may be missed too, and its boundary rises", async () => {
  const { analyze } = await registered(live({ analysis: { looks: 2 } }));
  const [exact, short] = [await analyze(users(1000, 0)), await analyze(users(960, 0))];
  expect(short).toMatchObject({
    verdict: "continue",
    look: { number: 1, boundary: expect.closeTo(exact.look!.boundary + 0.3) },
  });
});

const fortnight = () => live({ n: undefined, traffic: { per_day: 150, days: 14 } });
const overDays = (rows, days) =>
  rows.map((row, user) => ({
    ...row,
    started_at: new Date(Date.UTC(2100, 0, 1, 9, 30) + (user / rows.length) * days * 864e5).toISOString(),
  }));

test.each([
  [1200, 13.1, "supported"],
  [5000, 14, "supported"],
  [2100, 12.9, "continue"],
])("%i users in %d days of a fortnight: %s", async (count, days, verdict) => {
  const report = await (await registered(fortnight())).analyze(overDays(users(count, 0.3), days));
  expect(report.verdict).toBe(verdict);
  expect(report.findings).toEqual([]);
  expect(conclusionOf(report).startsWith("This is day 13 of 14")).toBe(verdict === "continue");
});

test("days after the last are left out", async () => {
  const rows = users(3200, 0).map((row, user) => ({
    ...row,
    y: row.y + (user >= 2800 ? 9 * (user % 2) : 0),
  }));
  const report = await (await registered(fortnight())).analyze(overDays(rows, 16));
  expect(report.results).toMatchObject([{ estimate: 0, observations: { arm: 1400, reference: 1400 } }]);
  expect(report.caveats[0].text).toBe("only the first 14 days are counted, and not 400 later runs");
});

test("a size is given in days, rounded up", async () => {
  // R's power.t.test(delta = 0.18, power = 0.8) gives 486 an arm.
  const { plan } = await power({ effect: 0.18, sd: 1, perDay: 71 });
  expect(plan.estimands[0].figures.required.size).toMatchObject({ n: 972, days: 14 });
});

test.each([
  [{ n: 2000 }, "14 days of `traffic` bring 2,100"],
  [{ analysis: { looks: 2 } }, "looks come at counts"],
])("`days` does not go with %j", async (more, message) => {
  const { findings } = await unregistered({ ...fortnight(), ...more }).analyze([]);
  expect(findings[0].message).toContain(message);
});

// 1,920 users split by a fair coin differ by 1.96 √1920 = 86 once in twenty times.
test.each([
  ["80 short of the other arm, which is chance", 2000, 920, 1000, "supported"],
  ["98 short", 2000, 902, 1000, "descriptive"],
  ["99 short, where the traffic lacks only one", 2000, 950, 1049, "supported"],
])("an arm that is %s", async (_, n, short, long, verdict) => {
  const all = users(2400, 0.2);
  const first = (arm, count) => all.filter((row) => row.arm === arm).slice(0, count);
  const report = await (
    await registered(live({ n }))
  ).analyze([...first("short", short), ...first("long", long)]);
  expect(report.verdict).toBe(verdict);
  if (verdict === "descriptive")
    expect(report.findings[0].message).toMatch("98 tasks that `short` may have lost unlogged");
});

test("before its first look, traffic shows its progress, unless something else is amiss", async () => {
  const { analyze, audit } = await registered(live({ analysis: { looks: 2 } }));
  const rows = users(300, 0.3);
  const report = await analyze(rows);
  expect(report).toMatchObject({ verdict: "continue", findings: [], results: [] });
  expect(conclusionOf(report)).toMatch("300 of the 1,000 tasks that the next look needs");
  expect(analysisDocument(report)[0]).toMatchObject({ detail: "no fault so far" });
  expect((await audit(rows)).findings).toMatchObject([{ rule: "run-count" }]);
  expect((await analyze([...rows, ...rows.slice(0, 50)])).verdict).toBe("descriptive");
});

test("an audit that fails at an interim look does not finish the experiment", async () => {
  const { analyze, cwd } = await registered(live({ analysis: { looks: 2 } }));
  await analyze(users(1000, 0).map((row, user) => ({ ...row, arm: user % 4 ? row.arm : "short" })));
  expect(await status(["d.yaml"], { cwd })).toMatchObject([
    { stage: "running", verdict: null, faults: ["sample-ratio-mismatch"] },
  ]);
});

test.each([
  [12, "supported"],
  [13, "descriptive"],
])("a log of 2,400 users for 2,000, %i of them undated: %s", async (undated, verdict) => {
  const rows = users(2400, 0.3, true).map((row, user) =>
    user < undated ? { ...row, started_at: null } : row,
  );
  expect((await (await registered(live())).analyze(rows)).verdict).toBe(verdict);
});

test("a user with no id and one who comes back are left out, and counted in the sentence", async () => {
  const [first, ...rest] = users(2000, 0.3);
  const { caveats, ledger } = await (
    await registered(live())
  ).analyze([{ ...first, task: null }, ...rest, rest[0]]);
  expect(caveats.map(({ text }) => text).join()).toContain("2 tasks with no id or arm, or logged twice");
  expect(ledger.flows[0].arms.map(({ analysed }) => analysed)).toEqual([999, 999]);
});
