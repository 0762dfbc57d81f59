import { describe, expect, test } from "vitest";
import { metricError } from "../../../src/survey/metric-candidates.js";
import { lines, read, rows } from "../support.js";
import * as logs from "../tool-logs.js";

describe("promptfoo", () => {
  const result = logs.promptfooResult;

  test("repeats are told by their variables, in a document or in lines", async () => {
    const results = [result(2, "Oslo", { score: 0.5 }), result(1, "Lima"), result(0, "Oslo")];
    for (const a of [{ results: { version: 3, results } }, { version: 2, results }, lines(...results)]) {
      const table = await read({ a });
      expect(rows(table, "unit", "repeat", "score")).toEqual([
        ["Oslo", 1, 1],
        ["Lima", 1, 1],
        ["Oslo", 2, 0.5],
      ]);
      expect(table.arm.names).toEqual(["echo: Describe {{city}}"]);
    }
  });

  test("other assertions make another task, and another column another arm", async () => {
    const other = result(1, "Oslo", { testCase: { assert: [{ type: "is-json" }] } });
    const table = await read({ a: lines(result(0, "Oslo"), other, result(0, "Oslo", { promptIdx: 1 })) });
    expect([[...table.unit.names], table.arm.names.length]).toEqual([["Oslo", "Oslo #2"], 2]);
  });

  test("a failed assertion is a score, an error is not, and a replay has no time", async () => {
    const failed = { success: false, score: 0, error: "no" };
    const a = lines(
      result(0, "a", { ...failed, failureReason: 1 }),
      result(1, "b", { ...failed, gradingResult: { pass: false } }),
      result(2, "c", { ...failed, failureReason: 2 }),
      result(3, "d", failed),
      result(4, "e", { response: { cached: true, tokenUsage: { cached: 9, total: 9, prompt: 0 } } }),
    );
    expect(rows(await read({ a }), "score", "error", "seconds", "cached", "input_tokens")).toEqual([
      [0, null, 0.5, false, null],
      [0, null, 0.5, false, null],
      [null, "no", null, false, null],
      [null, "no", null, false, null],
      [1, null, null, true, null],
    ]);
  });

  const output = (providers: unknown[], results = [result(0, "Oslo")], more = {}) => ({
    results: {
      timestamp: "2026-01-01T00:00:00Z",
      results,
      prompts: providers.map(() => ({ provider: "echo" })),
    },
    config: { providers, ...more },
  });
  const warm = (temperature: number) => ({ id: "file://echo.js", config: { temperature } });

  test("a provider's config makes another arm, in one file or two, and the tests and output path do not", async () => {
    const both = [result(0, "Oslo"), result(0, "Oslo", { promptIdx: 1 })];
    const table = await read({
      a: output([warm(0), warm(1)], both),
      b: output([warm(1)], undefined, { outputPath: "b", tests: [{}], evaluateOptions: { repeat: 3 } }),
    });
    expect(rows(table, "arm", "temperature", "started_at")).toEqual(
      [0, 1, 1].map((value) => [
        `echo: Describe {{city}} (temperature=${value})`,
        value,
        "2026-01-01T00:00:00Z",
      ]),
    );
  });

  test("another provider in the config makes no other arm", async () => {
    const table = await read({ a: output(["echo"]), b: output(["other", "echo"]) });
    expect(table.arm.names).toHaveLength(1);
  });

  test("a grader's failure is an error with no score, and the answer's time stays", async () => {
    const gradingResult = {
      componentResults: [{ pass: true }, { reason: "no key", metadata: { graderError: true } }],
    };
    const a = lines(result(0, "a", { success: false, score: 0.5, failureReason: 1, gradingResult }));
    expect(rows(await read({ a }), "score", "passed", "error", "seconds")).toEqual([
      [null, null, "grader: no key", 0.5],
    ]);
  });

  test("a grader that always fails is named where the score is missed", async () => {
    const gradingResult = { reason: "no key", metadata: { graderError: true } };
    const table = await read({ a: lines(result(0, "a", { failureReason: 1, gradingResult })) });
    expect(metricError(table, "score").message).toContain("the first ended in the error `grader: no key`");
  });

  test("input leaves out the cache, and the provider's metadata and model are columns", async () => {
    const completionDetails = { cacheReadInputTokens: 900, cacheCreationInputTokens: 40 };
    const response = { tokenUsage: { prompt: 1000, completion: 5, total: 1005, completionDetails } };
    const more = {
      response,
      metadata: { skill: "used", http: { status: 200 } },
      provider: { id: "openai:chat:m" },
    };
    const table = await read({ a: lines(result(0, "a", more)) });
    expect(
      rows(
        table,
        "input_tokens",
        "cache_read_tokens",
        "total_tokens",
        "metadata.skill",
        "metadata.http.status",
        "model",
      ),
    ).toEqual([[60, 900, 1005, "used", null, "m"]]);
  });

  test("a retry takes the place of its error, in one file or in a second export", async () => {
    const id = (digit: string) => ({ id: digit.repeat(36) });
    const [done, failed] = [result(0, "a", id("1")), result(1, "b", { ...id("2"), failureReason: 2 })];
    const retried = result(1, "b", id("3"));
    const exported = (...results: object[]) => ({ evalId: "e", results: { results } });
    const forms = [
      { a: lines(done, failed, retried), b: "" },
      { a: exported(done, failed), b: exported(done, retried) },
    ];
    for (const files of forms)
      expect(rows(await read(files), "unit", "score")).toEqual([
        ["a", 1],
        ["b", 1],
      ]);
  });
});

test("lm-evaluation-harness: a named output file gives the model, and any other setting an arm", async () => {
  const run = (name: string, hour: number, model_dtype: string) => ({
    [`out/${name}_2026-01-02T0${hour}-04-05.6.json`]: {
      results: {},
      versions: {},
      "n-shot": {},
      model_name: "org/m",
      config: { model_dtype, batch_size: hour },
    },
    [`out/samples_quiz_2026-01-02T0${hour}-04-05.6.jsonl`]: lines(logs.lmEvalLine(0, "none", 1)),
  });
  const table = await read({ ...run("a", 1, "int8"), ...run("b", 2, "int8"), ...run("c", 3, "fp16") }, {}, [
    "out",
  ]);
  expect(table.arm.names).toEqual(["org/m (model_dtype=int8)", "org/m (model_dtype=fp16)"]);
  expect(table.value("started_at", 0)).toBe("2026-01-02T01:04:05.6");
});

test("lm-evaluation-harness: filters are not repeats, and ids start again in each task", async () => {
  const stamp = "2026-01-02T03-04-05.678";
  const files = {
    [`out/results_${stamp}.json`]: { results: {}, versions: {}, "n-shot": {}, model_name: "org/m" },
    [`out/samples_grade_sums_${stamp}.jsonl`]: lines(
      logs.lmEvalLine(0, "strict", 0),
      logs.lmEvalLine(0, "loose", 1),
    ),
    [`out/samples_quiz_${stamp}.jsonl`]: lines(logs.lmEvalLine(0, "none", 1)),
  };
  expect(rows(await read(files, {}, ["out"]), "unit", "arm", "score", "exact_match.loose")).toEqual([
    ["grade_sums/0", "org/m", 0, 1],
    ["quiz/0", "org/m", 1, null],
  ]);
});

describe("Harbor", () => {
  const job = {
    "job/result.json": logs.harborJob,
    "job/config.json": { agents: [] },
    "job/sort__a/result.json": logs.harborTrial("2026-01-02T00:00:00Z"),
    "job/sort__a/agent/session.jsonl": '{"cut short',
    "job/sort__b/result.json": logs.harborTrial("2026-01-01T00:00:00Z", {
      agent_result: null,
      step_results: [{ agent_result: { n_input_tokens: 3 } }, { agent_result: { n_input_tokens: 4 } }],
      verifier_result: null,
      exception_info: { exception_type: "Timeout" },
    }),
  };

  test("only trials count, in the order they started, with the agent's own time and uncached input", async () => {
    expect(
      rows(
        await read(job, {}, ["job"]),
        "arm",
        "repeat",
        "score",
        "seconds",
        "input_tokens",
        "cost",
        "error",
      ),
    ).toEqual([
      ["shell/m", 2, 1, 1.99975, 30, null, null],
      ["shell/m", 1, null, 1.99975, 7, null, "Timeout"],
    ]);
  });

  test("the job's file alone gives the scores", async () => {
    const table = await read(job, {}, ["job/result.json"]);
    expect(rows(table, "unit", "arm", "score", "error")).toEqual([
      ["sort", "shell/m", 1, null],
      ["sort", "shell/m", null, "Timeout"],
    ]);
  });

  test("a damaged trial is never passed over", async () => {
    await expect(read({ ...job, "job/sort__c/result.json": '{"task_' }, {}, ["job"])).rejects.toThrow(
      "sort__c/result.json, line 1",
    );
  });

  test("the environment makes another arm, and the task and job do not", async () => {
    const trial = (job_id: string, THINKING: string) =>
      logs.harborTrial("", { config: { job_id, task: { path: job_id }, agent: { env: { THINKING } } } });
    const table = await read({ a: trial("a", "0"), b: trial("b", "0"), c: trial("c", "9") });
    expect(table.arm.names).toEqual(["shell/m (THINKING=0)", "shell/m (THINKING=9)"]);
  });

  test("a step's exception is the trial's, and its zeros are missing", async () => {
    const step = { exception_info: { exception_type: "AuthError" }, agent_result: { cost_usd: 0 } };
    const a = logs.harborTrial("", { agent_result: null, step_results: [{}, step] });
    expect(rows(await read({ a }), "error", "cost")).toEqual([["AuthError", null]]);
  });

  test("a skill makes another arm", async () => {
    const skilled = logs.harborTrial("", { config: { agent: { skills: ["review"] } } });
    expect((await read({ a: logs.harborTrial(""), b: skilled })).arm.names).toEqual([
      "shell/m",
      'shell/m (skills=["review"])',
    ]);
  });
});

describe("Terminal-Bench", () => {
  const results = logs.terminalBenchResults;

  test("no verdict is a failure and an error, a timeout is neither, and zero tokens are missing", async () => {
    const a = results(
      { is_resolved: null, failure_mode: "parse_error" },
      { failure_mode: "agent_timeout", total_input_tokens: 0 },
    );
    expect(rows(await read({ a }), "unit", "score", "error", "input_tokens")).toEqual([
      ["v1.2", 0, "parse_error", 9],
      ["v1.2", 1, null, null],
    ]);
  });

  test("dated files in two folders are two arms", async () => {
    const paths = ["big/2026-01-01__10-00-00", "big/2026-01-02__10-00-00", "small/2026-01-03__10-00-00"];
    const table = await read(Object.fromEntries(paths.map((path) => [`${path}_results.json`, results({})])));
    expect(rows(table, "arm").flat()).toEqual(["big", "big", "small"]);
  });

  test("files of one agent are repeats, with its metadata or without", async () => {
    const folder = (name: string, agent_name: string) => ({
      [`${name}/results.json`]: results({}),
      [`${name}/run_metadata.json`]: { run_id: name, agent_name, model_name: null, n_attempts: 1 },
    });
    const named = await read({ ...folder("x", "one"), ...folder("y", "one"), ...folder("z", "two") }, {}, [
      ".",
    ]);
    expect(rows(named, "arm", "repeat")).toEqual([
      ["one", 1],
      ["one", 2],
      ["two", 1],
    ]);
    const bare = await read({
      "one/run1/results.json": results({}),
      "one/run2/results.json": results({}),
      "two/run1/results.json": results({}),
    });
    expect(rows(bare, "arm", "repeat")).toEqual([
      ["one", 1],
      ["one", 2],
      ["two", 1],
    ]);
  });
});

test("tau-bench: a crash has no score, and the simulated user's cost is not the agent's", async () => {
  const table = await read({ "m-0.0_range_0--1_user-u_0102030405.json": logs.tauRuns });
  expect(rows(table, "arm", "passed", "error", "cost")).toEqual([
    ["m-0.0_user-u", true, null, null],
    ["m-0.0_user-u", null, "crashed", null],
  ]);
});

test("tau2-bench: both layouts, with the agent's tokens alone and no cost of zero", async () => {
  const simulations = [
    logs.tau2Simulation(),
    logs.tau2Simulation({ trial: 1, termination_reason: "infrastructure_error" }),
  ];
  const split = {
    "r/results.json": { info: logs.tau2Info },
    "r/simulations/a.json": simulations[0],
    "r/simulations/b.json": simulations[1],
  };
  for (const table of [await read({ a: { info: logs.tau2Info, simulations } }), await read(split, {}, ["r"])])
    expect(rows(table, "score", "total_tokens", "cost")).toEqual([
      [1, 22, null],
      [null, 22, null],
    ]);
});

test("SWE-bench: submitted instances are the rows, and a run's id is no arm", async () => {
  const files = {
    "org__m-4.1.first.json": logs.sweReport,
    "org__m-4.1.second.json": logs.sweReport,
    "logs/first/org__m-4.1/a/report.json": { a: { resolved: true, patch_exists: true } },
  };
  const table = await read(files, {}, ["."]);
  expect([table.arm.names, table.size]).toEqual([["org/m-4.1"], 6]);
  expect(rows(table, "score", "error").slice(0, 3)).toEqual([
    [1, null],
    [0, null],
    [0, "evaluation"],
  ]);
});

test("SWE-bench: predictions outside the evaluated subset are no rows", async () => {
  const a = { submitted_ids: ["a", "b", "c"], completed_ids: ["a", "b"], resolved_ids: ["a"] };
  expect(rows(await read({ a }), "score").flat()).toEqual([1, 0]);
});

test("SWE-bench: a log folder is read through its run's report, and refused without it", async () => {
  const folder = { "logs/run_evaluation/r/m/a/report.json": { a: { resolved: true, patch_exists: true } } };
  const table = await read({ ...folder, "m.r.json": logs.sweReport }, {}, ["logs"]);
  expect(rows(table, "score").flat()).toEqual([1, 0, 0]);
  await expect(read(folder)).rejects.toThrow("Name the run's own report, `m.r.json`");
});

test("tau2-bench: another policy is another arm, and another seed is not", async () => {
  const results = (policy: string, seed: number) => ({
    info: { ...logs.tau2Info, seed, environment_info: { policy } },
    simulations: [logs.tau2Simulation()],
  });
  const table = await read({ a: results("kind", 1), b: results("kind", 2), c: results("firm", 1) });
  expect(table.arm.names).toEqual(["m (policy=kind)", "m (policy=firm)"]);
});

test("skill-creator: each iteration of a skill is an arm, beside one without it", async () => {
  const table = await read({
    "iteration-1/benchmark.json": logs.skillBenchmark,
    "iteration-2/benchmark.json": logs.skillBenchmark,
  });
  expect(table.arm.names).toEqual(["with_skill (iteration=1)", "without_skill", "with_skill (iteration=2)"]);
});

test("hyperfine: commands are arms of one task, unless a parameter is the task", async () => {
  const files = { a: logs.hyperfineExport };
  expect(rows(await read(files), "unit", "arm", "seconds", "error")).toEqual([
    ["all", "sort a.txt", 1, null],
    ["all", "sort a.txt", 2, "killed by a signal"],
    ["all", "sort b.txt", 3, null],
  ]);
  const table = await read(files, { columns: { unit: "parameters.file", arm: "template" } });
  expect([[...table.unit.names], table.arm.names]).toEqual([["a.txt", "b.txt"], ["sort {file}"]]);
});

test("skill-creator: zero stands for what was not recorded", async () => {
  expect(
    rows(await read({ a: logs.skillBenchmark }), "arm", "score", "passed", "seconds", "total_tokens"),
  ).toEqual([
    ["with_skill", 0.5, false, null, null],
    ["without_skill", null, null, 7, null],
  ]);
});
