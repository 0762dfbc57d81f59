import { describe, expect, test } from "vitest";
import { analyze as analyzeAt } from "../../src/api/analyze.js";
import { CAUSES } from "../../src/audit/ledger.js";
import { conclusionOf } from "../../src/report/analysis/conclusion.js";
import { CLUSTERED, PARALLEL, TOKENS, numberOf, registered, setting } from "../support/experiment.js";

const PASSED = {
  metric: "passed",
  type: "binary",
  effect: "+40pp",
  noise: { mean: 0.3, icc: 0.2, source: "synthetic" },
};
const TASKS = Array.from({ length: 100 }, (_, task) => `t${task + 1}`);
const rates = (estimand = {}, more = {}) => ({
  units: TASKS,
  repeats: 1,
  estimand: { ...PASSED, ...estimand },
  ...more,
});
/** `short` alone passes the first `wins` tasks; `long` alone the next 5; the rest pass under both. */
const winning = (wins) =>
  setting((row) => ({
    passed: Number(
      numberOf(row) <= wins ? row.arm === "short" : numberOf(row) > wins + 5 || row.arm === "long",
    ),
  }));
/** Tasks 61 to 60 + n lose one arm's result, the arms taking turns. */
const losing = (n, cells: object = { passed: null }) =>
  setting(
    (row) =>
      numberOf(row) > 60 &&
      numberOf(row) <= 60 + n &&
      (row.arm === "short") === (numberOf(row) % 2 === 0) &&
      cells,
  );
const rules = ({ findings }) => findings.map(({ rule }) => rule);
const arms = ({ ledger }) => ledger.flows[0].arms;

async function analysed(design, log) {
  const { analyze, rows } = await registered(design);
  const report = await analyze(log(rows));
  // These logs pass more tasks than their plans assume.
  return { ...report, findings: report.findings.filter(({ rule }) => rule !== "plan-mismatch") };
}

// By R's t.test on the differences. 16 wins to 5 gives p = 0.016. Each lost run of `short` turns a tie into a defeat:
// with 5 of them p = 0.24, with 2 of them 0.060, and with 1 of them 0.032.
describe("with no `missing`", () => {
  test("a verdict that the lost runs could undo is withheld", async () => {
    const report = await analysed(rates(), (rows) => losing(10)(winning(16)(rows)));
    expect(report).toMatchObject({
      verdict: "descriptive",
      obstacle: "lost",
      findings: [{ rule: "lost-runs", evidence: { lost: 10, runs: 200 } }],
    });
    expect(conclusionOf(report)).toMatch(/^The verdict on `passed` depends on 10 lost runs/);
  });

  test("a few lost runs need survive only at twice alpha", async () => {
    const report = await analysed(rates(), (rows) => losing(4)(winning(16)(rows)));
    expect(report.verdict).toBe("supported");
    expect(conclusionOf(report)).toMatch(
      "4 of 200 runs (2 under `long` and 2 under `short`) were lost and left out",
    );
  });

  test("a strong result survives many", async () => {
    expect((await analysed(rates(), (rows) => losing(20)(winning(50)(rows)))).verdict).toBe("supported");
  });

  test("a verdict against the hope must survive too", async () => {
    const report = await analysed(rates({ effect: "-25pp" }), (rows) => losing(10)(winning(16)(rows)));
    expect(rules(report)).toEqual(["lost-runs"]);
  });

  test("a margin is not passed by losing the runs that failed", async () => {
    const design = rates({ effect: undefined, margin: "-25pp" }, { repeats: 2 });
    const log = (rows) =>
      setting((row) => ({
        passed: numberOf(row) % 2 === 0 || numberOf(row) > 90 ? numberOf(row) % 4 > 0 : null,
      }))(rows);
    expect(rules(await analysed(design, log))).toEqual(["lost-runs"]);
  });

  test("a guardrail's losses cost the verdict, though the primary has none", async () => {
    const guardrail = { ...PASSED, role: "guardrail", effect: undefined, margin: "-25pp" };
    const log = setting((row) => ({ passed: numberOf(row) % 2 === 0 ? numberOf(row) % 4 > 0 : null }));
    const report = await analysed(rates({}, { repeats: 2, estimand: [TOKENS, guardrail] }), log);
    expect(report.findings).toMatchObject([{ rule: "lost-runs", evidence: { metric: "passed" } }]);
    expect(report.ledger!.flows.map(({ metrics }) => metrics)).toEqual([["tokens"], ["passed"]]);
  });

  test("a number with a third of its runs lost gets no verdict, however clear the rest", async () => {
    expect(
      rules(
        await analysed(
          {},
          setting((row) => numberOf(row) % 3 === 1 && { tokens: null }),
        ),
      ),
    ).toEqual(["lost-runs"]);
  });

  test.each([
    ["paired", {}],
    ["parallel", PARALLEL],
    ["clustered", CLUSTERED],
    ["blocked", { n: { task: 12 }, unit: "run", generalize_to: "run" }],
    ["a last look", { analysis: { looks: 2 } }],
  ])("one absent run costs a clear result nothing: %s", async (_, design) => {
    const report = await analysed(design, (rows) => rows.slice(1));
    expect(report).toMatchObject({ verdict: "supported", findings: [] });
    expect(
      arms(report)
        .map(({ absent }) => absent)
        .toSorted((a, b) => a - b),
    ).toEqual([0, 1]);
    expect(report.notes.join()).not.toMatch("judged alone");
  });

  test("a config that turns the rule off leaves a caveat", async () => {
    const { cwd, rows } = await registered(rates());
    const report = await analyzeAt("d.yaml", {
      cwd,
      rows: losing(10)(winning(16)(rows)),
      levels: { "lost-runs": "off" },
    });
    expect(conclusionOf(report)).toMatch("might not hold with the others");
  });
});

describe("at an interim look", () => {
  const looks = rates({}, { analysis: { looks: 2, spending: "pocock" } });
  const first = (rows) => winning(20)(rows.slice(0, 100));

  test("an absent run does not hide which look it is", async () => {
    expect(await analysed(looks, (rows) => first(rows).slice(1))).toMatchObject({
      verdict: "supported",
      look: { number: 1, decision: "stop" },
    });
  });

  test("a verdict that depends on lost runs waits for more", async () => {
    const report = await analysed(looks, (rows) =>
      first(rows).filter((row) => numberOf(row) < 30 || numberOf(row) > 40),
    );
    expect(report).toMatchObject({ verdict: "continue", findings: [] });
    expect(conclusionOf(report)).toMatch("none is given yet");
  });

  test("between looks nothing is compared, unless that is asked for", async () => {
    const { cwd, rows } = await registered(looks);
    const options = { cwd, rows: winning(20)(rows.slice(0, 120)) };
    expect(await analyzeAt("d.yaml", options)).toMatchObject({
      blinded: true,
      results: [],
      ledger: { pending: 80 },
    });
    expect(await analyzeAt("d.yaml", { ...options, unblind: true })).toMatchObject({
      verdict: "descriptive",
      results: [{ estimate: expect.closeTo(15 / 60) }],
    });
  });
});

describe("with `missing`", () => {
  test("`drop` keeps the verdict, and says what it depends on", async () => {
    const report = await analysed(rates({ missing: "drop" }), (rows) => losing(10)(winning(16)(rows)));
    expect(report.verdict).toBe("supported");
    expect(conclusionOf(report)).toMatch("is about the runs that have a value");
  });

  test("`fail` counts time-outs and absent runs as failures, however unevenly they fall", async () => {
    const hanging = setting(
      (row) =>
        row.arm === "long" && numberOf(row) > 50 && numberOf(row) <= 80 && { passed: null, error: "timeout" },
    );
    const report = await analysed(rates({ missing: "fail" }), (rows) =>
      hanging(winning(5)(rows)).filter((row) => row.task !== "t90" || row.arm === "short"),
    );
    expect(report).toMatchObject({
      verdict: "supported",
      findings: [{ rule: "run-order", severity: "warning" }],
      results: [{ estimate: expect.closeTo(0.31) }],
    });
    expect(arms(report)[0]).toMatchObject({ errored: 30, absent: 1, imputed: 31, analysed: 100 });
  });

  test("`fail` is the top of the range where less is better", async () => {
    const design = { estimand: { ...TOKENS, range: [0, 120], missing: "fail" } };
    expect((await analysed(design, (rows) => rows.slice(1))).ledger!.flows[0].imputedAs).toBe(120);
  });

  test("a cached control is not counted as failing", async () => {
    const log = (rows) => setting(({ arm }) => ({ cached: arm === "long" }))(winning(5)(rows));
    expect(rules(await analysed(rates({ missing: "fail" }), log))).toEqual(["uneven-exclusions"]);
  });
});

describe("what is lost", () => {
  test.each([[{ is_error: true }], [{ error: "overloaded" }]])("a zero cost beside %o", async (flag) => {
    const report = await analysed(
      {},
      setting((_, index) => index === 0 && { tokens: 0, ...flag }),
    );
    expect(arms(report).map(({ errored }) => errored)).toContain(1);
    expect(report.results[0].estimate).toBeCloseTo(-26, 0);
  });

  test("but not a failure beside an error", async () => {
    const report = await analysed(rates(), (rows) =>
      losing(2, { passed: 0, is_error: true })(winning(30)(rows)),
    );
    expect(arms(report)).toMatchObject([{ measured: 100 }, { measured: 100 }]);
  });

  test("a run that `where` removes for its outcome, and not another experiment's", async () => {
    const results = { from: "runs.json", where: 'experiment == "ours" and status == "ok"' };
    const ours = setting((_, index) => ({ experiment: "ours", status: index === 0 ? "crashed" : "ok" }));
    const report = await analysed({ results }, (rows) => [
      ...ours(rows),
      ...setting(() => ({ experiment: "theirs", status: "ok" }))(rows),
    ]);
    expect(report.verdict).toBe("supported");
    expect(
      arms(report)
        .map(({ filtered }) => filtered)
        .toSorted((a, b) => a - b),
    ).toEqual([0, 1]);
  });

  test("but not the absent run of a unit that is excluded", async () => {
    const report = await analysed({ analysis: { exclude: 'task == "t2"' } }, (rows) =>
      rows.filter(({ task }) => task !== "t2"),
    );
    expect(arms(report)).toMatchObject([
      { excluded: 2, absent: 0 },
      { excluded: 2, absent: 0 },
    ]);
  });

  test("every run ends in one state, and those analysed are those that the test counted", async () => {
    const faults = {
      61: { cached: true },
      62: { passed: null },
      63: { passed: null, error: "x" },
      64: { skip: 1 },
    };
    const log = (rows) =>
      setting((row) => row.arm === "short" && faults[numberOf(row)])(winning(50)(rows)).filter(
        (row) => row.task !== "t70" || row.arm === "short",
      );
    const report = await analysed(rates({}, { analysis: { exclude: "skip == 1" } }), log);
    expect(arms(report)).toMatchObject([
      { assigned: 100, absent: 1, unpaired: 4, analysed: 95 },
      { assigned: 100, cached: 1, empty: 1, errored: 1, excluded: 1, unpaired: 1, analysed: 95 },
    ]);
    for (const arm of arms(report))
      expect(
        CAUSES.reduce((total, cause) => total + arm[cause], arm.excluded + arm.unpaired + arm.measured),
      ).toBe(100);
    expect(report.results[0].observations).toEqual({ arm: 95, reference: 95 });
  });
});

describe("attempts", () => {
  const retry = { analysis: { retry: "outage == 1" } };
  const twice = (isRetried) => (rows) =>
    rows.flatMap((row) => (isRetried(row) ? [{ ...row, outage: 1, tokens: 12 }, row] : [row]));

  test("tokens are summed over them", async () => {
    const report = await analysed(
      retry,
      twice((row) => row.arm === "short" && row.task === "t1"),
    );
    expect(report.results[0].estimate).toBeCloseTo(-26 + 12 / 12);
  });

  test("retries that fall on one arm fail the audit", async () => {
    const report = await analysed(
      retry,
      twice((row) => row.arm === "short"),
    );
    expect(report.findings).toMatchObject([
      { rule: "uneven-exclusions", message: expect.stringMatching(/^`short` retries 24 of 24/) },
    ]);
  });

  test("so do exits, unless they only repeat that the task failed", async () => {
    expect(
      rules(
        await analysed(
          {},
          setting(({ arm }) => ({ exit_code: Number(arm === "short") })),
        ),
      ),
    ).toEqual(["uneven-exclusions"]);
    const asTests = (rows) => setting(({ passed }) => ({ exit_code: 1 - Number(passed) }))(winning(50)(rows));
    expect((await analysed(rates(), asTests)).verdict).toBe("supported");
  });
});
