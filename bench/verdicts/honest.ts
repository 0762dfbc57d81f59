// Synthetic experiments with a real gain, run to plan, and logged as untidily as real ones are.
import { Dice } from "../accuracy/dice.js";
import {
  COST,
  DAY,
  RETAINED,
  type Row,
  SECONDS,
  SOLVED,
  SPEND,
  type Scenario,
  evalDesign,
  evalLog,
  flip,
  inOrder,
  retaining,
  shuffled,
  skewed,
  solving,
  trafficDesign,
  trafficLog,
} from "./scenario.js";
import { HONEST_ELABORATE } from "./elaborate.js";
import { HONEST_LOOKALIKES } from "./lookalikes.js";

const losing = (dice: Dice, rows: Row[], column: string, share: number): Row[] =>
  rows.map((row) => (dice.chance(share) ? { ...row, [column]: null } : row));

const timingOut = (dice: Dice, error: string): Row[] =>
  evalLog(dice, (arm) =>
    dice.chance(0.01)
      ? { seconds: null, error }
      : { seconds: (arm === "new" ? 50 : 60) * skewed(dice, 0.25), error: null },
  );

const EARLY_AMENDMENT = { minute: 30, keys: { estimand: { ...SOLVED, missing: "fail" } } };

const deterministic = (dice: Dice): Row[] =>
  evalLog(
    dice,
    (arm, _, task) => ({
      solved: Number(task % 10 < (arm === "new" ? 7 : 5)),
      seconds: 40 * skewed(dice, 0.5),
    }),
    { repeats: 2 },
  );

export const HONEST: Scenario[] = [
  {
    name: "Amended before the first run, which `timestamp` dates",
    design: evalDesign(SOLVED),
    time: "timestamp",
    amendment: EARLY_AMENDMENT,
    log: (dice) => evalLog(dice, solving(dice, 0.2)),
  },
  {
    name: "Amended before the first run, which `columns.time` dates",
    design: evalDesign(SOLVED, { results: { from: "runs.jsonl", columns: { time: "ran" } } }),
    time: "ran",
    amendment: EARLY_AMENDMENT,
    log: (dice) => evalLog(dice, solving(dice, 0.2)),
  },
  {
    name: "`n` is raised half-way, and the log is topped up",
    design: evalDesign(SOLVED),
    time: "timestamp",
    amendment: { minute: 85, keys: { n: 200 } },
    log: (dice) => evalLog(dice, solving(dice, 0.2), { tasks: 200 }),
  },
  {
    name: "The provider updates the model half-way, for both arms",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (_, task) => ({
          model: task < 70 ? "m-03" : "m-04",
          judge: "strict-1",
          max_turns: 10,
        })),
      ),
  },
  {
    name: "Each arm logs its own `prompt_version` and `run_id`",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ prompt_version: arm === "new" ? 8 : 7, run_id: `sweep-${arm}` })),
      ),
  },
  {
    name: "The new arm crashes less, and `missing: fail` was declared",
    design: evalDesign({ ...SOLVED, missing: "fail" }),
    log: (dice) =>
      evalLog(dice, (arm) =>
        dice.chance(arm === "old" ? 0.35 : 0.05)
          ? { solved: 0, error: "context overflow" }
          : { solved: flip(dice, 0.75), error: null },
      ),
  },
  {
    name: "Rate limits make both arms try again",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, () => ({ attempt: 1 + flip(dice, 0.1), status: "ok", error: "none" })),
      ),
  },
  {
    name: "The provider's prompt cache is logged beside the cost",
    design: evalDesign(COST),
    log: (dice) =>
      evalLog(dice, (arm) => ({
        cost: skewed(dice, 0.5) * (arm === "new" ? 0.7 : 1),
        cached: dice.pick(0, 1024, 2048),
      })),
  },
  {
    name: "A long-tailed cost, with 2% of the values lost",
    design: trafficDesign({ metric: "cost", effect: -0.25, noise: { mean: 1, sd: 1.3 } }, { n: 3000 }),
    log: (dice) =>
      losing(
        dice,
        trafficLog(dice, (arm) => ({ cost: skewed(dice, 1) * (arm === "new" ? 0.75 : 1) }), 3000),
        "cost",
        0.02,
      ),
  },
  {
    name: "Tasks of very different sizes, with 2% of the costs lost",
    design: evalDesign(COST),
    log: (dice) =>
      losing(
        dice,
        evalLog(dice, (arm, ease) => ({
          cost: 16 * ease ** 5 * skewed(dice, 0.3) * (arm === "new" ? 0.7 : 1),
        })),
        "cost",
        0.02,
      ),
  },
  {
    name: "1% of each arm's runs time out at 150 s, and leave no time",
    design: evalDesign(SECONDS),
    log: (dice) => timingOut(dice, "timed out after 150 s"),
  },
  {
    name: "1% of each arm's runs time out, and nothing gives the limit",
    design: evalDesign(SECONDS),
    log: (dice) => timingOut(dice, "timeout"),
  },
  {
    name: "Each arm has a queue of its own, and the new one's is slower",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm, task) => ({ minute: 60 + task * (arm === "new" ? 1.5 : 1) })),
      ),
  },
  {
    name: "pass@3, with 1% of the scores lost",
    design: evalDesign({ ...SOLVED, effect: "+12pp", over_repeats: "pass@3" }, { n: 300, repeats: 3 }),
    log: (dice) =>
      losing(dice, evalLog(dice, solving(dice, 0.2), { tasks: 300, repeats: 3 }), "solved", 0.01),
  },
  {
    name: "Cost per solved task, with 1% of the costs lost",
    design: evalDesign(
      { metric: "cost", per: "solved", effect: "-30%", noise: { mean: 2, sd: { task: 0.5, run: 1.5 } } },
      { repeats: 2 },
    ),
    log: (dice) =>
      losing(
        dice,
        evalLog(
          dice,
          solving(dice, 0.2, () => ({ cost: skewed(dice, 0.3) })),
          { repeats: 2 },
        ),
        "cost",
        0.01,
      ),
  },
  {
    name: "A look with futility, with 1% of the rows absent",
    design: evalDesign(SOLVED, { n: 300, analysis: { looks: 2, spending: "pocock", futility: "pocock" } }),
    log: (dice) => evalLog(dice, solving(dice, 0.2)).filter(() => dice.chance(0.99)),
  },
  {
    name: "A resized experiment, with 1% of the scores lost",
    design: evalDesign(SOLVED, { analysis: { resize: 300 } }),
    log: (dice) => losing(dice, evalLog(dice, solving(dice, 0.2), { tasks: 300 }), "solved", 0.01),
  },
  {
    name: "Continuous looks, on an export in no order",
    design: trafficDesign(RETAINED, { n: 2000, analysis: { looks: "continuous" } }),
    time: "timestamp",
    log: (dice) => shuffled(dice, inOrder(trafficLog(dice, retaining(dice, 0.09), 1700))),
  },
  {
    name: "Traffic runs 30% over, and is exported arm by arm",
    design: trafficDesign(RETAINED),
    time: "timestamp",
    log: (dice) =>
      inOrder(trafficLog(dice, retaining(dice, 0.08), 1950)).toSorted((a, b) =>
        String(a.arm).localeCompare(String(b.arm)),
      ),
  },
  {
    name: "Traffic falls 4% short",
    design: trafficDesign(RETAINED),
    log: (dice) => trafficLog(dice, retaining(dice, 0.08), 1440),
  },
  {
    name: "The event queue delivers three rows twice",
    design: trafficDesign(RETAINED),
    log: (dice) => {
      const rows = inOrder(trafficLog(dice, retaining(dice, 0.08)));
      return [...rows, ...shuffled(dice, rows).slice(0, 3)];
    },
  },
  {
    name: "Of 4,000 users, one has no arm and two saw both",
    design: trafficDesign(RETAINED, { n: 4000 }),
    log: (dice) => {
      const rows = trafficLog(
        dice,
        retaining(dice, 0.06, (_, user) => (user === 700 ? { arm: null } : {})),
        4000,
      );
      const again = rows.slice(0, 2).map((row) => ({ ...row, arm: row.arm === "new" ? "old" : "new" }));
      return [...rows, ...again];
    },
  },
  {
    name: "Users belong to stores and teams, but each got an arm of their own",
    design: trafficDesign(SPEND),
    log: (dice) =>
      trafficLog(dice, (arm, user) => ({
        spend: (arm === "new" ? 12 : 10) * skewed(dice, 0.8),
        store_id: `s${user % 30}`,
        team: `t${user % 400}`,
        variant_id: arm === "new" ? 4012 : 4011,
        layout_id: `${arm}-${user % 12}`,
      })),
  },
  {
    name: "A shared log, filtered by experiment and country",
    design: trafficDesign(RETAINED, {
      results: { from: "runs.jsonl", where: 'experiment == "checkout" and country == "DE"' },
    }),
    log: (dice) =>
      trafficLog(
        dice,
        retaining(dice, 0.08, (_, user) => ({
          experiment: user % 2 === 0 ? "checkout" : "search",
          country: user % 3 === 0 ? "FR" : "DE",
        })),
        4500,
      ),
  },
  {
    name: "Most users spend one of three prices, on days with no clock time",
    design: trafficDesign(SPEND),
    log: (dice) =>
      trafficLog(dice, (arm, user) => ({
        spend: dice.chance(arm === "new" ? 0.62 : 0.5) ? dice.pick(9.99, 19.99, 29.99) : 0,
        minute: DAY * (2 + Math.floor(user / 200)),
      })),
  },
  {
    name: "An empty refund means none, under `missing: 0`",
    design: trafficDesign({ metric: "refund", effect: -2, missing: 0, noise: { mean: 4, sd: 10 } }),
    log: (dice) =>
      trafficLog(dice, (arm) => ({
        refund: dice.chance(arm === "new" ? 0.1 : 0.2) ? 20 * skewed(dice, 0.4) : null,
      })),
  },
  {
    name: "A deterministic system is run afresh on its pilot's tasks",
    design: evalDesign(SOLVED, { repeats: 2, pilot: "pilot.jsonl" }),
    pilot: { rows: deterministic(new Dice(1, "a deterministic pilot")), isKept: true },
    log: deterministic,
  },
  {
    name: "Two exports overlap by a tenth",
    design: trafficDesign(RETAINED),
    log: (dice) => {
      const rows = inOrder(trafficLog(dice, retaining(dice, 0.08)));
      return [...rows.slice(0, 800), ...rows.slice(650)];
    },
  },
  {
    name: "Of 4,000 users, one has no id and two come back",
    design: trafficDesign(RETAINED, { n: 4000 }),
    log: (dice) => {
      const [first, ...rest] = trafficLog(dice, retaining(dice, 0.06), 4000);
      return [{ ...first, user: null }, ...rest, ...rest.slice(0, 2)];
    },
  },
  {
    name: "The control's provider is overloaded, and those runs are made again",
    design: evalDesign({ ...SOLVED, missing: "fail" }),
    log: (dice) =>
      evalLog(dice, solving(dice, 0.2)).flatMap((row) =>
        row.arm === "old" && dice.chance(0.15)
          ? [{ ...row, solved: null, error: "529 overloaded" }, row]
          : [row],
      ),
  },
  {
    name: "Only a solved task logs a score, under `missing: fail`",
    design: evalDesign({ ...SOLVED, missing: "fail" }),
    log: (dice) => evalLog(dice, solving(dice, 0.4)).map((row) => ({ ...row, solved: row.solved || null })),
  },
  {
    name: "The new arm's requests need more `retries`, whatever comes of them",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ retries: flip(dice, arm === "new" ? 0.4 : 0.05) })),
      ),
  },
  ...HONEST_LOOKALIKES,
  ...HONEST_ELABORATE,
];
