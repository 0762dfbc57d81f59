import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/api/analyze.js";
import { register } from "../../src/api/register.js";
import { sql } from "../../src/api/sql.js";
import { put, scratch } from "../support/scratch.js";
import { CASES, COLUMNS, design, largestGap, traffic } from "../support/warehouse.js";
import { init } from "../../src/api/init.js";

const { Database } = await initSqlJs();

function csvOf(query, rows, table = "events", columns: object = COLUMNS) {
  const database = new Database();
  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
  const names = Object.keys(columns);
  database.run(
    `CREATE TABLE ${quoted(table)} (${names.map((name) => `${quoted(name)} ${columns[name]}`).join()})`,
  );
  const insert = database.prepare(`INSERT INTO ${quoted(table)} VALUES (${names.map(() => "?").join()})`);
  database.run("BEGIN");
  for (const row of rows) insert.run(names.map((name) => row[name] ?? null));
  const [{ columns: header, values }] = database.exec(query);
  database.close();
  return [header, ...values].map((cells) => cells.join()).join("\n");
}

async function warehouse(planned) {
  const cwd = scratch({ "d.yaml": planned });
  const { entry, report } = await register("d.yaml", { cwd });
  expect(entry, report.findings.map(({ message }) => message).join("\n")).not.toBeNull();
  const ofCsv = (csv) => (put(cwd, { "sums.csv": csv }), analyze("d.yaml", { cwd, logs: ["sums.csv"] }));
  const summed = async (rows, options = {}) =>
    csvOf(await sql("d.yaml", { cwd, from: "events", ...options }), rows);
  return {
    cwd,
    summed,
    ofCsv,
    ofRows: (rows) => analyze("d.yaml", { cwd, rows }),
    ofSums: async (rows, options = {}) => ofCsv(await summed(rows, options)),
  };
}

const faults = ({ findings }) => findings.map(({ rule, message }) => `${rule}: ${message}`);

test.each(Object.entries(CASES))("the sums give the rows' figures for %s", async (_, each) => {
  const { ofRows, ofSums } = await warehouse(each.design);
  const rows = traffic(each.shape);
  const [fromRows, fromSums] = [await ofRows(rows), await ofSums(rows, each.options)];
  expect(faults(fromSums)).toEqual(faults(fromRows));
  expect(fromSums.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(fromSums.results.length).toBeGreaterThan(0);
  expect(largestGap(fromRows, fromSums)).toBeLessThan(each.within ?? 1e-9);
  const outline = ({ verdict, look, runs, ledger, results }) => [
    [verdict, look, runs, ledger.flows],
    results.map((result) => [result.verdict, result.cell, result.observations, result.padded]),
  ];
  expect(outline(fromSums)).toEqual(outline(fromRows));
  expect(fromSums.caveats.map(({ rule }) => rule)).toContain("summed-results");
});

test("a wild covariate that the metric does not follow widens the sums' interval as the rows'", async () => {
  const { ofRows, ofSums } = await warehouse(design({ adjust_for: "prior" }));
  const rows = traffic().map((row, user) => (user === 5 ? { ...row, prior: 1e5 } : row));
  const [[exact], [summed]] = [(await ofRows(rows)).results, (await ofSums(rows)).results];
  expect([exact.verdict, summed.verdict]).toEqual(["inconclusive", "inconclusive"]);
  expect((summed.upper - summed.lower) / (exact.upper - exact.lower)).toSatisfy(
    (ratio) => ratio > 0.99 && ratio < 2,
  );
});

test.each([30, 300, 3000])(
  "one user with %i times the covariate does not narrow the interval",
  async (times) => {
    const { ofRows, ofSums } = await warehouse(design({ adjust_for: "prior" }));
    const rows = traffic().map((row, user) =>
      user === 5 ? { ...row, prior: 10 * times, spend: 5 * times } : row,
    );
    const [[exact], [summed]] = [(await ofRows(rows)).results, (await ofSums(rows)).results];
    expect(summed.estimate).toBeCloseTo(exact.estimate, 8);
    expect((summed.upper - summed.lower) / (exact.upper - exact.lower)).toSatisfy(
      (ratio) => ratio > 0.99 && ratio < 2,
    );
  },
);

describe("the same verdict from rows and from sums", () => {
  const COST = { metric: "cost", effect: -5, noise: { mean: 60, sd: 15, source: "synthetic" } };
  const columns = {
    ...COLUMNS,
    cost: "DOUBLE PRECISION",
    error: "VARCHAR",
    status: "VARCHAR",
    cached: "BOOLEAN",
  };
  const FLAGS = { flags: "error,status,cached" };
  /** `new` saves 2 of 60, and `cells` befall its first runs. */
  const logOf = (runs, cells, shape = {}) => {
    let left = runs;
    return traffic(shape).map((row, user) => ({
      ...row,
      cost: 40 + (user % 41) - (row.arm === "new" ? 2 : 0),
      ...(row.arm === "new" && left-- > 0 && cells),
    }));
  };
  async function bothWays(rows, options = {}, estimand = {}) {
    const { cwd, ofRows, ofCsv } = await warehouse(design({ ...COST, ...estimand }));
    const query = await sql("d.yaml", { cwd, from: "events", ...options });
    return [await ofRows(rows), await ofCsv(csvOf(query, rows, "events", columns))];
  }
  const outline = ({ verdict, findings }) => [verdict, ...new Set(findings.map(({ rule }) => rule))];

  test.each([
    ["one crash that logs -1", logOf(1, { cost: -1 }), {}, {}, ["supported"]],
    ["many that do", logOf(60, { cost: -1 }), {}, {}, ["descriptive", "uneven-exclusions"]],
    ["one zero beside an error", logOf(1, { cost: 0, error: "Overloaded" }), FLAGS, {}, ["supported"]],
    [
      "many zeros beside a 503",
      logOf(60, { cost: 0, status: "503" }),
      FLAGS,
      {},
      ["descriptive", "uneven-exclusions"],
    ],
    [
      "errors that keep their cost",
      logOf(60, { error: "x" }),
      FLAGS,
      {},
      ["descriptive", "uneven-exclusions"],
    ],

    [
      "free runs that `missing` allows",
      logOf(60, { cost: 0, error: "none" }),
      FLAGS,
      { missing: 0 },
      ["supported"],
    ],
    [
      "crashes made free",
      logOf(60, { cost: null, error: "x" }),
      FLAGS,
      { missing: 0 },
      ["descriptive", "uneven-exclusions"],
    ],
    ["four empty cells", logOf(4, { cost: null }), FLAGS, {}, ["supported"]],
    [
      "four time-outs",
      logOf(4, { cost: null, status: "Timed out" }),
      FLAGS,
      {},
      ["descriptive", "lost-runs"],
    ],
    [
      "four that `missing` makes free",
      logOf(4, { cost: null, error: "TimeoutError" }),
      FLAGS,
      { missing: 0 },
      ["descriptive", "lost-runs"],
    ],
    ["one user with no arm", logOf(1, { arm: null }), {}, {}, ["supported"]],
    [
      "users driven away",
      logOf(100, { cost: 68 }).filter(({ arm }, user) => arm === "old" || user % 17 > 0),
      {},
      {},
      ["descriptive", "lost-runs"],
    ],
    [
      "a split that moves within a day",
      logOf(0, {}, { days: 0.3, shares: [0.35, 0.65] }),
      { time: "started_at" },
      {},
      ["descriptive", "unstable-split"],
    ],
  ])("%s", async (_, rows, options, estimand, expected) => {
    const [fromRows, fromSums] = await bothWays(rows, options, estimand);
    expect([outline(fromRows), outline(fromSums)]).toEqual([expected, expected]);
    expect(largestGap(fromRows, fromSums)).toBeLessThan(1e-9);
    expect(fromSums.ledger.flows).toEqual(fromRows.ledger.flows);
  });

  test("a -1 is a value where other costs are negative", async () => {
    const rows = logOf(60, { cost: -1 }).map((row, user) => (user === 2999 ? { ...row, cost: -0.5 } : row));
    expect(largestGap(...(await bothWays(rows)))).toBeLessThan(1e-9);
  });

  test("zeros that flatter an arm need the table's flags, and a design that allows them", async () => {
    const rows = logOf(60, { cost: 0 });
    expect((await bothWays(rows))[1].findings).toMatchObject([{ help: expect.stringContaining("--flags") }]);
    expect((await bothWays(rows, { flags: "none" })).map(({ verdict }) => verdict)).toEqual([
      "descriptive",
      "descriptive",
    ]);
    expect((await bothWays(rows, { flags: "none" }, { missing: 0 }))[1].verdict).toBe("supported");
  });

  test("replays and unknown flags are refused", async () => {
    await expect(bothWays(logOf(1, { cached: true }), FLAGS)).rejects.toThrow("replayed from a cache");
    await expect(bothWays([], { flags: "oops" })).rejects.toThrow("`oops` is not one of");
  });

  test("the `product-ab` template can be summed", async () => {
    const cwd = scratch();
    const { report } = await init({ template: "product-ab", cwd });
    put(cwd, { "d.yaml": report.text });
    expect(await sql("d.yaml", { cwd, from: "events" })).toContain("saw_new_checkout");
  });
});

describe("the audit of sums", () => {
  const rows = traffic();
  const changed = (cells, every = 1000) =>
    rows.map((row, index) => (index % every === 7 ? { ...row, ...cells(row) } : row));
  const other = ({ arm }) => (arm === "new" ? "old" : "new");

  test.each([
    [
      "units under two arms",
      [...rows, ...rows.slice(0, 3).map((row) => ({ ...row, arm: other(row) }))],
      "off-schedule: 3 users ran under more than one arm",
    ],
    ["doubled rows", [...rows, ...rows.slice(0, 3)], "run-count: 3 users have more than the planned 1 run"],
    ["no arm", changed(() => ({ arm: null })), "arm-missing: a run has no arm for 3 users"],
    ["another arm", changed(() => ({ arm: "held" })), "arm-missing: the sums have 3 users under `held`"],
    ["no unit", changed(() => ({ user: null })), "run-count: no user is named in 3 runs"],
    ["too many units, undated", traffic({ users: 3500 }), "run-count: the sums have 3,500 users"],
    ["a skewed split", traffic({ shares: [0.56, 0.56] }), "sample-ratio-mismatch"],
    ["losses in one arm", changed((row) => row.arm === "new" && { spend: null }, 50), "uneven-exclusions"],
    [
      "losses that could turn the verdict",
      changed(() => ({ spend: null }), 8),
      "lost-runs: the verdict on `spend` depends on 375",
    ],
  ])("finds %s", async (_, logged, fault) => {
    const report = await (await warehouse(design())).ofSums(logged);
    expect(faults(report)).toEqual([expect.stringContaining(fault)]);
    expect(report.verdict).toBe("descriptive");
  });

  test.each([3, 40, 150, 400])("judges %i lost outcomes of a rate as it does in rows", async (lost) => {
    const { ofRows, ofSums } = await warehouse(CASES["a rate of booleans"].design);
    const logged = rows.map((row, index) => (index < lost ? { ...row, bought: null } : row));
    expect(faults(await ofSums(logged))).toEqual(faults(await ofRows(logged)));
  });

  test("finds a reference whose empty outcomes count as failures, as it does in rows", async () => {
    const rate = CASES["a rate of booleans"].design;
    const { ofRows, ofSums } = await warehouse({ ...rate, estimand: { ...rate.estimand, missing: "fail" } });
    const logged = changed((row) => row.arm === "old" && { bought: null }, 9);
    for (const report of [await ofSums(logged), await ofRows(logged)])
      expect(faults(report)).toEqual([expect.stringContaining("uneven-exclusions")]);
  });

  test("finds runs from before the registration", async () => {
    const report = await (
      await warehouse(design())
    ).ofSums(
      changed(() => ({ started_at: "2001-01-01 10:00:01" })),
      { time: "started_at" },
    );
    expect(faults(report)).toEqual([
      expect.stringMatching(/^results-before-registration: some of [\d,]+ runs/),
    ]);
  });

  test("finds a split that changed over time, though its total is as planned", async () => {
    const report = await (
      await warehouse(design())
    ).ofSums(traffic({ shares: [0.35, 0.65] }), { time: "started_at" });
    expect(faults(report)).toEqual(["unstable-split: the arms' shares of users differ over time"]);
  });

  test("finds losses that took their group with them", async () => {
    const { ofSums } = await warehouse(
      design({ missing: 0 }, { covariates: "week", analysis: { within: "week" } }),
    );
    expect(faults(await ofSums(changed(() => ({ spend: null, week: null }), 50)))).toEqual([
      "unstable-split: 60 users with lost or failed runs have no `week`",
    ]);
  });

  test.each([
    { arm: "new", when: "bought == 1" },
    { arm: "new", when: 'country != "DE"' },
    { metric: "spend", order: ["new", "old"] },
  ])("fails the delivery check %j as it does in rows", async (delivery) => {
    const { ofRows, ofSums } = await warehouse(design({ missing: 0 }, { delivery }));
    const logged = traffic({ gaps: 0.05 });
    const found = faults(await ofSums(logged));
    expect(found).toEqual([expect.stringContaining("treatment-not-delivered")]);
    expect(found).toEqual(faults(await ofRows(logged)).filter((fault) => !fault.startsWith("plan-mismatch")));
  });

  test("waits for units that have yet to come", async () => {
    const report = await (await warehouse(design())).ofSums(rows.slice(0, 2000));
    expect(report).toMatchObject({
      verdict: "continue",
      findings: [],
      awaited: { reached: 2000, due: 3000 },
    });
  });

  test("says where the last day ends", async () => {
    const { ofSums } = await warehouse(CASES["days of traffic"].design);
    expect((await ofSums(traffic({ days: 16 }))).findings).toMatchObject([
      { evidence: { until: "2100-01-15 09:30:01" } },
    ]);
    expect(await ofSums(traffic({ days: 6 }))).toMatchObject({
      blinded: true,
      awaited: { of: "days", reached: 6, due: 14 },
    });
  });

  test("takes no text for a zero", async () => {
    await expect((await warehouse(design())).ofSums(changed(() => ({ spend: "" })))).rejects.toThrow(
      "for 3 users, `spend` holds",
    );
  });

  test("takes neither part of the output nor another design's", async () => {
    const { summed, ofCsv } = await warehouse(design());
    const csv = await summed(rows);
    await expect(ofCsv(csv.split("\n").slice(0, -1).join("\n"))).rejects.toThrow(
      "the query found 3,000 units",
    );
    await expect((await warehouse(design({ cap: 90 }))).ofCsv(csv)).rejects.toThrow(
      "made for another design",
    );
  });
});

describe("the query", () => {
  const queryOf = (planned, options = {}) =>
    sql("d.yaml", { cwd: scratch({ "d.yaml": planned }), from: "events", ...options });

  test("quotes names", async () => {
    const [metric, table] = [`net "spend"; --`, `order's "runs"`];
    const rows = traffic().map((row) => ({ ...row, [metric]: row.spend }));
    const { cwd, ofCsv, ofRows } = await warehouse(design({ metric }));
    const query = await sql("d.yaml", { cwd, from: `main.${table}` });
    const fromSums = await ofCsv(csvOf(query, rows, table, { ...COLUMNS, [metric]: "REAL" }));
    expect(largestGap(await ofRows(rows), fromSums)).toBeLessThan(1e-9);
  });

  test("keeps its mark, so that stored sums stay readable", async () => {
    expect(/plan_\w+/.exec(await queryOf(design()))[0]).toMatchInlineSnapshot(`"plan_1wg3adl"`);
  });

  test("fails on a column that the table lacks", async () => {
    const query = await queryOf(design({ metric: "spent" }));
    expect(() => csvOf(query, [])).toThrow("no such column");
  });

  test.each([
    [design({}, { assignment: "paired" }), {}, "lose the pairs"],
    [design({ quantile: "90%" }), {}, "is a quantile"],
    [design({ cap: "99%" }), {}, "capped at a quantile"],
    [design({ formula: "cents / 100" }), {}, "has a `formula`"],
    [design({}, { analysis: { test: "permutation" } }), {}, "`test: permutation`"],
    [design({}, { results: { from: "a.csv", where: "spend > 0" } }), {}, "`results.where` reads"],
    [design(), { from: "a..b" }, "is not a table's name"],
    [design(), { from: "a\nb" }, "cannot be quoted"],
    [design(), { text: "country" }, "is in no `adjust_for`"],
    [design(), { until: "2100-01-01" }, "`traffic.days`"],
  ])("is refused with the reason: %#", async (planned, options, reason) => {
    await expect(queryOf(planned, options)).rejects.toThrow(reason);
  });
});
