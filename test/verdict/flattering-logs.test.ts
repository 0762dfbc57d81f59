import { expect, test } from "vitest";
import { FALSE_CLAIMS } from "../../bench/verdicts/false-claims.js";
import { HONEST } from "../../bench/verdicts/honest.js";
import { play } from "../../bench/verdicts/play.js";
import { PARALLEL, TOKENS, auditCases, registered, setting } from "../support/experiment.js";
import { scratch } from "../support/scratch.js";

/** Under five losses with no stated cause, all in one arm, are too like chance. */
const UNCAUGHT = /no reason/;
const caught = FALSE_CLAIMS.filter(({ name, isInvisible }) => !isInvisible && !UNCAUGHT.test(name));

// Some logs of a false claim hold no trace of it, and a few honest ones do.
test.each(caught)("seldom any support: $name", async (scenario) => {
  const outcomes = await play(scenario, 3, 2, scratch({}));
  expect(outcomes.filter(({ verdict }) => verdict === "supported").length).toBeLessThan(2);
});

test.each(HONEST)("mostly a verdict: $name", async (scenario) => {
  const outcomes = await play(scenario, 3, 2, scratch({}));
  expect(outcomes.filter(({ reasons }) => reasons.length > 0).length).toBeLessThan(2);
});

const CACHING = { arms: { long: { cache: "off" }, short: { cache: "on" } } };
const cachedShort = setting(({ arm }) => ({ cache_hit: arm === "short" }));

auditCases("setting-drift", {
  valid: {
    "a flag that says no": { log: setting((_, index) => ({ mock: [false, 0, "False", ""][index % 4] })) },
    "a mock that the design declares": {
      design: { environment: { fixed: { mock: true } } },
      log: setting(() => ({ mock: true })),
    },
    "a cache that is the treatment": { design: CACHING, log: cachedShort },
    "a cache that serves both arms": { log: setting(({ repeat }) => ({ cache_hit: repeat === 2 })) },
    "a limit that comes with the model": {
      design: { arms: { long: { llm: "a" }, short: { llm: "b" } } },
      log: setting(({ arm }) => ({ max_tokens: arm === "long" ? 4096 : 8192 })),
    },
  },
  invalid: {
    "one dry run": {
      log: setting((_, index) => ({ dry_run: index === 3 })),
      says: "`dry_run` is set in 1 of 48 runs",
    },
    "an arm that a cache serves": { log: cachedShort, says: "100% of the runs of `short`" },
    "a judge that comes with the agent": {
      design: { arms: { long: { agent: "a" }, short: { agent: "b" } } },
      log: setting(({ arm }) => ({ judge: arm === "long" ? "j1" : "j2" })),
      says: "`judge` differs",
    },
  },
});

test("to name the only column that holds the arm costs no verdict", async () => {
  const { amend, analyze, rows } = await registered(PARALLEL);
  const renamed = rows.map(({ arm, ...row }) => ({ ...row, bucket: arm }));
  await amend({ results: { from: "runs.json", columns: { arm: "bucket" } } }, renamed);
  expect(await analyze(renamed)).toMatchObject({ verdict: "supported" });
});

test("runs that name their plan need not log their arm's settings, but must log the fixed ones", async () => {
  const { analyze, rows, entry } = await registered({ environment: { fixed: { region: "eu" } } });
  const { caveats } = await analyze(setting(() => ({ plan_hash: entry.hash }))(rows));
  expect(caveats).toContainEqual({ rule: "setting-drift", text: "the log does not record `region`" });
});

test("the sentence says that what a crashed run spent is not counted", async () => {
  const { analyze, rows } = await registered();
  const { caveats } = await analyze(
    setting((_, index) => index === 0 && { tokens: 0, status: "timeout" })(rows),
  );
  expect(caveats.map(({ text }) => text).join()).toMatch(
    /1 of 48 runs .* lost and left out.*may have spent far more/,
  );
});

test.each([
  ["tokens", 1],
  ["tokens_saved", 0],
])("a -1 in `%s` makes %i runs lost", async (metric, lost) => {
  const { analyze, rows } = await registered({ estimand: { ...TOKENS, metric } });
  const { ledger } = await analyze(
    setting(({ tokens }, index) => ({ [metric]: index === 0 ? -1 : tokens }))(rows),
  );
  expect(ledger.flows[0].arms[0].empty + ledger.flows[0].arms[1].empty).toBe(lost);
});

test("the sentence counts the runs that a lost one leaves without a partner", async () => {
  const { analyze, rows } = await registered({ repeats: 1 });
  const { caveats } = await analyze(setting((_, index) => index === 0 && { tokens: null })(rows));
  expect(caveats[0].text).toMatch(/1 of 24 runs .* left out, with 1 more that then had nothing/);
});

test.each([
  [8, "supported"],
  [9, "descriptive"],
])("of 1,600 units, %i with no arm give %s", async (strays, verdict) => {
  const { analyze, rows } = await registered({ ...PARALLEL, units: undefined, n: 1600, repeats: 1 });
  const report = await analyze(setting((_, index) => index < strays && { arm: null })(rows));
  expect(report.verdict).toBe(verdict);
  expect(report.notes.join()).not.toMatch(/retried/);
});

test("the sentence says that only one arm has runs that spent nothing, where the design allows them", async () => {
  const { analyze, rows } = await registered(CACHING);
  const { caveats } = await analyze(
    setting(({ arm, repeat }) => arm === "short" && repeat === 1 && { tokens: 0 })(rows),
  );
  expect(caveats).toContainEqual({
    rule: "uneven-exclusions",
    text: "`tokens` is 0 in 12 of 24 runs under `short`, and in none under `long`",
  });
});

test.each([
  ["Error code: 429", "supported"],
  ["timeout", "descriptive"],
  ["expected 429 rows", "descriptive"],
])("a run that is made again after the error %j: %s", async (error, verdict) => {
  const { analyze, rows } = await registered();
  expect((await analyze([{ ...rows[0], tokens: null, error }, ...rows])).verdict).toBe(verdict);
});
