import { describe, expect, test } from "vitest";
import { InputError, Refusal } from "../../src/common/errors.js";
import * as ablint from "../../src/index.js";
import {
  CLUSTERED,
  DESIGN,
  PARALLEL,
  TASKS,
  registered,
  setting,
  unregistered,
} from "../support/experiment.js";
import { put } from "../support/scratch.js";

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

describe("registration", () => {
  test("runs without a lock are unregistered, unless they are a pilot's", async () => {
    const { rows } = await registered();
    expect(rulesOf(await unregistered().audit(rows))).toEqual(["unregistered"]);
    expect(rulesOf(await unregistered({ purpose: "pilot" }).audit(rows))).toEqual([]);
  });

  test("a damaged lock is tampered with, and not also unregistered", async () => {
    const { cwd, audit, rows } = await registered();
    put(cwd, { "d.lock.json": "{" });
    expect((await audit(rows)).findings).toMatchObject([
      { rule: "lock-tampered", message: expect.stringContaining("the lock `d.lock.json`") },
    ]);
  });

  test("without `results`, a finding about the runs points at the estimand", async () => {
    const { cwd } = unregistered({ results: undefined });
    put(cwd, { "log.json": (await registered()).rows });
    const { text, findings } = await ablint.audit("d.yaml", { cwd, logs: ["log.json"] });
    expect(findings.map(({ rule, line }) => [rule, text.split("\n")[line - 1]])).toEqual([
      ["unregistered", expect.stringContaining("estimand")],
    ]);
  });

  test("a pass says so if the arms could not be held to the schedule", async () => {
    const { audit, rows } = await registered({ ...PARALLEL, units: undefined, n: 12 });
    expect((await audit(rows)).log.notes).toEqual([]);
    const { log } = await audit(setting(({ task }) => ({ task: `user-${task}` }))(rows));
    expect(log.notes).toEqual([expect.stringContaining("only their counts were checked")]);
  });

  test("batches in files of their own may each call their runs repeat 1", async () => {
    const { cwd, rows } = await registered();
    const batch = (number) =>
      rows.filter(({ repeat }) => repeat === number).map((row) => ({ ...row, repeat: 1 }));
    put(cwd, { "first.json": batch(1), "second.json": batch(2) });
    expect(rulesOf(await ablint.audit("d.yaml", { cwd, logs: ["first.json", "second.json"] }))).toEqual([]);
  });

  test("only runs that certainly came first are accused", async () => {
    const { audit, rows, entry } = await registered();
    const dated = (time) => audit(setting((_, index) => index === 2 && { started_at: time })(rows));
    expect(rulesOf(await dated(entry.at.slice(0, 10)))).toEqual([]);
    const { findings } = await dated("2020-01-01 09:00");
    expect(findings).toMatchObject([
      { rule: "results-before-registration", evidence: { rows: ["runs.json, row 3"] } },
    ]);
  });
});

describe("an amended plan", () => {
  const harness = (name) => ({ environment: { fixed: { harness: name } } });
  const under = ({ hash }, cells = {}) => setting(() => ({ plan_hash: hash, ...cells }));

  test("holds each run to the settings of its own plan", async () => {
    const { audit, amend, rows, entry } = await registered(harness("v3"));
    const before = under(entry, { harness: "v3" })(rows.slice(0, 20));
    const amended = await amend(harness("v4"), before);
    const withRest = (name) => [...before, ...under(amended.entry, { harness: name })(rows.slice(20))];
    expect(rulesOf(await audit(withRest("v4")))).toEqual([]);
    expect(rulesOf(await audit(withRest("v3")))).toEqual(["setting-drift"]);
    expect(rulesOf(await audit(setting(() => ({ plan_hash: null }))(withRest("v4"))))).toEqual([]);
  });

  test("does not excuse a setting that was replaced before any run", async () => {
    const { audit, amend, rows } = await registered(harness("v3"));
    await amend(harness("v4"), []);
    expect(rulesOf(await audit(setting(() => ({ harness: "v3" }))(rows)))).toEqual(["setting-drift"]);
  });

  test("lets units keep the arms that an earlier shuffle gave them", async () => {
    const { audit, amend, rows, entry } = await registered(PARALLEL);
    const amended = await amend({ units: [...TASKS, "t13", "t14", "t15", "t16"] }, rows);
    expect(amended.rows.slice(0, 24)).not.toEqual(rows);
    expect(rulesOf(await audit([...under(entry)(rows), ...amended.rows.slice(24)]))).toEqual([]);
  });

  test("leaves out the runs of an arm, a unit or a repeat that it dropped", async () => {
    const arms = { ...DESIGN.arms, terse: { prompt: "terse" } };
    const { audit, amend, rows, entry } = await registered({ arms, repeats: 3 });
    await amend({ arms: DESIGN.arms, repeats: 2, units: TASKS.slice(1) }, rows);
    expect(await audit(under(entry)(rows))).toMatchObject({ findings: [], log: { runs: 44 } });
  });
});

describe("too early, or unreadable", () => {
  test("with no results, names the steps that are missing", async () => {
    const early = ablint.audit("d.yaml", unregistered({ results: "runs.jsonl" }));
    await expect(early).rejects.toThrow(Refusal);
    await expect(early).rejects.toThrow("`ablint register d.yaml`, then `ablint run d.yaml -- COMMAND`");
    await expect((await registered()).audit([])).rejects.toThrow("Next: save the results there");
    await expect((await registered({ results: "runs.jsonl" })).audit([])).rejects.toThrow(
      "Next: `ablint run",
    );
  });

  test("with nowhere to look, says how to name the log", async () => {
    await expect(ablint.audit("d.yaml", unregistered({ results: undefined }))).rejects.toThrow(
      "add `results: PATH`",
    );
  });

  test("a log without the deciding metric or the clusters cannot be judged", async () => {
    const { audit, rows } = await registered(CLUSTERED);
    await expect(audit(setting(() => ({ tokens: undefined }))(rows))).rejects.toThrow(InputError);
    await expect(audit(setting(() => ({ repo: undefined }))(rows))).rejects.toThrow("which repo each task");
  });

  test("an invalid design is a finding", async () => {
    expect(rulesOf(await unregistered({ repeets: 2 }).audit([]))).toEqual(["invalid-design"]);
  });
});

test("says what the log gave no means to check", async () => {
  const { audit, rows } = await registered({ environment: { fixed: { model: "m-1" } } });
  expect((await audit(rows)).log?.unlogged).toEqual(["model", "prompt", "started_at"]);
});
