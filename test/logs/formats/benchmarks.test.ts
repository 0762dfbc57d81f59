import { describe, expect, test } from "vitest";
import { read, rows } from "../support.js";
import * as logs from "../tool-logs.js";

describe("hyperfine", () => {
  test("version 2 has a name, a time and each run's own memory", async () => {
    expect(
      rows(
        await read({ a: logs.hyperfine2Export }),
        "arm",
        "seconds",
        "memory_bytes",
        "instructions",
        "error",
        "template",
        "started_at",
      ),
    ).toEqual([
      ["old", 1, 900, 7, null, "sort {file}", "2026-01-01T00:00:00Z"],
      ["old", 2, null, null, "exit code 3", "sort {file}", "2026-01-01T00:00:00Z"],
    ]);
  });

  test("version 1's memory, a running maximum, is not read", async () => {
    const table = await read({
      a: { results: [{ command: "x", mean: 1, times: [1], memory_usage_byte: [9] }] },
    });
    expect([table.size, table.has("memory_bytes")]).toEqual([1, false]);
  });

  test("a command listed twice is two arms, and repeats across files", async () => {
    const result = { command: "x", mean: 1, times: [1] };
    const table = await read({ a: { results: [result, result] }, b: { results: [{ ...result, mean: 2 }] } });
    expect(rows(table, "arm").flat()).toEqual(["x (copy=1)", "x (copy=2)", "x (copy=1)"]);
  });
});

describe("pytest-benchmark", () => {
  const output = logs.pytestBenchmarkOutput;

  test("rounds are repeats, and a parameter can be the arm", async () => {
    const files = { "0001_old.json": output() };
    expect(rows(await read(files), "unit", "arm", "seconds")).toEqual([
      ["t.py::test_sum[loop]", "old", 1],
      ["t.py::test_sum[loop]", "old", 3],
    ]);
    const table = await read(files, { columns: { unit: "test", arm: "params.impl" } });
    expect([[...table.unit.names], table.arm.names]).toEqual([["test_sum"], ["loop"]]);
  });

  test("without rounds the mean is a run, and another commit is another arm", async () => {
    const table = await read({
      "0001_x.json": output({ mean: 2 }),
      "0002_x.json": output({ mean: 4 }, "def"),
    });
    expect(rows(table, "arm", "seconds")).toEqual([
      ["x (commit=abc)", 2],
      ["x (commit=def)", 4],
    ]);
    expect(table.notes.join()).toContain("saved no rounds");
  });
});

describe("Google Benchmark", () => {
  const row = logs.googleBenchmarkRow;
  const mean = row({ name: "BM_sort/8_mean", run_type: "aggregate" });

  test("aggregates are not runs, and a failed run has no time", async () => {
    const benchmarks = [row(), row({ real_time: 0, error_occurred: true, error_message: "no file" }), mean];
    expect(
      rows(
        await read({ "old.json": { context: {}, benchmarks } }),
        "arm",
        "unit",
        "seconds",
        "real_time",
        "arguments",
        "error",
      ),
    ).toEqual([
      ["old", "BM_sort/8", 0.002, 2, 8, null],
      ["old", "BM_sort/8", null, null, 8, "no file"],
    ]);
  });

  test("another build is another arm, and another load is not", async () => {
    const output = (context: object) => ({ context, benchmarks: [row()] });
    const table = await read({
      "x-run1.json": output({ library_build_type: "release", load_avg: [1] }),
      "x-run2.json": output({ library_build_type: "release", load_avg: [2] }),
      "x-run3.json": output({ library_build_type: "debug" }),
    });
    expect(table.arm.names).toEqual(["x (library_build_type=release)", "x (library_build_type=debug)"]);
  });

  test("an unknown unit of time is refused", async () => {
    await expect(read({ a: { context: {}, benchmarks: [row({ time_unit: "min" })] } })).rejects.toThrow(
      "`min`",
    );
  });

  test("aggregates alone are refused", async () => {
    await expect(read({ a: { context: {}, benchmarks: [mean] } })).rejects.toThrow("holds averages");
  });
});
