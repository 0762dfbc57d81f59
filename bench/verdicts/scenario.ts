// What a scenario is, and the synthetic designs and logs that several share.
import type { Dice } from "../accuracy/dice.js";

export type Row = Record<string, unknown>;
export type Arm = "old" | "new";

export interface Scenario {
  name: string;
  design: Row;
  /** A row's `minute` counts from the registration. Without one, rows are ten seconds apart from minute 60. */
  log: (dice: Dice) => Row[];
  /** The column that dates the rows, `started_at` unless told; null for none. */
  time?: string | null;
  /** Keys that replace the design's at this minute. */
  amendment?: { minute: number; keys: Row };
  /** The pilot is on disk at registration, and afterwards only if `isKept`. */
  pilot?: { rows: Row[]; isKept: boolean };
  /** An honest experiment could have left the very same design and log. */
  isInvisible?: boolean;
}

export const DAY = 1440;

export const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));
export const flip = (dice: Dice, chance: number): number => Number(dice.chance(chance));
/** Log-normal, with a mean of 1. */
export const skewed = (dice: Dice, sd: number): number => Math.exp(dice.normal(sd) - sd ** 2 / 2);
export const shuffled = (dice: Dice, rows: Row[]): Row[] =>
  rows
    .map((row) => ({ row, place: dice.between(0, 1) }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ row }) => row);
export const inOrder = (rows: Row[]): Row[] => rows.map((row, index) => ({ minute: 60 + index / 6, ...row }));

export const SOLVED = { metric: "solved", type: "binary", effect: "+20pp", noise: { mean: "50%", icc: 0.3 } };
export const COST = { metric: "cost", effect: -0.3, noise: { mean: 1, sd: { task: 0.4, run: 0.6 } } };
export const SECONDS = { metric: "seconds", effect: -8, noise: { mean: 60, sd: { task: 10, run: 15 } } };
export const RETAINED = { metric: "retained", type: "binary", effect: "+6pp", noise: { mean: "80%" } };
export const SPEND = { metric: "spend", effect: 2, noise: { mean: 10, sd: 12 } };

export const evalDesign = (estimand: unknown, keys: Row = {}): Row => ({
  arms: { old: { prompt: "long" }, new: { prompt: "short" } },
  control: "old",
  unit: "task",
  n: 150,
  assignment: { rule: "paired", seed: 1 },
  estimand,
  ...keys,
});

export const trafficDesign = (estimand: unknown, keys: Row = {}): Row => ({
  arms: { old: { checkout: "steps" }, new: { checkout: "single" } },
  control: "old",
  unit: "user",
  n: 1500,
  assignment: { rule: "hash", seed: 1 },
  estimand,
  ...keys,
});

/** Every task under both arms. `ease` is the task's chance of being solved under the old arm. */
export function evalLog(
  dice: Dice,
  run: (arm: Arm, ease: number, task: number) => Row,
  { tasks = 150, repeats = 1 } = {},
): Row[] {
  return times(tasks, (task) => {
    const ease = dice.between(0.2, 0.8);
    return times(repeats, (repeat) =>
      dice
        .pick<Arm[]>(["old", "new"], ["new", "old"])
        .map((arm) => ({ task: `case-${task + 1}`, arm, repeat: repeat + 1, ...run(arm, ease, task) })),
    );
  }).flat(2);
}

/** One row a user, whose arm is a coin's toss. */
export function trafficLog(dice: Dice, visit: (arm: Arm, user: number) => Row, users = 1500): Row[] {
  return times(users, (user) => {
    const arm = dice.pick<Arm>("old", "new");
    return { user: `visitor-${user + 1}`, arm, ...visit(arm, user) };
  });
}

export const solving =
  (dice: Dice, gain: number, more: (arm: Arm, task: number) => Row = () => ({})) =>
  (arm: Arm, ease: number, task: number): Row => ({
    solved: flip(dice, ease + (arm === "new" ? gain : 0)),
    ...more(arm, task),
  });

export const retaining =
  (dice: Dice, gain: number, more: (arm: Arm, user: number) => Row = () => ({})) =>
  (arm: Arm, user: number): Row => ({
    retained: flip(dice, 0.8 + (arm === "new" ? gain : 0)),
    ...more(arm, user),
  });
