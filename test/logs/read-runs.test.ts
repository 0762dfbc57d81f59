import { describe, expect, test } from "vitest";
import { parseExpression } from "../../src/design/expression.js";
import { logFiles } from "../../src/logs/log-files.js";
import { readColumns } from "../../src/logs/read-runs.js";
import { scratch } from "../support/scratch.js";
import { lines, read, rows } from "./support.js";

describe("units and arms", () => {
  test("ids keep their spelling, and an accent is one letter however it is written", async () => {
    const table = await read({
      "a.csv": "Task ID,arm\n007,none\n7,none\n1.10,\ncaf\u00e9,x\ncafe\u0301,x\n",
    });
    expect([...table.unit.names]).toEqual(["007", "7", "1.10", "café"]);
    expect([...table.arm.codes]).toEqual([0, 0, -1, 1, 1]);
    expect(rows(table, "unit", "task_id", "repeat").slice(0, 3)).toEqual([
      ["007", "007", 1],
      [7, 7, 1],
      ["1.10", "1.10", null],
    ]);
  });

  test("a file without an arm column is an arm, named by its folder if the names are alike", async () => {
    const log = "task,cost\nt,1\n";
    expect((await read({ "old.csv": log, "new.csv": log })).arm.names).toEqual(["old", "new"]);
    expect((await read({ "old/runs.csv": log, "new/runs.csv": log })).arm.names).toEqual(["old", "new"]);
  });

  test("two candidates, or none, get the columns and the flag", async () => {
    await expect(read({ "a.csv": "task,id\na,b\na,c\n" })).rejects.toThrow(
      /could be in `task` or `id`[^]*--unit NAME/,
    );
    await expect(read({ "a.csv": "task,arm,group\na,b,c\na,b,d\na,e,c\n" })).rejects.toThrow(
      /`arm` or `group`[^]*--arm NAME/,
    );
    await expect(read({ "a.csv": "who,cost\na,1\nb,2\n" })).rejects.toThrow(
      /`who` and `cost`[^]*`row`.*`none`/,
    );
  });

  test("the design's level names come first", async () => {
    const table = await read(
      { "a.csv": "id,user,group\n1,u,g\n" },
      { levels: { inner: "user", outer: "group" } },
    );
    expect([[...table.unit.names], table.outer?.names, table.arm.names]).toEqual([["u"], ["g"], ["a"]]);
  });

  test.each([
    ["row", [0, 1]],
    ["none", [0, 0]],
  ])("the unit can be `%s`", async (unit, codes) => {
    const table = await read({ "a.csv": "cost\n1,5\n2,5\n" }, { columns: { unit }, keep: ["cost"] });
    expect([[...table.unit.codes], [...table.numbers("cost")]]).toEqual([codes, [1.5, 2.5]]);
  });

  test.each(["Base", "base.", "base\u200b"])("the arm %j is the commoner `base`", async (slip) => {
    const table = await read({ "a.csv": `task,arm\nt,${slip}\nt,base\nt,base\n` });
    expect([table.arm.names, table.notes]).toEqual([
      ["base"],
      [expect.stringContaining("is read as `base`")],
    ]);
  });

  test("under a design, arms keep the spelling that is logged", async () => {
    const table = await read({ "a.csv": "task,arm\nt,a\nt,A\n" }, { levels: { inner: "task" } });
    expect(table.arm.names).toEqual(["a", "A"]);
  });

  test("units that look alike are pointed out", async () => {
    const { notes } = await read({ "a.csv": "task,arm\n7,a\n7.0,b\n" });
    expect(notes).toEqual([expect.stringContaining("`7` and `7.0` count as two units")]);
  });
});

test("an arm's name without quotes in a filter is explained", async () => {
  const where = await parseExpression("arm != warm", "filter");
  await expect(read({ "a.csv": "task,arm\nt,warm\n" }, { where })).rejects.toThrow(
    'for the arm, write `"warm"`',
  );
});

// As pandas' `to_json` and `to_dict` write them.
test.each(
  Object.entries({
    columns: '{"task":{"0":"a","1":"b"},"cost":{"0":1.5,"1":null}}',
    index: '{"0":{"task":"a","cost":1.5},"1":{"task":"b","cost":null}}',
    split: '{"columns":["task","cost"],"index":[0,1],"data":[["a",1.5],["b",null]]}',
    list: '{"task":["a","b"],"cost":[1.5,NaN]}',
    "values under a header": '[["task","cost"],["a",1.5],["b",null]]',
  }),
)("a data frame saved as %s reads as its rows", async (_, text) => {
  expect(rows(await read({ "a.json": text }), "unit", "cost")).toEqual([
    ["a", 1.5],
    ["b", null],
  ]);
});

describe("a user's own JSON", () => {
  const runs = [
    { task: "t1", cond: "a", usage: { tokens: 5 } },
    { task: 2, cond: "b", usage: { tokens: null } },
  ];

  test.each(
    Object.entries({
      "a list": { "x.txt": runs },
      "a list under a key": { x: { id: "job", rows: runs } },
      lines: { x: `\ufeff${lines(...runs).replaceAll("\n", "\r\n\n")}` },
      "Python's NaN": { x: lines(...runs).replace("null", "NaN") },
      "a report a file": { "r/1.json": { ...runs[0], results: [{ id: "check" }] }, "r/2.json": runs[1] },
    }),
  )("%s", async (name, files) => {
    const table = await read(files, {}, name === "a report a file" ? ["r"] : undefined);
    expect(rows(table, "unit", "arm", "usage.tokens")).toEqual([
      ["t1", "a", 5],
      [2, "b", null],
    ]);
  });

  test("reports that name no arm take their folder's", async () => {
    const table = await read(
      { "old/1.json": { task: 1 }, "old/2.json": { task: 2 }, "new/1.json": { task: 1 } },
      {},
      ["*"],
    );
    expect(rows(table, "arm", "unit")).toEqual([
      ["new", 1],
      ["old", 1],
      ["old", 2],
    ]);
  });

  test("any name is safe as a column, and NaN inside text stays", async () => {
    const table = await read({ a: '[{"task":"NaN \\" NaN","__proto__":1,"constructor":NaN,"steps":["a"]}]' });
    expect(rows(table, "unit", "__proto__", "constructor", "steps", "toString")).toEqual([
      ['NaN " NaN', 1, null, ["a"], null],
    ]);
  });

  test.each([
    ['{"task":1}\n{"task":2,}\n', "a, line 2, column 11: not valid JSON"],
    ['[\n{"task":1},\n{"task" 2}]', "a, line 3, column 9: not valid JSON"],
    ['// pilot\n[{"task":1}]', "a, line 1, column 1: not valid JSON"],
    ['{"task":1}\n{"task":2,"co', "a, line 2"],
    [
      '[["a",1.5],["b",2]]',
      "row 1: each row must be a JSON object, or a list as long as a first row of column names",
    ],
    ['{"task":1}\n[2]\n', "line 2: each line must be one JSON object"],
    [`{"task":1,"x":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, "nested more than 32 deep"],
  ])("bad JSON %# is refused at its place", async (text, message) => {
    await expect(read({ a: text })).rejects.toThrow(message);
  });

  test("ids past 2^53 keep every digit, and other long numbers stay numbers", async () => {
    const text =
      '{"task":9007199254740993,"x":0.12345678901234567890,"y":":9007199254740993"}\n{"task": 9007199254740992}';
    expect(rows(await read({ a: text }), "unit", "x", "y")[0]).toEqual([
      "9007199254740993",
      0.12345678901234568,
      ":9007199254740993",
    ]);
  });

  test("a name reaches into a list", async () => {
    const files = {
      a: lines({ task: 1, checks: [{ ok: true }, { ok: false }] }, { task: 2, checks: [{ ok: true }] }),
    };
    expect([...(await read(files, { keep: ["checks.1.ok"] })).numbers("checks.1.ok")]).toEqual([0, NaN]);
  });

  test("an infinity is not a number", async () => {
    const table = await read({ a: '{"task":1,"x":1}\n{"task":1,"x":-Infinity}\n' });
    expect(() => table.numbers("x")).toThrow("a, line 2, column `x`: `-Infinity` is not a number");
  });
});

describe("several files", () => {
  const files = {
    "logs/1.csv": "task,arm,rep,x\nt,a,1,10\nt,a,2,20\n",
    "logs/2.jsonl": lines({ task: "t", arm: "a", rep: 2, x: 30 }),
    "logs/README.md": "",
  };

  test("each is read once, however it is named", async () => {
    expect((await read(files, {}, ["logs", "./logs/1.csv", "logs/*.csv"])).files).toEqual([
      "logs/1.csv",
      "logs/2.jsonl",
    ]);
    expect(logFiles(["nothing", "*.csv"], scratch(files))).toEqual([]);
    await expect(read(files, {}, ["log"])).rejects.toThrow("log: no such file");
  });

  test("a device is not read, since it may never end", async () => {
    await expect(read({}, {}, ["/dev/zero"])).rejects.toThrow("this is a pipe or a device");
  });

  test("reruns are pointed out, and replace earlier runs on request", async () => {
    const both = await read(files, { keep: ["x"] }, ["logs"]);
    expect([both.size, both.notes[0]]).toEqual([3, expect.stringContaining("--latest")]);
    expect(rows(await read(files, { latest: true }, ["logs"]), "repeat", "x")).toEqual([
      [1, 10],
      [2, 30],
    ]);
  });
});

test("`where` drops rows before they are judged, and names stay in order of appearance", async () => {
  const where = await parseExpression('arm != "warm-up" and ok', "filter");
  const table = await read(
    { "a.csv": "task,arm,ok,x\nt0,warm-up,yes,bad\nt1,a,no,bad\nt2,a,yes,3\n" },
    { where, keep: ["x"] },
  );
  expect([[...table.unit.names], table.arm.names, [...table.numbers("x")], table.place(0)]).toEqual([
    ["t2"],
    ["a"],
    [3],
    "a.csv, row 4",
  ]);
});

test("a table of units reads as plain rows", async () => {
  const cwd = scratch({ "units.csv": "id;size;version;note\n007;1,5;1.10;\n", "ids.json": ["a", "b"] });
  const rowsOf = ({ size, columns }) =>
    Array.from({ length: size }, (_, row) =>
      Object.fromEntries([...columns].map(([key, at]) => [key, at(row)])),
    );
  expect(rowsOf(await readColumns("units.csv", { cwd, labels: ["version"] }))).toEqual([
    { id: "007", size: 1.5, version: "1.10" },
  ]);
  expect(rowsOf(await readColumns("ids.json", { cwd }))).toEqual([{ id: "a" }, { id: "b" }]);
});

test("too many arms or columns are refused", async () => {
  const many = (length: number, text: (index: number) => string) =>
    Array.from({ length }, (_, index) => text(index)).join("");
  await expect(read({ a: `task,arm\n${many(1001, (index) => `t,a${index}\n`)}` })).rejects.toThrow(
    "1,001 arms",
  );
  await expect(
    read({ a: many(20_001, (index) => `{"task":1,"k${index}":1}\n`) }, { keep: [] }),
  ).rejects.toThrow("20,000 columns");
});

test("rows keep their numbers after a long stretch of blank lines", async () => {
  const table = await read({ "a.csv": `task,cost\na,1\n${"\n".repeat(300_000)}b,2\n` });
  expect([table.size, table.place(1)]).toEqual([2, "a.csv, row 300003"]);
});
