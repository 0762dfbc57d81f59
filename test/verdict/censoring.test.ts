import { describe, expect, test } from "vitest";
import { secondsIn } from "../../src/logs/cut-offs.js";
import { conclusionOf } from "../../src/report/analysis/conclusion.js";
import { registered } from "../support/experiment.js";

const SECONDS = {
  metric: "seconds",
  effect: -8,
  noise: { mean: 60, sd: { task: 10, run: 10 }, source: "synthetic" },
};
const TASKS = Array.from({ length: 150 }, (_, task) => `t${task + 1}`);

/** `short` saves 10 of 60 seconds, give or take. The first runs of `short`, and the last of `long`, get `cells`. */
async function analysed({ short = 0, long = 0 }, cells, estimand = {}, design = {}) {
  const { analyze } = await registered({
    units: TASKS,
    repeats: 1,
    estimand: { ...SECONDS, ...estimand },
    ...design,
  });
  const rows = TASKS.flatMap((task, place) =>
    ["long", "short"].map((arm) => {
      const seconds = arm === "long" ? 40 + ((place * 7.01) % 40) : 30 + ((place * 11.03) % 40);
      const isLost = arm === "short" ? place < short : place >= TASKS.length - long;
      const spent = { seconds, duration_ms: 1000 * seconds, tokens: seconds, status: "ok" };
      return {
        task,
        arm,
        ...spent,
        ...(isLost && { seconds: null, duration_ms: null, tokens: null, ...cells }),
      };
    }),
  );
  return analyze(rows);
}

// The differences have an SD of about 17. Two runs at 600 s take 7 of the 10 seconds, and make it 66: t is then 0.5.
describe("a run that timed out", () => {
  const TOKENS = { metric: "tokens" };

  test.each([
    ["an error's text", { error: "Timed out after 10 minutes" }, {}, {}],
    ["a column of limits", { timed_out: true, timeout_ms: 600_000 }, {}, {}],
    [
      "the design's settings",
      { exit_code: 124 },
      {},
      { environment: { fixed: { agent: { timeout: "10m" } } } },
    ],
    ["its own clock, at the others' pace", { status: "timeout", seconds: 600 }, TOKENS, {}],
    ["its text, beside a zero", { seconds: 0, error: "deadline of 600s exceeded" }, {}, {}],
    ["its text, though `missing` is 0", { error: "timeout: 600 s" }, { missing: 0 }, {}],
    [
      "its cell, which `where` removed",
      { seconds: 600, status: "slow" },
      {},
      { results: { from: "runs.json", where: 'status == "ok"' } },
    ],
  ])("counts at the limit in %s", async (_, cells, estimand, design) => {
    const { findings } = await analysed({ short: 2 }, cells, estimand, design);
    expect(findings).toMatchObject([
      { rule: "lost-runs", details: expect.arrayContaining([expect.stringMatching(/as up to 600$/)]) },
    ]);
  });

  test("has its limit in the metric's unit", async () => {
    const estimand = {
      metric: "duration_ms",
      effect: -8000,
      noise: { mean: 6e4, sd: { task: 1e4, run: 1e4 } },
    };
    const { findings } = await analysed({ short: 2 }, { error: "timed out after 600 s" }, estimand);
    expect(findings[0].details.at(-1)).toMatch("600,000");
  });

  test.each([
    ["a near limit", { short: 2 }, { error: "timed out after 90 s" }, "supported"],
    ["a limit that only the loser hit", { long: 2 }, { error: "timed out after 3600 s" }, "supported"],
    ["no known limit, twice", { short: 2 }, { status: "timeout" }, "supported"],
    ["no known limit, three times in one arm", { short: 3 }, { status: "timeout" }, "descriptive"],
    ["no known limit, in both arms", { short: 4, long: 3 }, { status: "timeout" }, "supported"],
    ["no cause, four times in one arm", { short: 4 }, {}, "supported"],
    ["no cause, five times in one arm", { short: 5 }, {}, "descriptive"],
    ["a cache, five times in one arm", { short: 5 }, { cached: true }, "supported"],
  ])("%s", async (_, lost, cells, verdict) => {
    expect((await analysed(lost, cells)).verdict).toBe(verdict);
  });

  test("weighs little on the log scale, or under a cap", async () => {
    const cells = { error: "timed out after 600 s" };
    const log = { scale: "log", effect: "-15%", noise: { sd: { task: 0.2, run: 0.2 } } };
    expect((await analysed({ short: 2 }, cells, log)).verdict).toBe("supported");
    expect((await analysed({ short: 2 }, cells, { cap: 120 })).verdict).toBe("supported");
  });

  test("is a caveat under `missing: drop`", async () => {
    const report = await analysed({ short: 2 }, { error: "timed out after 600 s" }, { missing: "drop" });
    expect(conclusionOf(report)).toMatch("might not hold with the others");
  });
});

test.each([
  ["Command timed out after 120000ms", 120],
  ["killed after 2m30s (attempt 3)", 150],
  ["exceeded 1.5 hours", 5400],
  ["504 for 20 messages", 0],
])("%s: %d seconds", (text, seconds) => {
  expect(secondsIn("", text)).toBe(seconds);
});
