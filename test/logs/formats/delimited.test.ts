import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { read, rows } from "../support.js";

const CLEAN = [
  ["t1", "a", 1234.5],
  ["t2", "b", 0.25],
];

async function costs(text: string) {
  return [...(await read({ "runs.csv": text })).numbers("cost")];
}

describe("a table as people save it reads as the clean one", () => {
  test.each(
    Object.entries({
      plain: "task,arm,cost\nt1,a,1234.5\nt2,b,0.25",
      "semicolons and decimal commas": "task;arm;cost\nt1;a;1234,5\nt2;b;0,25\n",
      "points for thousands": "task;arm;cost\nt1;a;1.234,5\nt2;b;0,25\n",
      "commas for thousands": 'task,arm,cost\nt1,a,"1,234.5"\nt2,b,.25\n',
      "spaces for thousands": "task;arm;cost\nt1;a;1\u202f234,5\nt2;b;0,25\n",
      currency: 'task,arm,cost\nt1,a,"$1,234.50"\nt2,b,$0.25\n',
      tabs: "task\tarm\tcost\nt1\ta\t1234.5\nt2\tb\t2.5e-1\n",
      "a byte-order mark and CRLF": "\ufefftask,arm,cost\r\nt1,a,1234.5\r\nt2,b,0.25\r\n",
      "mixed line ends": 'task,arm,cost\r\nt1,a,"1234.5"\r\nt2,b,0.25\n',
      "CR alone": "task,arm,cost\rt1,a,1234.5\rt2,b,0.25\r",
      "a title": "Pilot, March; synthetic\n\ntask,arm,cost\nt1,a,1234.5\nt2,b,0.25\n",
      "a title padded to the table's width": "[draft] pilot,,\n,,\ntask,arm,cost\nt1,a,1234.5\nt2,b,0.25\n",
      "blank rows": "task,arm,cost\n\nt1,a,1234.5\n,,\nt2,b,0.25\n \n\n",
      "padding and capitals": " TASK , Arm ,COST \n t1 , a , 1234.5 \nt2,b,0.25\n",
      "R's quotes and row names": '"","task","arm","cost"\n"1","t1","a",1234.5\n"2","t2","b",0.25\n',
      "quotes and line ends in a cell": 'task,arm,note,cost\nt1,a,"said ""no"",\ntwice",1234.5\nt2,b,,0.25\n',
      "delimiters at the ends of rows": "task,arm,cost,\nt1,a,1234.5,\nt2,b,0.25,,\n",
      "two files joined": "task,arm,cost\nt1,a,1234.5\nTask,Arm,Cost\nt2,b,0.25\n",
      "a row of totals": "task,arm,cost\nt1,a,1234.5\nt2,b,0.25\nTotal,,1234.75\n",
      "a German row of totals": "task;arm;cost\nt1;a;1234,5\nt2;b;0,25\nSumme;;1234,75\n",
      "a Markdown table": "| task | arm | cost |\n|---|:---|---:|\n| t1 | a | 1234.5 |\n| t2 | b | 0.25 |\n",
      "a comment with no space": "task,arm,cost\nt1,a,1234.5\nt2,b,0.25\n#end\n",
      comments: "# synthetic\ntask,arm,cost\nt1,a,1234.5\n# day two\nt2,b,0.25\n",
    }),
  )("%s", async (_, text) => {
    expect(rows(await read({ "runs.csv": text }), "unit", "arm", "cost")).toEqual(CLEAN);
  });
});

describe("a mark that could be for decimals or thousands", () => {
  test.each([
    ["task;cost\na;1.234\nb;5,5\n", [1234, 5.5]],
    ["task;cost\na;1.234\nb;5.5\n", [1.234, 5.5]],
    ["task;cost\na;1,234\nb;0,125\n", [1.234, 0.125]],
    ["task;cost\na;1,234\nb;1,234,567\n", [1234, 1234567]],
    ["task;cost;score\na;1.000;0,5\nb;999;1\n", [1000, 999]],
    ['task,cost\na,"1,234"\nb,999\n', [1234, 999]],
    ["task\tcost\na\t1.234\n", [1.234]],
  ])("is settled by the other cells or the delimiter in %j", async (text, expected) => {
    expect(await costs(text)).toEqual(expected);
  });

  test.each([
    "task;cost\na;7\nb;1.234\n",
    "task\tcost\na\t7\nb\t1,234\n",
    "task;cost\na;0,5\nb;1,234\nc;0.5\n",
    "task\tcost\na\t\nb\t1.234\nc\t950\nd\t1.200\n",
  ])("stops with the row, the value and the fix in %j", async (text) => {
    await expect(costs(text)).rejects.toThrow(
      /runs.csv, row 3, column `cost`: `1[.,]234` is ambiguous.*Save the table/,
    );
  });
});

test("words for yes, no and nothing are read, and percentages are fractions", async () => {
  expect(await costs("task,cost\na,TRUE\nb,no\nc,Pass\nd,\ne,NA\n")).toEqual([1, 0, 1, NaN, NaN]);
  expect(await costs("task,cost\na,7%\nb,\u22121.5 %\n")).toEqual([0.07, -0.015]);
});

test.each([
  ["task,cost\na,1\n\nb,oops\n", "runs.csv, row 4, column `cost`: `oops` is not a number"],
  ["task,cost\na,0x10\n", "`0x10` is not a number"],
  ["task,cost\na,1e999\n", "`1e999` is not a number"],
  ["task,cost\na,45%\nb,45\n", "`45%` is in another unit"],
  ["task,cost\na,1\nb,1,5\n", "row 3: the row has 3 cells, but the header has 2"],
  ["task,arm,cost\na,x,1\nb,x\n", "row 3: the row has 2 cells, but the header has 3"],
  ['task,cost\na,1\n"b,2\nc,3\n', "row 3: a quoted cell is not closed"],
  ["task,cost\na,2s\nb,300\n", "`2s` is in another unit"],
  ["task,cost\na,5M\n", "`5M` is not a number"],
  ['task\tcost\tnote\na\t1\t"Sure\nb\t2\tok\nc\t3\t12"\n', "row 2: a quote opens a cell here"],
  ['task,note,cost\na,"Sure,1\nb,ok,2\nc,12",3\n', "row 2: a quote opens a cell here"],
  ["task,cost,Cost\na,1,2\n", "two columns are named `cost`"],
  ["task,cost\na,1\nb,2\nTotal,3\n", "row 4: `Total` seems to sum up the rows above it"],
  ["task,arm,n,cost\na,x,1,1\nb,x,1,2\nmean,x,,1.5\n", "row 4: `mean` seems to sum up"],
  ["task,cost\na,1\n#b,2\nc,3\n", "row 3: `#b` seems to be commented out"],
  ["task,cost\na,1\n# b,2\nc,3\n", "row 3: `# b` seems to be commented out"],
  ["task,cots\na,1\n", "there is no column `cost`; did you mean `cots`?"],
])("%j is refused", async (text, message) => {
  await expect(costs(text)).rejects.toThrow(message);
});

test("a run is kept though its name could start a total or a comment", async () => {
  expect(await costs("task,cost,error\nsum,1,\nmean,2,\n#12,3,\nsort,4,\n")).toEqual([1, 2, 3, 4]);
  expect(await costs("task,cost\n#general,1\n#random,2\n")).toEqual([1, 2]);
});

test("test runners' and PostgreSQL's words for an outcome are 1 and 0", async () => {
  expect(await costs("task,cost\na,PASSED\nb,FAILED\nc,t\nd,f\ne,success\n")).toEqual([1, 0, 1, 0, 1]);
});

test.each([
  ["1.5s", 1.5],
  ["500 ms", 0.5],
  ["250µs", 0.00025],
  ["2m30.5s", 150.5],
  ["1 h 5 min", 3900],
  ["PT1M2S", 62],
  ["0:01:30.25", 90.25],
  ["1 days 00:00:01", 86_401],
  ['"0,5 s"', 0.5],
])("the duration %s is %d seconds", async (text, seconds) => {
  expect(await costs(`task,cost\na,${text}\nb,0\n`)).toEqual([seconds, 0]);
});

test("a value that is also a column's usual name does not make its row the header", async () => {
  const text = "user,bucket,converted\nu0,control,yes\nu1,treatment,no\nu2,treatment,yes\n";
  expect((await read({ "a.csv": text }, { columns: { unit: "user" } })).size).toBe(3);
  expect((await read({ "a.csv": "who,what\nu0,unit\nu1,unit\n" }, { columns: { unit: "row" } })).size).toBe(
    2,
  );
});

test("German and French spreadsheets' true and false are 1 and 0", async () => {
  expect(await costs("task;cost\na;WAHR\nb;FALSCH\nc;VRAI\nd;FAUX\n")).toEqual([1, 0, 1, 0]);
});

test("a euro sign in a Windows code page is put down to the encoding", async () => {
  const table = await read({ "a.csv": Buffer.from("task;cost\na;1,5 \x80\n", "latin1") });
  expect(() => table.numbers("cost")).toThrow("is not UTF-8 text; save the file as UTF-8");
});

test("text in another encoding is refused, since names could merge", async () => {
  await expect(read({ "a.csv": Buffer.from("task,cost\ncaf\xe9,1\n", "latin1") })).rejects.toThrow(
    "row 2: `caf\ufffd` is not UTF-8",
  );
  await expect(read({ "a.csv": Buffer.from("task,cost\n", "utf16le") })).rejects.toThrow("CSV UTF-8");
});

test("any number reads back exactly", async () => {
  const short = fc
    .tuple(fc.nat(), fc.nat(7))
    .map(([digits, places]) => (digits / 10 ** places).toFixed(places));
  const texts = fc.sample(
    fc.oneof(short, fc.double({ noNaN: true, noDefaultInfinity: true }).map(String)),
    3000,
  );
  expect(await costs(`task,cost\n${texts.map((text) => `t,${text}\n`).join("")}`)).toEqual(texts.map(Number));
});

test("rows that cross the edges of the file's chunks are whole, and progress reaches the end", async () => {
  const note = (index: number) => (index % 9000 === 0 ? `"${"é,\n".repeat(60_000)}"` : '"é"');
  const text = `task,note,cost\r\n${Array.from({ length: 40_000 }, (_, index) => `t${index},${note(index)},${index}\r\n`).join("")}`;
  let share = 0;
  const table = await read({ "runs.csv": text }, { onProgress: (done, total) => (share = done / total) });
  expect(table.numbers("cost")).toEqual(Float64Array.from({ length: 40_000 }, (_, index) => index));
  expect([table.place(39_999), table.value("note", 39_999), share]).toEqual(["runs.csv, row 40001", "é", 1]);
});

test("any text reads back, however it is quoted", async () => {
  const cell = fc.string({ unit: fc.constantFrom("a", "b", " ", ",", ";", '"', "\n"), maxLength: 4 });
  const style = fc.record({
    quotes: fc.boolean(),
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
  });
  const readsBack = async (cells: [string, string][], config: object) => {
    const text = Papa.unparse([["task", "x", "y"], ...cells.map((pair) => ["t", ...pair])], config);
    expect(rows(await read({ "runs.csv": text }), "x", "y")).toEqual(
      cells.map((pair) => pair.map((each) => each.trim() || null)),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.tuple(cell, cell), { maxLength: 3 }), style, readsBack), {
    numRuns: 150,
  });
});

test("a row of millions of stray quotes is refused at its place", async () => {
  await expect(read({ log: `task,cost\na,1\n"${'x"y'.repeat(4e6)}` })).rejects.toThrow(
    "row 3: a quoted cell is not closed",
  );
});

test("a row that spans many chunks is read up to the limit, and refused past it", async () => {
  const log = (length: number) => `task,note,cost\r\na,"${"y".repeat(length)}","1"\r\nb,z,2\r\n`;
  expect([...(await read({ log: log(9.9e6) })).numbers("cost")]).toEqual([1, 2]);
  await expect(read({ log: log(10.5e6) })).rejects.toThrow("row 2: the row is longer than 10,000,000");
});

test("a blank second column of the same name leaves the ids as they are", async () => {
  const text = "task,arm,cost,Arm\n" + Array.from({ length: 40 }, (_, id) => `t${id},a,1,\n`).join("");
  expect((await read({ "runs.csv": text })).arm.names).toEqual(["a"]);
});

test.each(["total", "**Grand Total:**"])("a unit called %s that sums up the rest is no run", async (name) => {
  expect(await costs(`task,cost\na,1\nb,2\n${name},7\nc,4\n`)).toEqual([1, 2, 4]);
});
