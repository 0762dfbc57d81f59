import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { lines, read, rows } from "./support.js";
import { workbook } from "../support/workbook.js";

const CSV = "task,arm,cost\ncafé,a,1.234\nt2,b,0.25\n";
const RUNS = [
  ["café", "a", 1.234],
  ["t2", "b", 0.25],
];
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const parquet = (columnData, options = {}) => Buffer.from(parquetWriteBuffer({ columnData, ...options }));

const HEADER = ["task", "arm", "cost"];

test.each(
  Object.entries({
    gzip: gzipSync(CSV),
    "two gzip members": Buffer.concat([gzipSync(CSV.slice(0, 20)), gzipSync(CSV.slice(20))]),
    "gzipped JSON Lines": gzipSync(lines(...RUNS.map(([task, arm, cost]) => ({ task, arm, cost })))),
    "UTF-16": utf16(CSV),
    "big-endian UTF-16": utf16(CSV).swap16(),
    "gzipped UTF-16": gzipSync(utf16(CSV)),
    Parquet: parquet(
      HEADER.map((name, column) => ({ name, data: RUNS.map((run) => run[column]) })),
      { rowGroupSize: 1 },
    ),
    "a workbook with a title and a total": workbook({
      runs: [["Pilot"], HEADER, ...RUNS, ["Total", "", 1.484]],
    }),
    "a workbook with a sheet of notes": workbook({ notes: [["who"], ["me"]], runs: [HEADER, ...RUNS] }),
  }),
)("%s reads as the plain table, from a file or from standard input", async (_, content) => {
  expect(rows(await read({ a: content }), "unit", "arm", "cost")).toEqual(RUNS);
  expect(rows(await read({}, { stdin: Readable.from([content]) }, ["-"]), "unit", "arm", "cost")).toEqual(
    RUNS,
  );
});

test("a gzipped file's arm has neither extension, and a folder's packed files give way to its plain ones", async () => {
  const log = "task,cost\nt1,1\n";
  const packed = { "r/old.csv.gz": gzipSync(log), "r/new.csv.gz": gzipSync(log) };
  expect((await read(packed, {}, ["r"])).arm.names).toEqual(["new", "old"]);
  expect(await read({ ...packed, "r/old.csv": log }, {}, ["r"])).toMatchObject({
    files: ["r/old.csv"],
    notes: [expect.stringContaining("r/new.csv.gz")],
  });
});

test("Parquet is read with LZ4", async () => {
  // A block of literals alone, as the format allows: their count, in a nibble and then in bytes, and the bytes.
  const block = (page) => {
    const more = page.length - 15;
    const count =
      more < 0 ? [page.length << 4] : [0xf0, ...Array(Math.floor(more / 255)).fill(255), more % 255];
    return Uint8Array.from([...count, ...page]);
  };
  const columns = [
    { name: "task", data: ["a", "b"] },
    { name: "cost", data: [1.5, 2.5] },
  ];
  const table = await read({ a: parquet(columns, { codec: "LZ4_RAW", compressors: { LZ4_RAW: block } }) });
  expect([...table.numbers("cost")]).toEqual([1.5, 2.5]);
});

test("Parquet's long integers, nulls and nested values are kept", async () => {
  const table = await read({
    a: parquet([
      { name: "task", data: [9007199254740993n, 7n], type: "INT64" },
      { name: "usage", data: [{ tokens: 5 }, null], type: "JSON" },
    ]),
  });
  expect(rows(table, "unit", "usage.tokens")).toEqual([
    ["9007199254740993", 5],
    [7, null],
  ]);
});

describe("a workbook's sheets", () => {
  const runs = [
    ["task", "cost"],
    ["t1", 1],
  ];

  test("are arms if they are alike", async () => {
    const table = await read({ "a.xlsx": workbook({ old: runs, new: runs }) }, { copiesOnce: true });
    expect([table.arm.names, table.place(1)]).toEqual([["old", "new"], "a.xlsx, sheet new, row 2"]);
  });

  test("are asked about if two could hold the runs", async () => {
    const book = workbook({ raw: runs, means: [["task", "mean"], runs[1]] });
    await expect(read({ a: book })).rejects.toThrow("could be on the sheet `raw` or `means`");
  });
});

test.each([
  ["gzip that is cut short", () => gzipSync(CSV).subarray(0, 30), "a cannot be unpacked"],
  ["gzip that expands too far", () => gzipSync(Buffer.alloc(40e6, "\n")), "more than 500 times its size"],
  ["UTF-16 that is cut short", () => utf16(CSV).subarray(0, 21), "a cannot be unpacked"],
  [
    "Parquet that is cut short",
    () => parquet([{ name: "task", data: ["a"] }]).subarray(0, 40),
    "Parquet file cannot",
  ],
  [
    "a sheet with one far cell",
    () => workbook({ a: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    "more than 2,000,000 cells",
  ],
])("%s is refused", async (_, content, message) => {
  await expect(read({ a: content() })).rejects.toThrow(message);
});
