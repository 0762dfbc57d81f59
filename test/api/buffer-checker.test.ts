import { expect, test } from "vitest";
import { BufferChecker } from "../../src/api/buffer-checker.js";
import { checkSource } from "../../src/api/check.js";
import { put, scratch } from "../support/scratch.js";

const PILOT = Array.from({ length: 80 }, (_, row) => {
  const arm = row % 2 === 0 ? "plain" : "review";
  return {
    task: `t${row >> 1}`,
    arm,
    score: 50 + ((7 * row) % 11),
    cost: 1 + (row % 3),
    loaded: Number(row < 20),
    model: `m-${arm.length}`,
  };
});
const DESIGN = {
  arms: { plain: { prompt: "a" }, review: { prompt: "b" } },
  control: "plain",
  unit: "task",
  n: 100,
  assignment: "paired",
  pilot: "pilot.json",
  estimand: { metric: "score", effect: 3 },
};

test("each version of a design gets what a fresh check would, though the pilot's figures are kept", async () => {
  const cwd = scratch();
  put(cwd, { "pilot.json": JSON.stringify(PILOT) });
  const checker = new BufferChecker({ cwd });
  const outcomes = new Set<string>();
  for (const changes of [
    {},
    { delivery: { arm: "review", when: "loaded == 1" } },
    { arms: { plain: { model: "m-5" }, review: { model: "m-6" } } },
    { budget: { per_run: "cost", total: 1 } },
    { budget: { per_run: "score", total: 1 } },
    { n: 5 },
  ]) {
    const text = JSON.stringify({ ...DESIGN, ...changes }, null, 2);
    const { findings, plan } = await checker.check(text);
    expect(plan).not.toBeNull();
    expect(findings).toEqual((await checkSource(text, { cwd })).findings);
    outcomes.add(JSON.stringify(findings.map(({ message }) => message)));
  }
  expect(outcomes.size).toBe(6);
});
