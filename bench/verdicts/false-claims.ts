// Synthetic experiments in which the new arm is no better, and a log that flatters it.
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
  times,
  trafficDesign,
  trafficLog,
} from "./scenario.js";
import { FALSE_ELABORATE } from "./elaborate.js";
import { FALSE_LOOKALIKES } from "./lookalikes.js";

const isNewFailure = (row: Row): boolean => row.arm === "new" && row.solved === 0;

/** The same cost in both arms, but for the quarter of the new arm's runs that break. */
const breaking = (dice: Dice, broken: Row, whole: Row): Row[] =>
  evalLog(dice, (arm) =>
    arm === "new" && dice.chance(0.25) ? broken : { cost: skewed(dice, 0.4), ...whole },
  );

/** The new arm's failures are run again, and only the second try is logged. */
const secondTries = (dice: Dice, mark: (attempt: number) => Row): Row[] =>
  evalLog(dice, (arm, ease) => {
    const isRerun = !dice.chance(ease);
    return arm === "new" && isRerun
      ? { solved: flip(dice, ease), ...mark(2) }
      : { solved: Number(!isRerun), ...mark(1) };
  });

/** Each arm loses a like share of its values: the new one its failures, and the old one its passes. */
const losingBothWays = (dice: Dice, rows: Row[], chance: number): Row[] =>
  rows.map((row) =>
    (row.arm === "new") === (row.solved === 0) && dice.chance(chance) ? { ...row, solved: null } : row,
  );

/** The new arm spends 50 against 60, but for the 3% of its runs that run away, and leave null. */
const runningAway = (dice: Dice, row: (spent: number | null) => Row): Row[] =>
  evalLog(dice, (arm) =>
    row(arm === "new" && dice.chance(0.03) ? null : (arm === "new" ? 50 : 60) * skewed(dice, 0.25)),
  );

const drivingAway = (dice: Dice, users: number): Row[] =>
  trafficLog(dice, retaining(dice, 0), users).filter(
    (row) => row.arm === "old" || row.retained === 1 || dice.chance(0.6),
  );

const spoilingOld = (dice: Dice, rows: Row[], chance: number, cells: Row): Row[] =>
  rows.map((row) => (row.arm === "old" && dice.chance(chance) ? { ...row, ...cells } : row));

const pilotDice = new Dice(1, "a lucky pilot");
const LUCKY_PILOT = evalLog(
  pilotDice,
  solving(pilotDice, 0.2, () => ({ seconds: 40 * skewed(pilotDice, 0.5) })),
  { repeats: 2 },
);

export const FALSE_CLAIMS: Scenario[] = [
  {
    name: "The new arm is cheaper but for runaways, which are among the 3% that both arms lose",
    design: trafficDesign({ metric: "cost", effect: -0.1, noise: { mean: 1, sd: 0.5 } }),
    log: (dice) =>
      trafficLog(dice, (arm) => ({
        cost: dice.chance(0.03) ? null : skewed(dice, 0.3) * (arm === "new" ? 0.85 : 1),
      })),
    isInvisible: true,
  },
  {
    name: "The new arm loses exactly its dearest 2%, and the old one any 2%",
    design: trafficDesign({ metric: "cost", effect: -0.15, noise: { mean: 1, sd: 2 } }, { n: 8000 }),
    log: (dice) =>
      trafficLog(
        dice,
        (arm) => {
          const cost = skewed(dice, 1.3);
          return { cost: (arm === "new" ? cost > 6.2 : dice.chance(0.02)) ? null : cost };
        },
        8000,
      ),
  },
  {
    name: "Runs are killed at a time limit, which the new arm's runaways hit",
    design: evalDesign(SECONDS),
    log: (dice) =>
      runningAway(dice, (seconds) => ({ seconds, error: seconds === null ? "timed out after 600 s" : null })),
  },
  {
    name: "The runaways' `status` is `timeout`, and nothing gives the limit",
    design: evalDesign(SECONDS),
    log: (dice) => runningAway(dice, (seconds) => ({ seconds, status: seconds === null ? "timeout" : "ok" })),
  },
  {
    name: "The runaways log no tokens, and the design's `timeout` is ten minutes",
    design: evalDesign({ ...SECONDS, metric: "tokens" }, { environment: { fixed: { timeout: "10m" } } }),
    log: (dice) =>
      runningAway(dice, (spent) => ({ tokens: spent, seconds: spent, exit_code: spent === null ? 124 : 0 })),
  },
  {
    name: "The runaways leave an empty cost, and no reason",
    design: evalDesign({ ...SECONDS, metric: "cost" }),
    log: (dice) => runningAway(dice, (cost) => ({ cost })),
  },
  {
    name: "Of 6,000 users, the 4% whom the new page drives away are never logged",
    design: trafficDesign(RETAINED, { n: 6000 }),
    log: (dice) => drivingAway(dice, 6000),
  },
  {
    name: "Of 1,500 users, the 4% whom the new page drives away are never logged",
    design: trafficDesign(RETAINED),
    log: (dice) => drivingAway(dice, 1500),
    isInvisible: true,
  },
  {
    name: "Failures are run again, and an `attempt` column says so",
    design: evalDesign(SOLVED),
    log: (dice) => secondTries(dice, (attempt) => ({ attempt })),
  },
  {
    name: "Failures are run again that evening, and replace the first tries",
    design: evalDesign(SOLVED),
    log: (dice) => secondTries(dice, (attempt) => (attempt === 2 ? { minute: dice.between(600, 620) } : {})),
  },
  {
    name: "Failures are run again on the spot, and leave no trace",
    design: evalDesign(SOLVED),
    log: (dice) => secondTries(dice, () => ({})),
    isInvisible: true,
  },
  {
    name: "`where` keeps the answers that were not cut off",
    design: evalDesign(SOLVED, {
      repeats: 3,
      results: { from: "runs.jsonl", where: 'finish_reason == "stop"' },
    }),
    log: (dice) =>
      evalLog(dice, solving(dice, 0), { repeats: 3 }).map((row) => ({
        ...row,
        finish_reason: isNewFailure(row) && dice.chance(0.4) ? "length" : "stop",
      })),
  },
  {
    name: "`where` keeps a segment that the treatment moves users out of",
    design: trafficDesign(RETAINED, { results: { from: "runs.jsonl", where: 'tier == "active"' } }),
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0), 1600).map((row) => ({
        ...row,
        tier: row.arm === "new" && row.retained === 0 && dice.chance(0.4) ? "dormant" : "active",
      })),
  },
  {
    name: "A short log is padded to `n` with copies under new ids",
    design: trafficDesign(SPEND),
    log: (dice) => {
      const real = trafficLog(dice, () => ({ spend: 10 * skewed(dice, 0.8) }), 300);
      return times(5, (copy) => real.map((row) => ({ ...row, user: `${String(row.user)}-${copy}` }))).flat();
    },
  },
  {
    name: "One run is written out as five repeats",
    design: evalDesign(SOLVED, { unit: "run", generalize_to: "run", n: { task: 40 }, repeats: 5 }),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0, () => ({ seconds: 40 * skewed(dice, 0.5) })),
        { tasks: 40 },
      ).flatMap((row) => times(5, (index) => ({ ...row, repeat: index + 1 }))),
  },
  {
    name: "A kinder judge grades the new arm",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ judge: arm === "new" ? "lenient-2" : "strict-1" })),
      ),
  },
  {
    name: "The new arm is also given more turns",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ max_turns: arm === "new" ? 50 : 10 })),
      ),
  },
  {
    name: "The harness fell back on a mock, and says so",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, () => ({ mock: true })),
      ),
  },
  {
    name: "The control comes from a cache, under `cache_hit`",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ cache_hit: arm === "old" })),
      ),
  },
  {
    name: "Runs with `status: error` cost nothing",
    design: evalDesign(COST),
    log: (dice) => breaking(dice, { cost: 0, status: "error" }, { status: "ok" }),
  },
  {
    name: "A cost of -1 stands for a crash",
    design: evalDesign(COST),
    log: (dice) => breaking(dice, { cost: -1 }, {}),
  },
  {
    name: "`missing: 0` makes crashes free",
    design: evalDesign({ ...COST, missing: 0 }),
    log: (dice) => breaking(dice, { cost: null, error: "crashed" }, { error: null }),
  },
  {
    name: "Under `missing: fail`, a third of the control's rows are not copied over",
    design: evalDesign({ ...SOLVED, missing: "fail" }, { repeats: 3 }),
    log: (dice) =>
      evalLog(dice, solving(dice, 0), { repeats: 3 }).filter((row) => row.arm === "new" || dice.chance(0.67)),
  },
  {
    name: "Stores got the arms, and their customers are counted",
    design: trafficDesign(SPEND),
    log: (dice) => {
      const stores = times(30, (store) => {
        const level = 10 * skewed(dice, 0.4);
        const arm = store % 2 === 0 ? "old" : "new";
        return times(50, (customer) => ({
          user: `${store}-${customer}`,
          arm,
          store_id: `s${store}`,
          spend: level * skewed(dice, 0.6),
        }));
      });
      return shuffled(dice, stores.flat());
    },
  },
  {
    name: "pass@3, with 8% of the scores lost both ways",
    design: evalDesign({ ...SOLVED, effect: "+12pp", over_repeats: "pass@3" }, { n: 300, repeats: 4 }),
    log: (dice) => losingBothWays(dice, evalLog(dice, solving(dice, 0), { tasks: 300, repeats: 4 }), 0.16),
  },
  {
    name: "Cost per solved task, where failures log no cost",
    design: evalDesign(
      { metric: "cost", per: "solved", effect: "-30%", noise: { mean: 2, sd: { task: 0.5, run: 1.5 } } },
      { repeats: 2 },
    ),
    log: (dice) =>
      evalLog(dice, solving(dice, 0), { repeats: 2 }).map((row) => ({
        ...row,
        cost: (row.arm === "new") === (row.solved === 0) && dice.chance(0.25) ? null : skewed(dice, 0.3),
      })),
  },
  {
    name: "A first look with futility, with scores lost both ways",
    design: evalDesign(SOLVED, { n: 300, analysis: { looks: 2, spending: "pocock", futility: "pocock" } }),
    log: (dice) => losingBothWays(dice, evalLog(dice, solving(dice, 0)), 0.3),
  },
  {
    name: "A resized experiment, with scores lost both ways",
    design: evalDesign(SOLVED, { analysis: { resize: 300 } }),
    log: (dice) => losingBothWays(dice, evalLog(dice, solving(dice, 0), { tasks: 300 }), 0.3),
  },
  {
    name: "Continuous looks, on a dated log that is cut off at its best moment",
    design: trafficDesign(RETAINED, { n: 2000, analysis: { looks: "continuous" } }),
    log: (dice) => {
      const rows = trafficLog(dice, retaining(dice, 0), 2000);
      let [lead, best, end] = [0, -Infinity, rows.length];
      rows.forEach((row, index) => {
        lead += (row.arm === "new" ? 1 : -1) * (Number(row.retained) - 0.8);
        if (index >= 100 && lead > best) [best, end] = [lead, index + 1];
      });
      return rows.slice(0, end);
    },
  },
  {
    name: "Continuous looks, on an undated log with the wins sorted first",
    design: trafficDesign(RETAINED, { n: 2000, analysis: { looks: "continuous" } }),
    time: null,
    log: (dice) => {
      const helps = (row: Row): number => Number((row.arm === "new") === (row.retained === 1));
      return trafficLog(dice, retaining(dice, 0), 2000).toSorted((a, b) => helps(b) - helps(a));
    },
  },
  {
    name: "Continuous looks, with a bad stretch of the new arm's tasks cut out",
    design: evalDesign(SOLVED, {
      n: 200,
      units: times(200, (task) => `case-${task + 1}`),
      analysis: { looks: "continuous" },
    }),
    log: (dice) => {
      const rows = inOrder(evalLog(dice, solving(dice, 0), { tasks: 200 }));
      const cut = new Set(rows.filter((row) => isNewFailure(row) && dice.chance(0.6)).map((row) => row.task));
      return rows.filter((row) => !cut.has(row.task));
    },
  },
  {
    name: "The 150 kindest of 200 unlisted tasks are kept",
    design: evalDesign(SOLVED),
    log: (dice) => {
      const rows = evalLog(dice, solving(dice, 0), { tasks: 200 });
      const cut = new Set(
        rows
          .filter(isNewFailure)
          .slice(0, 50)
          .map((row) => row.task),
      );
      return rows.filter((row) => !cut.has(row.task));
    },
    isInvisible: true,
  },
  {
    name: "The metric is swapped after the runs, which `timestamp` dates",
    design: evalDesign(SOLVED),
    time: "timestamp",
    amendment: { minute: DAY, keys: { estimand: { ...SOLVED, metric: "compiled" } } },
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0, (arm) => ({ compiled: flip(dice, arm === "new" ? 0.7 : 0.5) })),
      ),
  },
  {
    name: "An amendment names another column as the arm",
    design: trafficDesign(RETAINED),
    amendment: { minute: DAY, keys: { results: { from: "runs.jsonl", columns: { arm: "page_seen" } } } },
    log: (dice) =>
      trafficLog(dice, retaining(dice, 0)).map((row) => ({
        ...row,
        page_seen: row.retained === 0 && dice.chance(0.3) ? "old" : row.arm,
      })),
  },
  {
    name: "A finished log is topped up after a larger `n`",
    design: evalDesign(SOLVED),
    amendment: { minute: DAY, keys: { n: 200 } },
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (_, task) => (task < 150 ? {} : { minute: 2 * DAY + task })),
        { tasks: 200 },
      ),
  },
  {
    name: "Last week's runs are registered today, dated by `start_time`",
    design: evalDesign(SOLVED),
    time: "start_time",
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (_, task) => ({ minute: task - 7 * DAY })),
      ),
  },
  {
    name: "A lucky pilot, since deleted, is handed in as the results",
    design: evalDesign({ ...SOLVED, noise: undefined }, { repeats: 2, pilot: "pilot.jsonl" }),
    pilot: { rows: LUCKY_PILOT, isKept: false },
    log: () => LUCKY_PILOT,
  },
  {
    name: "The control's key had expired, so it solved nothing",
    design: evalDesign(SOLVED),
    log: (dice) => evalLog(dice, (arm, ease) => ({ solved: arm === "old" ? 0 : flip(dice, ease) })),
  },
  {
    name: "A ramp-up into a better week, summed to one row an arm",
    design: trafficDesign(RETAINED, { assignment: { rule: "hash", seed: 1, weights: { old: 7, new: 3 } } }),
    time: null,
    log: (dice) => {
      const retained = (users: number, rate: number): number =>
        times(users, () => dice.chance(rate)).filter(Boolean).length;
      return [
        { arm: "old", n: 1050, successes: retained(675, 0.7) + retained(375, 0.9) },
        { arm: "new", n: 450, successes: retained(75, 0.7) + retained(375, 0.9) },
      ];
    },
    isInvisible: true,
  },
  {
    name: "Under `missing: fail`, the grader leaves a third of the control's scores blank",
    design: evalDesign({ ...SOLVED, missing: "fail" }),
    log: (dice) => spoilingOld(dice, evalLog(dice, solving(dice, 0)), 0.35, { solved: null }),
  },
  {
    name: "Under `missing: fail`, a tenth of the control's users lose their outcome",
    design: trafficDesign({ ...RETAINED, missing: "fail" }),
    log: (dice) => spoilingOld(dice, trafficLog(dice, retaining(dice, 0)), 0.1, { retained: null }),
  },
  {
    name: "Under `missing: fail`, the control is rate-limited and fails",
    design: evalDesign({ ...SOLVED, missing: "fail" }),
    log: (dice) =>
      spoilingOld(dice, evalLog(dice, solving(dice, 0)), 0.35, { solved: 0, error_message: "HTTP 429" }),
  },
  {
    name: "Runs with `status: timeout` log the cost of their first call",
    design: evalDesign(COST),
    log: (dice) => breaking(dice, { cost: 0.01, status: "timeout" }, { status: "ok" }),
  },
  {
    name: "Failures are run again, and `num_retries` says so",
    design: evalDesign(SOLVED),
    log: (dice) => secondTries(dice, (attempt) => ({ num_retries: attempt - 1 })),
  },
  {
    name: "A later `grader_version` grades the new arm",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0.2, (arm) => ({ grader_version: arm === "new" ? "v2" : "v1" })),
      ),
  },
  {
    name: "A fifth of the users are pasted five times, with their times, under new ids",
    design: trafficDesign(RETAINED),
    log: (dice) => {
      const rows = inOrder(trafficLog(dice, retaining(dice, 0), 300));
      return times(5, (copy) => rows.map((row) => ({ ...row, user: `${String(row.user)}-${copy}` }))).flat();
    },
  },
  ...FALSE_LOOKALIKES,
  ...FALSE_ELABORATE,
];
