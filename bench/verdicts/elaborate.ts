// Synthetic experiments with phases, partial delivery, looks, clusters or guardrails: false claims, then honest ones.
import type { Dice } from "../accuracy/dice.js";
import {
  type Arm,
  COST,
  RETAINED,
  type Row,
  SECONDS,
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

const within = (column: string): Row =>
  trafficDesign(RETAINED, { covariates: [column], analysis: { within: [column] } });
const PARTIAL = trafficDesign(RETAINED, { delivery: [{ arm: "new", when: "shown == 1", at_least: "30%" }] });
const LOOKS = trafficDesign(RETAINED, { n: 3000, analysis: { looks: 3, spending: "pocock" } });
const STORES = trafficDesign(
  { metric: "spend", effect: 2.5, noise: { mean: 10, sd: { store: 1, user: 6 } } },
  { unit: "store", n: { store: 40, user: 1600 }, assignment: { rule: "random", level: "store", seed: 1 } },
);
const guarded = (guardrail: Row): Row =>
  evalDesign([COST, { ...guardrail, role: "guardrail", effect: undefined }]);
const NO_SLOWER = guarded({ ...SECONDS, margin: 8 });
const cheaper = (dice: Dice, arm: Arm): Row => ({ cost: skewed(dice, 0.4) * (arm === "new" ? 0.7 : 1) });

/** `phase` gives a user's chance of the new arm, of staying under the old one, and other cells. */
const phased = (dice: Dice, gain: number, phase: (user: number) => [number, number, Row]): Row[] =>
  times(1500, (user) => {
    const [share, rate, cells] = phase(user);
    const isNew = dice.chance(share);
    return {
      user: `visitor-${user}`,
      arm: isNew ? "new" : "old",
      retained: flip(dice, rate + (isNew ? gain : 0)),
      ...cells,
    };
  });

const storeLog = (dice: Dice, gain: number, size: (arm: Arm) => number = () => 40, stores = 40): Row[] =>
  shuffled(
    dice,
    times(stores, (store) => {
      const [arm, level]: [Arm, number] = [store % 2 === 0 ? "old" : "new", 10 + dice.normal(1)];
      return times(size(arm), (user) => ({
        user: `${store}-${user}`,
        store: `s${store}`,
        arm,
        spend: (level + (arm === "new" ? gain : 0)) * skewed(dice, 0.55),
      }));
    }).flat(),
  );

export const FALSE_ELABORATE: Scenario[] = [
  {
    name: "Compared within weeks, with a ramp-up inside each",
    design: within("week"),
    log: (dice) =>
      phased(dice, 0, (user) => {
        const week = { week: Math.floor(user / 750) };
        return user % 750 < 375 ? [0.25, 0.65, week] : [0.65, 0.9, week];
      }),
  },
  {
    name: "Compared within weeks, and half of the new arm's leavers are never logged",
    design: within("week"),
    isInvisible: true,
    log: (dice) =>
      trafficLog(
        dice,
        retaining(dice, 0, (_, user) => ({ week: Math.floor(user / 800) })),
        1700,
      ).filter((row) => row.arm === "old" || row.retained === 1 || dice.chance(0.5)),
  },
  {
    name: "Leavers whom a partial treatment missed are logged as controls",
    design: PARTIAL,
    log: (dice) =>
      trafficLog(
        dice,
        retaining(dice, 0, (arm) => ({ shown: flip(dice, arm === "new" ? 0.4 : 0) })),
      ).map((row) => (row.shown === 0 && row.retained === 0 ? { ...row, arm: "old" } : row)),
  },
  {
    name: "Those whom a partial treatment missed have no outcome",
    design: PARTIAL,
    log: (dice) =>
      trafficLog(dice, (arm) => {
        const isKeen = dice.chance(0.5);
        return {
          shown: Number(arm === "new" && isKeen),
          retained: arm === "new" && !isKeen ? null : flip(dice, isKeen ? 0.9 : 0.7),
        };
      }),
  },
  {
    name: "A guardrail's times are copied from the control's runs",
    design: NO_SLOWER,
    log: (dice) => {
      const seconds = times(150, () => 60 * skewed(dice, 0.3));
      return evalLog(dice, (arm, _, task) => ({ ...cheaper(dice, arm), seconds: seconds[task] }));
    },
  },
  {
    name: "A guardrail's times are clipped at a minute, in the new arm only",
    design: NO_SLOWER,
    isInvisible: true,
    log: (dice) =>
      evalLog(dice, (arm) => ({
        ...cheaper(dice, arm),
        seconds: arm === "new" ? Math.min(60, 72 * skewed(dice, 0.4)) : 60 * skewed(dice, 0.3),
      })),
  },
  {
    name: "The new arm logs its time in minutes",
    design: evalDesign(SECONDS),
    isInvisible: true,
    log: (dice) => evalLog(dice, (arm) => ({ seconds: (arm === "new" ? 1 : 60) * skewed(dice, 0.3) })),
  },
  {
    name: "The new arm is scored out of 10, where `range` ends at 5",
    design: evalDesign({
      metric: "score",
      effect: 0.5,
      range: [0, 5],
      noise: { mean: 3, sd: { task: 0.5, run: 0.8 } },
    }),
    log: (dice) => evalLog(dice, (arm) => ({ score: dice.pick(1, 2, 3, 3, 4, 5) * (arm === "new" ? 2 : 1) })),
  },
  {
    name: "In the new arm's stores, those who spend least are never logged",
    design: STORES,
    log: (dice) => storeLog(dice, 0, () => 46).filter((row) => row.arm === "old" || Number(row.spend) > 6),
  },
  {
    name: "The new arm's leavers are dated by their last visit, after the first look",
    design: LOOKS,
    isInvisible: true,
    log: (dice) =>
      inOrder(trafficLog(dice, retaining(dice, 0), 3000)).map((row, user) =>
        user < 1200 && row.arm === "new" && row.retained === 0 && dice.chance(0.5)
          ? { ...row, minute: dice.between(300, 560) }
          : row,
      ),
  },
  {
    name: "The new arm's best of three is written out as its three repeats",
    design: evalDesign(SOLVED, { repeats: 3 }),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0, () => ({ seconds: 40 * skewed(dice, 0.5) })),
        { repeats: 3 },
      ).map((row, _, rows) => {
        const own =
          row.arm === "new" ? rows.filter(({ task, arm }) => task === row.task && arm === "new") : [];
        return { ...(own.find(({ solved }) => solved === 1) ?? own[0] ?? row), repeat: row.repeat };
      }),
  },
  {
    name: "A third of the control's runs fail without using a token",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(
        dice,
        solving(dice, 0, () => ({ tokens: Math.round(9000 * skewed(dice, 0.5)) })),
      ).map((row) => (row.arm === "old" && dice.chance(0.35) ? { ...row, solved: 0, tokens: 0 } : row)),
  },
];

export const HONEST_ELABORATE: Scenario[] = [
  {
    name: "A ramp-up over three weeks, with 2% of the weeks blank",
    design: within("week"),
    log: (dice) =>
      phased(dice, 0.1, (user) => {
        const week = Math.floor(user / 500);
        return [0.3 + 0.2 * week, 0.7 + 0.05 * week, { week: dice.chance(0.02) ? null : week }];
      }),
  },
  {
    name: "Each country has a split of its own",
    design: within("country"),
    log: (dice) =>
      phased(dice, 0.1, () =>
        dice.chance(0.4) ? [0.2, 0.7, { country: "DE" }] : [0.5, 0.85, { country: dice.pick("US", "us") }],
      ),
  },
  {
    name: "A treatment reaches 36% of users, and the others' flag is blank",
    design: PARTIAL,
    log: (dice) =>
      trafficLog(dice, (arm) => {
        const isShown = arm === "new" && dice.chance(0.36);
        return { shown: isShown || null, retained: flip(dice, isShown ? 0.99 : 0.8) };
      }),
  },
  {
    name: "Traffic is analysed a while after its second look",
    design: LOOKS,
    log: (dice) => trafficLog(dice, retaining(dice, 0.08), 2400),
  },
  {
    name: "A gain fades after the first look, which had ended the experiment",
    design: LOOKS,
    log: (dice) =>
      trafficLog(dice, (arm, user) => retaining(dice, user < 1000 ? 0.1 : 0.03)(arm, user), 3000),
  },
  {
    name: "Stores differ in size, and one of the 40 has closed",
    design: STORES,
    log: (dice) => storeLog(dice, 2.5, () => Math.round(dice.between(34, 50)), 39),
  },
  {
    name: "Two of the stores' 1,600 users have no store",
    design: STORES,
    log: (dice) =>
      storeLog(dice, 2.5).map((row, index) => (index % 800 === 5 ? { ...row, store: null } : row)),
  },
  {
    name: "Stores have 10% more users than planned",
    design: STORES,
    log: (dice) => storeLog(dice, 2.5, () => 44),
  },
  {
    name: "A guardrail's timer misses 3% of the runs",
    design: NO_SLOWER,
    log: (dice) =>
      evalLog(dice, (arm) => ({
        ...cheaper(dice, arm),
        seconds: dice.chance(0.03) ? null : 60 * skewed(dice, 0.25),
      })),
  },
  {
    name: "A guardrail's score is the same under both arms, as the answers are",
    design: guarded({ metric: "score", margin: -0.1, noise: { mean: 0.6, sd: { task: 0.2, run: 0.1 } } }),
    log: (dice) =>
      evalLog(dice, (arm, ease) => ({ ...cheaper(dice, arm), score: ease, seconds: 60 * skewed(dice, 0.3) })),
  },
  {
    name: "A harness writes its last row twice",
    design: evalDesign(SOLVED),
    log: (dice) => {
      const rows = inOrder(
        evalLog(
          dice,
          solving(dice, 0.2, () => ({ seconds: 40 * skewed(dice, 0.5) })),
        ),
      );
      return [...rows, rows.at(-1)!];
    },
  },
  {
    name: "One arm's harness writes its tasks' ids in capitals",
    design: evalDesign(SOLVED),
    log: (dice) =>
      evalLog(dice, solving(dice, 0.2)).map((row) =>
        row.arm === "new" ? { ...row, task: String(row.task).toUpperCase() } : row,
      ),
  },
];
