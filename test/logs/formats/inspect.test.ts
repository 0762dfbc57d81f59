import { describe, expect, test } from "vitest";
import { zip, zstdFrame, type Member } from "../../support/zip.js";
import { read, rows } from "../support.js";

const header = (spec = {}) => ({ status: "success", eval: { task: "quiz", model: "m", ...spec } });
const sample = (id: number, value: unknown, more = {}) => ({
  id,
  epoch: 1,
  scores: { match: { value } },
  ...more,
});
const log = (spec = {}, samples = [sample(1, "C")]) => ({ ...header(spec), samples });
const archive = (...members: Member[]) => ({
  a: zip([{ name: "header.json", content: header() }, ...members]),
});

test("scores are converted as Inspect converts them, and NaN is unscored", async () => {
  const samples = ["C", "P", "I", "N", "YES", false, "0.25", "@"].map((value, id) => sample(id, value));
  const table = await read({ a: JSON.stringify(log({}, samples)).replace('"@"', "NaN") });
  expect([...table.numbers("score")]).toEqual([1, 0.5, 0, 0, 1, 0, 0.25, NaN]);
});

test("what Inspect would count as zero is refused", async () => {
  const [text, map] = await Promise.all(
    ["c", { style: "C", facts: 0 }].map((value) => read({ a: log({}, [sample(1, value)]) })),
  );
  expect(() => text.numbers("score")).toThrow("`c` is not a number");
  expect(() => map.numbers("score")).toThrow("name one of `score.style` or `score.facts`");
  expect(map.value("score.style", 0)).toBe(1);
});

test("tokens leave out graders and cache reads, in old logs and new", async () => {
  const usage = (input_tokens: number) => ({
    model_usage: {
      m: { input_tokens, output_tokens: 5, input_tokens_cache_read: 60, total_tokens: 105 },
      judge: { input_tokens: 999 },
    },
  });
  const table = await read({ a: log({}, [sample(1, 1, usage(100)), sample(2, 1, usage(40)), sample(3, 1)]) });
  expect(rows(table, "input_tokens", "total_tokens")).toEqual([
    [40, 105],
    [40, 105],
    [null, null],
  ]);
});

test("replays, errors and invalidated samples are marked", async () => {
  const samples = [
    sample(1, 1, { total_time: 0.01, events: [{ event: "model", model: "m", cache: "read" }] }),
    { id: 2, epoch: 1, error: { message: "overloaded" } },
    sample(3, 1, { invalidation: { reason: "leak" } }),
  ];
  expect(rows(await read({ a: log({}, samples) }), "score", "seconds", "cached", "error")).toEqual([
    [1, null, true, null],
    [null, null, null, "overloaded"],
    [null, null, null, "invalidated"],
  ]);
});

describe("several logs", () => {
  test("are two arms if only the prompt or the solver differs", async () => {
    const prompts = await read({
      a: log({ task_args: { style: "terse", n: 1 } }),
      b: log({ task_args: { style: "long", n: 1 } }),
    });
    expect(prompts.arm.names).toEqual(["m (style=terse)", "m (style=long)"]);
    expect((await read({ a: log(), b: log({ solver: "react" }) })).arm.names).toEqual([
      "m",
      "m (solver=react)",
    ]);
  });

  test("are repeats if only the seed differs, and one run if one is a copy", async () => {
    const seeded = (seed: number) => log({ task_id: `id${seed}`, task_args: { seed } });
    expect(rows(await read({ a: seeded(1), b: seeded(2), c: seeded(2) }), "arm", "repeat")).toEqual([
      ["m", 1],
      ["m", 2],
    ]);
  });

  test("are two arms if a limit differs, and one if only their scheduling does", async () => {
    const limited = (config: object) => log({ config });
    const table = await read({
      a: limited({ message_limit: 5, max_samples: 1, log_images: true }),
      b: limited({ message_limit: 5, limit: 9, epochs: 2 }),
      c: limited({ message_limit: 50 }),
    });
    expect(table.arm.names).toEqual(["m (message_limit=5)", "m (message_limit=50)"]);
  });

  test("of a retry count each sample once, without the error that it replaced", async () => {
    const done = sample(1, "C", { uuid: "one" });
    const a = log({ task_id: "t" }, [
      done,
      sample(2, null, { uuid: "two", error: { message: "overloaded" } }),
    ]);
    const retry = log({ task_id: "t" }, [done, sample(2, "I", { uuid: "three" })]);
    const b = { ...retry, plan: { config: { timeout: 600, max_connections: 2 } } };
    expect(rows(await read({ a, b }), "arm", "unit", "score", "error")).toEqual([
      ["m", 1, 1, null],
      ["m", 2, 0, null],
    ]);
  });

  test("of a re-score count once, with the latest score, in any order", async () => {
    const scored = (value: string) => log({ task_id: "t" }, [sample(1, value, { uuid: "one" })]);
    const table = await read({
      "a-scored-1.json": scored("P"),
      "a-scored.json": scored("C"),
      "a.json": scored("I"),
    });
    expect(rows(table, "score")).toEqual([[0.5]]);
    expect(table.notes.join()).toContain("Scored differently in two logs: 1 run");
  });

  test("give their model's settings, and their own time to a sample that has none", async () => {
    const spec = { model: "acme/m", created: "2026-01-01T00:00:00Z", packages: { inspect_ai: "0.3.1" } };
    const table = await read({ a: { ...log(spec), plan: { config: { temperature: 0.5 } } } });
    expect(rows(table, "started_at", "model", "provider", "version", "temperature")).toEqual([
      ["2026-01-01T00:00:00Z", "acme/m", "acme", "0.3.1", 0.5],
    ]);
    expect((await read({ a: log() })).has("started_at")).toBe(false);
  });

  test("of two benchmarks are one arm, with ids kept apart", async () => {
    const table = await read({ a: log(), b: log({ task: "sums", task_args: { digits: 3 } }) });
    expect([table.arm.names, [...table.unit.names]]).toEqual([["m"], ["quiz/1", "sums/1"]]);
  });
});

test("a log without samples is refused", async () => {
  await expect(read({ a: header() })).rejects.toThrow("has no samples");
});

describe("an .eval archive", () => {
  test("takes the last of a requeued sample, and a summary where the sample is missing", async () => {
    const files = archive(
      { name: "summaries.json", content: [sample(1, "I"), sample(2, "P")] },
      { name: "samples/1_epoch_1.json", content: sample(1, "I") },
      { name: "samples/1_epoch_1.json", content: sample(1, "C", { total_time: 3 }) },
    );
    expect(rows(await read(files), "unit", "score", "seconds")).toEqual([
      [1, 1, 3],
      [2, 0.5, null],
    ]);
  });

  test("may be unfinished, or hold a folder a sample", async () => {
    const a = zip([
      { name: "_journal/start.json", content: header() },
      { name: "_journal/summaries/1.json", content: [sample(1, "C")] },
      { name: "samples/2_epoch_1/sample.json", content: sample(2, "I") },
      { name: "samples/2_epoch_1/events/0.json", content: [{ event: "model", cache: "read" }] },
      { name: "samples/2_epoch_1/events/stats.json", content: {} },
    ]);
    expect(rows(await read({ a }), "score", "cached")).toEqual([
      [1, null],
      [0, true],
    ]);
  });

  test("may be Zstandard, in one frame or several", async () => {
    // A synthetic sample with the score C and a time of 2.5, compressed by the zstd command.
    const compressed =
      "KLUv/QRYzQIAooUTGnBp0wGmRbGRjZoRR15Nrire7U+qiZeoqvAGTWAEbkxQElJz5aa1i0O1UKiFfquFsqpJSeDmwTceUhGzGznZZHYvaFhnQc5ScAO4DzQLAgBHcKAKRQlwwgl0";
    const text = JSON.stringify(sample(2, "P"));
    const files = archive(
      {
        name: "samples/1_epoch_1.json",
        content: "",
        zstd: Buffer.from(compressed, "base64"),
        declaredSize: 200,
      },
      {
        name: "samples/2_epoch_1.json",
        content: text,
        zstd: Buffer.concat([zstdFrame(text.slice(0, 9)), zstdFrame(text.slice(9))]),
      },
    );
    expect(rows(await read(files), "score", "seconds")).toEqual([
      [1, 2.5],
      [0.5, null],
    ]);
  });

  const name = "summaries.json";
  test.each([
    [
      "would expand too far",
      archive({ name, content: " ".repeat(33e6) }),
      "times its size, and the limit is 500",
    ],
    [
      "deflates past its declared size",
      archive({ name, content: " ".repeat(1e6), declaredSize: 10 }),
      "damaged",
    ],
    [
      "unpacks past its declared size",
      archive({ name, content: "[]", zstd: zstdFrame("[   ]") }),
      "longer than it declares",
    ],
    [
      "asks for a window of a gigabyte",
      archive({ name, content: "[]", zstd: zstdFrame("[]", 0xa0) }),
      "far more memory",
    ],
    ["is cut short", { a: archive().a.subarray(0, 60) }, "damaged or cut short"],
    ["is another spreadsheet", { a: zip([{ name: "content.xml", content: "" }]) }, "save it as CSV"],
  ])("is refused if it %s", async (_, files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });
});
