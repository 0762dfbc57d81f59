import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { withTwinsJoined } from "../../src/audit/twin-ids.js";
import { Texts } from "../../src/logs/texts.js";
import { trendP } from "../../src/stats/homogeneity.js";
import { longestStretch } from "../../src/stats/stretch.js";
import { DESIGN, PARALLEL, TOKENS, numberOf, registered, setting } from "../support/experiment.js";
import { scratch } from "../support/scratch.js";

const PASSED = { metric: "passed", type: "binary", effect: "+20pp", noise: { mean: "50%", icc: 0.3 } };
const PAIRED = { units: undefined, n: 150, repeats: 1, estimand: PASSED };
const TRAFFIC = {
  ...PAIRED,
  ...PARALLEL,
  n: 4000,
  estimand: { ...PASSED, effect: "+5pp", noise: { mean: "50%" } },
};
const said = ({ caveats }) => caveats.map(({ text }) => text).join("; ");
const rulesOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

/** 2,000 users an arm, of whom 1,000 pass under `long` and `passes` under `short`. */
const users = (passes) =>
  Array.from({ length: 4000 }, (_, user) => ({
    task: `u${user}`,
    arm: user % 2 ? "short" : "long",
    passed: Number(((user >> 1) * 617) % 2000 < (user % 2 ? passes : 1000)),
  }));

test.each([
  // 118 passes against 80 give z = 2.7, and against all 100 only 1.3.
  [118, undefined, ["lost-runs"]],
  [118, "drop", ["lost-runs"]],
  [118, "fail", ["lost-runs"]],
  [200, undefined, []],
])(
  "20 of the control's passes lose their arm, against %i passes, with `missing: %s`",
  async (passes, missing, rules) => {
    const estimand = { ...TRAFFIC.estimand, effect: "+9pp", missing, noise: { mean: "5%" } };
    const { analyze } = await registered({ ...TRAFFIC, estimand });
    let left = 20;
    const rows = users(0).map((row, user) => {
      const passed = Number(((user >> 1) * 617) % 2000 < (user % 2 ? passes : 100));
      return {
        ...row,
        passed,
        arm: passed && row.arm === "long" && user % 3 === 0 && left-- > 0 ? null : row.arm,
      };
    });
    const report = await analyze(rows);
    expect(rulesOf(report)).toEqual(rules);
    expect(said(report)).toContain("20 tasks with no id or arm");
  },
);

test("a few runs that spent nothing are lost, and the sentence says why", async () => {
  const { analyze, rows } = await registered();
  const report = await analyze(setting((_, index) => index === 0 && { tokens: 0 })(rows));
  expect(report.verdict).toBe("supported");
  expect(said(report)).toMatch(
    /1 of 48 runs .* lost.*a `tokens` of exactly 0, in 1 run, is taken for no value/,
  );
});

test("`check` says that the pilot has such runs", async () => {
  const { rows } = await registered();
  const pilot = setting((_, index) => index === 0 && { tokens: 0 })(rows);
  const cwd = scratch({
    "d.yaml": { ...DESIGN, estimand: { ...TOKENS, noise: undefined }, pilot: "p.json" },
    "p.json": pilot,
  });
  expect(JSON.stringify(await check(["d.yaml"], { cwd }))).toContain(
    "in the pilot, `tokens` is exactly 0 in 1 run",
  );
});

test.each([
  [
    "a streak of neighbouring tasks",
    (task, isOld) => isOld && task > 50 && task <= 100 && { passed: 0 },
    /`passed` is 0 in 5\d runs in a row under `long`/,
  ],
  [
    "time-outs",
    (task, isOld) => isOld && task % 3 === 0 && { passed: 0, outcome: "timeout" },
    /crashed or timed out count as failed on `passed` \(50 under `long` and 0 under `short`\)/,
  ],
])("the sentence names %s in the control", async (_, cells, says) => {
  const { analyze, rows } = await registered(PAIRED);
  const report = await analyze(
    setting((row) => ({ passed: numberOf(row) % 2, ...cells(numberOf(row), row.arm === "long") }))(
      rows,
    ).toSorted((a, b) => numberOf(a) - numberOf(b)),
  );
  expect(report.verdict).toBe("supported");
  expect(said(report)).toMatch(says);
});

test("the sentence says that the excluded users did worse under the winner", async () => {
  const { analyze } = await registered({
    ...TRAFFIC,
    covariates: ["bot"],
    analysis: { exclude: ["bot == 1"] },
  });
  const report = await analyze(
    users(1200).map((row, user) =>
      user % 50 < 2 ? { ...row, bot: 1, passed: 1 - (user % 2) } : { ...row, bot: 0 },
    ),
  );
  expect(report.verdict).toBe("supported");
  expect(said(report)).toContain("in the excluded runs, `passed` is 0% under `short` and 100% under `long`");
});

test("the sentence gives counts that `within` does not hold to their weights", async () => {
  const { analyze } = await registered({ ...TRAFFIC, covariates: ["week"], analysis: { within: ["week"] } });
  const report = await analyze(
    users(1200).map((row, user) => ({ ...row, week: 1, arm: user % 20 === 1 ? "long" : row.arm })),
  );
  expect(said(report)).toContain("(they are 2,200 under `long` and 1,800 under `short`)");
});

test("the sentence says that one arm's values stop at a limit", async () => {
  const { analyze, rows } = await registered({ ...PAIRED, estimand: TOKENS });
  const report = await analyze(
    setting((row) => ({ tokens: Math.min(numberOf(row), row.arm === "short" ? 101 : 150) }))(rows),
  );
  expect(said(report)).toContain("`tokens` stops at 101 under `short`, in 50 of 150 runs");
});

test.each([
  [2, []],
  [40, ["unstable-split"]],
])("a cell that differs between the arms of %i tasks", async (varying, rules) => {
  const { audit, rows } = await registered({
    ...PAIRED,
    n: 400,
    covariates: ["size"],
    analysis: { by: { size: ["s", "l"] } },
  });
  const sized = setting((row) => ({
    passed: numberOf(row) % 2,
    size: numberOf(row) % 4 < 2 !== (row.arm === "short" && numberOf(row) <= varying) ? "s" : "l",
  }));
  expect(rulesOf(await audit(sized(rows)))).toEqual(rules);
});

test.each([
  ["capitals among many", 100_000, (id) => `u${id}`, (id) => `U${id}`],
  ["a recased prefix", 100_000, (id) => `user_E${id}`, (id) => `User_E${id}`],
  [
    "recased hex",
    100_000,
    (id) => `user_${(id + 2570).toString(16).toUpperCase()}A`,
    (id) => `user_${(id + 2570).toString(16)}a`,
  ],
  ["a decimal point", 400, String, (id) => `${id}.0`],
  ["leading zeros", 400, String, (id) => `00${id}`],
])("ids are joined across %s", (_, size, spell, respell) => {
  const ids = Array.from({ length: size + 40 }, (_, id) => (id < size ? spell(id) : respell(id - size)));
  const { names, codes } = withTwinsJoined({ names: Texts.of(ids), codes: Int32Array.from(ids.keys()) });
  expect([names.length, codes.at(-1)]).toEqual([size, 39]);
});

test("a moment that an unlike item shares is in no stretch", () => {
  const [moments, isAlike] = [
    [5, 1, 2, 2, 3, 4, 6, NaN],
    [1, 1, 0, 1, 1, 1, 0, 1],
  ];
  expect(
    longestStretch(
      Int32Array.from(moments.keys()),
      (item) => moments[item],
      (item) => isAlike[item] === 1,
    ),
  ).toEqual({ from: 3, to: 5, length: 3, starts: 3, rateElsewhere: 0.5 });
});

test("the test for trend is R's", () => {
  // prop.trend.test(c(15, 10, 5), c(30, 30, 30)) gives 7.5, which Mantel's form multiplies by 89 / 90.
  expect(
    trendP([
      {
        classes: [1, 2, 3],
        counts: [
          [15, 15],
          [10, 20],
          [5, 25],
        ],
      },
    ]),
  ).toBeCloseTo(0.006462242, 7);
});
