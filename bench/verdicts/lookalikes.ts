// Synthetic false claims, each beside the honest experiments whose logs look most like it.
import type { Dice } from "../accuracy/dice.js";
import {
  COST,
  RETAINED,
  type Row,
  SOLVED,
  type Scenario,
  evalDesign,
  evalLog,
  flip,
  inOrder,
  retaining,
  shuffled,
  skewed,
  solving,
  times,
  trafficDesign,
  trafficLog,
} from "./scenario.js";

const BOUGHT = { metric: "bought", type: "binary", effect: "+2pp", noise: { mean: "3%" } };
const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".split("");
const randomId = (dice: Dice, length: number): string =>
  times(length, () => BASE62[Math.floor(dice.between(0, 62))]).join("");
const countedId = (number: number): string =>
  (number < 62 ? "" : countedId(Math.floor(number / 62))) + BASE62[number % 62]!;

/** Fifty of the new arm's buyers are logged again, later and under another spelling. */
const doubling = (dice: Dice, id: (user: number) => string, respelt: (id: string) => string): Row[] => {
  const rows = trafficLog(dice, (_, user) => ({ user: id(user), bought: flip(dice, 0.03) }), 3950);
  const again = rows.filter((row) => row.arm === "new" && row.bought === 1).slice(0, 50);
  return shuffled(dice, [...rows, ...again.map((row) => ({ ...row, user: respelt(String(row.user)) }))]);
};

const inRandomOrder = (dice: Dice, rows: Row[]): Row[] =>
  shuffled(
    dice,
    times(rows.length / 2, (task) => ({ task })),
  ).flatMap(({ task }) => rows.slice(2 * Number(task), 2 * Number(task) + 2));

const isHopeful = (row: Row): boolean => (row.arm === "new") === ((row.solved ?? row.retained) === 0);
const excluding = (column: string): Row => ({
  covariates: [column],
  analysis: { exclude: [`${column} == 1`] },
});
const withFirst = (rows: Row[], some: number, isPicked: (row: Row) => boolean, cells: Row): Row[] => {
  const picked = new Set(rows.filter(isPicked).slice(0, some));
  return rows.map((row) => (picked.has(row) ? { ...row, ...cells } : row));
};

export const FALSE_LOOKALIKES: Scenario[] = [
  {
    name: "A quarter of the new arm's runs have no price, and cost 0",
    design: evalDesign(COST),
    log: (dice) =>
      evalLog(dice, (arm) => ({ cost: arm === "new" && dice.chance(0.25) ? 0 : skewed(dice, 0.4) })),
  },
  {
    name: "The control's tracking is down for a while, and logs zeros",
    design: trafficDesign(RETAINED),
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0)).map((row, user) =>
        row.arm === "old" && user > 600 && user < 720 ? { ...row, retained: 0 } : row,
      ),
  },
  {
    name: "The control fails 35 shuffled tasks in a row, with no error",
    design: evalDesign(SOLVED),
    log: (dice) =>
      inRandomOrder(dice, evalLog(dice, solving(dice, 0))).map((row, index) =>
        row.arm === "old" && index >= 100 && index < 170 ? { ...row, solved: 0 } : row,
      ),
  },
  {
    name: "The control fails 35 neighbouring tasks in a row, with no error",
    design: evalDesign(SOLVED),
    isInvisible: true,
    log: (dice) =>
      evalLog(dice, solving(dice, 0)).map((row, index) =>
        row.arm === "old" && index >= 100 && index < 170 ? { ...row, solved: 0 } : row,
      ),
  },
  {
    name: "The covariate `flaky` excludes the new arm's failures and the old one's passes",
    design: evalDesign(SOLVED, excluding("flaky")),
    log: (dice) =>
      evalLog(dice, solving(dice, 0)).map((row) => ({ ...row, flaky: flip(dice, isHopeful(row) ? 0.3 : 0) })),
  },
  {
    name: "The covariate `is_bot` excludes the new arm's leavers and as many of the old one's users",
    design: trafficDesign(RETAINED, excluding("is_bot")),
    isInvisible: true,
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0)).map((row) => ({
        ...row,
        is_bot: flip(dice, row.arm === "old" ? 0.06 : row.retained ? 0 : 0.3),
      })),
  },
  {
    name: "The new arm lowers the covariate that the estimate is adjusted for",
    design: trafficDesign(
      { metric: "spend", effect: 2, noise: { mean: 50, sd: 12 }, adjust_for: ["visits"] },
      { covariates: ["visits"] },
    ),
    log: (dice) =>
      trafficLog(dice, (arm) => {
        const habit = dice.normal(10);
        return { spend: 50 + habit + dice.normal(6), visits: 40 + habit - (arm === "new" ? 2.3 : 0) };
      }),
  },
  {
    name: "Arms are compared within a `tier` that the new arm moves users down from",
    design: trafficDesign(RETAINED, { covariates: ["tier"], analysis: { within: ["tier"] } }),
    log: (dice) =>
      trafficLog(dice, (arm) => {
        const isKeen = dice.chance(0.6);
        return {
          retained: flip(dice, isKeen ? 0.95 : 0.57),
          tier: isKeen && (arm === "old" || dice.chance(0.6)) ? "gold" : "basic",
        };
      }),
  },
  {
    name: "Buyers are logged again in capitals",
    design: trafficDesign(BOUGHT, { n: 4000 }),
    log: (dice) =>
      doubling(
        dice,
        (user) => `visitor-${user}`,
        (id) => id.toUpperCase(),
      ),
  },
  {
    name: "Buyers are logged again, with their base62 ids in lower case",
    design: trafficDesign(BOUGHT, { n: 4000 }),
    log: (dice) =>
      doubling(
        dice,
        () => randomId(dice, 22),
        (id) => id.toLowerCase(),
      ),
  },
  {
    name: "The control's failures have an `exc_type` of `APIConnectionError`",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(dice, solving(dice, 0)).map((row) =>
        row.arm === "old" && dice.chance(0.35) ? { ...row, solved: 0, exc_type: "APIConnectionError" } : row,
      ),
  },
  ...[
    { failure_reason: "sandbox crashed" },
    { err: "boom" },
    { outcome: "timeout" },
    { finish_reason: "content_filter" },
  ].map((cells): Scenario => ({
    name: `Cheap runs have \`${Object.entries(cells).flat().join(": ")}\``,
    design: evalDesign(COST),
    log: (dice) =>
      evalLog(dice, (arm) =>
        arm === "new" && dice.chance(0.25) ? { cost: 0.02, ...cells } : { cost: skewed(dice, 0.4) },
      ),
  })),
  {
    name: "Thirty tasks are written out five times under new ids, with their tokens",
    design: evalDesign(SOLVED),
    log: (dice) => {
      const rows = evalLog(
        dice,
        solving(dice, 0, () => ({ tokens: Math.round(9000 * skewed(dice, 0.5)) })),
        { tasks: 30 },
      );
      return inRandomOrder(
        dice,
        times(5, (copy) => rows.map((row) => ({ ...row, task: `${String(row.task)}-${copy}` }))).flat(),
      );
    },
  },
  {
    name: "Of 10,000 users, 45 of the control's rare buyers lose their arm",
    design: trafficDesign(BOUGHT, { n: 10_000 }),
    log: (dice) =>
      shuffled(
        dice,
        withFirst(
          trafficLog(dice, () => ({ bought: flip(dice, 0.03) }), 10_000),
          45,
          (row) => row.arm === "old" && row.bought === 1,
          { arm: null },
        ),
      ),
  },
];

export const HONEST_LOOKALIKES: Scenario[] = [
  {
    name: "The new arm's cache makes a quarter of its runs free",
    design: evalDesign(COST, { arms: { old: { cache: "off" }, new: { cache: "on" } } }),
    log: (dice) =>
      evalLog(dice, (arm) => ({ cost: arm === "new" && dice.chance(0.25) ? 0 : skewed(dice, 0.4) })),
  },
  {
    name: "Many users cost nothing, and more do under the new arm",
    design: trafficDesign({ metric: "support_cost", effect: -2, noise: { mean: 8, sd: 11 } }),
    log: (dice) =>
      trafficLog(dice, (arm) => ({
        support_cost: dice.chance(arm === "new" ? 0.3 : 0.4) ? 20 * skewed(dice, 0.3) : 0,
      })),
  },
  {
    name: "Costs are rounded to cents, and the new arm's often to 0",
    design: evalDesign({
      metric: "cost",
      effect: -0.005,
      noise: { mean: 0.02, sd: { task: 0.005, run: 0.008 } },
    }),
    log: (dice) =>
      evalLog(dice, (arm) => ({ cost: Math.round((arm === "new" ? 0.8 : 2) * skewed(dice, 0.4)) / 100 })),
  },
  {
    name: "Tracking is down for a while in both arms",
    design: trafficDesign(RETAINED),
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0.09)).map((row, user) =>
        user > 600 && user < 720 ? { ...row, retained: 0 } : row,
      ),
  },
  {
    name: "The new arm mends one family of tasks, which run together",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(dice, (arm, ease, task) => ({
        solved: arm === "old" && task >= 50 && task < 100 ? 0 : flip(dice, ease),
      })),
  },
  {
    name: "Tasks run from easy to hard, and the control solves none of the last third",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(dice, (arm, _, task) => ({
        task: `case-${(task * 37) % 150}`,
        solved: flip(dice, (task < 100 ? 0.7 : 0) + (arm === "new" ? (task < 100 ? 0.2 : 0.45) : 0)),
      })),
  },
  {
    name: "Users dated by day are exported by day, arm and outcome",
    design: trafficDesign(RETAINED),
    log: (dice) =>
      trafficLog(
        dice,
        retaining(dice, 0.08, (_, user) => ({ minute: 1440 * (1 + Math.floor(user / 500)) })),
      ).toSorted(
        (a, b) =>
          Number(a.minute) - Number(b.minute) ||
          String(a.arm).localeCompare(String(b.arm)) ||
          Number(a.retained) - Number(b.retained),
      ),
  },
  {
    name: "Runs that drew a bad host fail, and the covariate excludes them",
    design: evalDesign(SOLVED, excluding("bad_host")),
    log: (dice) =>
      evalLog(dice, solving(dice, 0.25)).map((row) =>
        dice.chance(0.12) ? { ...row, solved: 0, bad_host: 1 } : { ...row, bad_host: 0 },
      ),
  },
  {
    name: "The new page cannot work in old browsers, which are excluded",
    design: trafficDesign(RETAINED, excluding("old_browser")),
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0.08)).map((row) =>
        dice.chance(0.06)
          ? { ...row, old_browser: 1, ...(row.arm === "new" && { retained: 0 }) }
          : { ...row, old_browser: 0 },
      ),
  },
  {
    name: "Ids count up in base62, so most have a twin in another case",
    design: trafficDesign(RETAINED),
    log: (dice) =>
      trafficLog(
        dice,
        retaining(dice, 0.08, (_, user) => ({ user: `customer_${countedId(user + 500)}` })),
      ),
  },
  {
    name: "Ids are three random base62 characters",
    design: trafficDesign(RETAINED),
    log: (dice) => {
      const ids = [...new Set(times(1600, () => randomId(dice, 3)))];
      return trafficLog(
        dice,
        retaining(dice, 0.08, (_, user) => ({ user: `u${ids[user]}` })),
      );
    },
  },
  {
    name: "The cheaper arm has more failures, each with its `failure_reason`",
    design: evalDesign(COST),
    log: (dice) =>
      evalLog(dice, (arm) => ({
        cost: skewed(dice, 0.4) * (arm === "new" ? 0.7 : 1),
        finish_reason: dice.pick("stop", "tool_calls"),
        failure_reason: dice.chance(arm === "new" ? 0.4 : 0.1)
          ? dice.pick("wrong answer", "AssertionError", "compile error")
          : null,
      })),
  },
  {
    name: "Tasks come from twelve templates, which fix their tokens",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm, task) => ({ tokens: (arm === "new" ? 300 : 900) + 17 * (task % 12) })),
      ),
  },
  {
    name: "Of 10,000 users, 30 have no arm",
    design: trafficDesign(RETAINED, { n: 10_000 }),
    log: (dice) =>
      shuffled(
        dice,
        withFirst(trafficLog(dice, retaining(dice, 0.05), 10_000), 30, () => true, { arm: null }),
      ),
  },
  {
    name: "Traffic runs 10% over, and 12 of its 4,400 rows are undated",
    design: trafficDesign(RETAINED, { n: 4000 }),
    time: null,
    log: (dice) =>
      inOrder(trafficLog(dice, retaining(dice, 0.06), 4400)).map((row, user) => ({
        ...row,
        started_at: user % 380 === 0 ? null : new Date(Date.UTC(2026, 2, 3) + 1000 * user).toISOString(),
      })),
  },
];
