import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { audit } from "../../../src/api/audit.js";
import { DESIGN } from "../../support/experiment.js";
import { scratch } from "../../support/scratch.js";

const TASKS = Array.from({ length: 60 }, (_, task) => `t${task}`);
const runs = (seed, repeats, score) => {
  const random = randomLcg(seed / 7);
  return TASKS.flatMap((task, at) =>
    ["long", "short"].flatMap((arm) =>
      Array.from({ length: repeats }, (_, repeat) => ({
        task,
        arm,
        repeat: repeat + 1,
        ...score(random, at, arm),
      })),
    ),
  );
};
const fine = (random) => ({ score: random() });
const passes = (flips) => (random, task) => ({ score: Number(random() < flips !== (task % 2 === 0)) });
const fixed = (_, task, arm) => ({ score: task + arm.length / 10 });
const timed = (random, task, arm) => ({ ...fixed(random, task, arm), seconds: random() });
const grades = (random) => ({ score: Math.floor(200 * random()) });
const renamed = (rows, idOf = (at) => `old-${at}`) =>
  rows.map((row) => ({ ...row, task: idOf(TASKS.indexOf(row.task)) }));
const mixed = (copy, fresh, isCopied) => fresh.map((row, at) => (isCopied(row, at) ? copy[at] : row));

async function severityOf(pilot, rows) {
  const repeats = rows.length / 120;
  const design = {
    ...DESIGN,
    units: TASKS,
    repeats,
    estimand: { metric: "score", effect: 0.3 },
    pilot: "pilot.json",
  };
  const cwd = scratch({ "d.yaml": design, "pilot.json": pilot });
  const { findings } = await audit("d.yaml", { cwd, rows });
  return findings.find(({ rule }) => rule === "reused-results")?.severity ?? "none";
}

test.each([
  ["a copy, in another order", runs(1, 3, fine), runs(1, 3, fine).toReversed(), "error"],
  ["a copy of passes and fails", runs(1, 3, passes(0.2)), runs(1, 3, passes(0.2)), "error"],
  ["a copy with one run a task", runs(1, 1, passes(0.2)), runs(1, 1, passes(0.2)), "error"],
  [
    "the pilot's control beside a fresh treatment",
    runs(1, 3, fine),
    mixed(runs(1, 3, fine), runs(2, 3, fine), ({ arm }) => arm === "long"),
    "error",
  ],
  [
    "a small pilot that is folded in",
    runs(1, 3, fine).slice(0, 60),
    mixed(runs(1, 3, fine), runs(2, 3, fine), (_, at) => at < 60),
    "warning",
  ],
  [
    "a deterministic control",
    runs(1, 1, fixed).filter(({ arm }) => arm === "long"),
    runs(2, 1, fixed),
    "warning",
  ],
  ["a copy under other ids", renamed(runs(1, 1, fine)), runs(1, 1, fine), "error"],
  [
    "part of a larger pilot, under other ids",
    renamed(runs(1, 3, fine)),
    runs(1, 3, fine).filter(({ repeat }) => repeat === 1),
    "error",
  ],
  [
    "a copy whose ids were dealt anew",
    renamed(runs(1, 1, fine), (at) => `t${(at + 7) % 60}`),
    runs(1, 1, fine),
    "error",
  ],
  ["passes and fails under other ids", renamed(runs(1, 3, passes(0.2))), runs(1, 3, passes(0.2)), "error"],
  ["fresh runs under other ids", renamed(runs(1, 3, fine)), runs(2, 3, fine), "none"],
  ["fresh grades under other ids", renamed(runs(1, 3, grades)), runs(2, 3, grades), "none"],
  ["fresh runs", runs(1, 3, fine), runs(2, 3, fine), "none"],
  ["fresh runs that seldom flip", runs(1, 3, passes(0.02)), runs(2, 3, passes(0.02)), "none"],
  ["fresh single runs that seldom flip", runs(1, 1, passes(0.03)), runs(2, 1, passes(0.03)), "none"],
  ["the same scores in other times", runs(1, 1, timed), runs(2, 1, timed), "none"],
])("%s", async (_, pilot, rows, severity) => {
  expect(await severityOf(pilot, rows)).toBe(severity);
});
