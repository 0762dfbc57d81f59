import { describe, expect, it } from "vitest";
import { readRows } from "../../src/logs/read-runs.js";
import { Column } from "../../src/logs/table/column.js";
import { Texts } from "../../src/logs/texts.js";

describe("a list of texts", () => {
  const plain = Array.from({ length: 1000 }, (_, index) =>
    index === 300 ? "x".repeat(2 ** 21) : index % 97 === 0 ? `né😀${"abc".slice(index % 3)}` : `u${index}`,
  );
  const texts = Texts.of(plain);

  it("gives back what it was given, whether joined, too long to join or still open", () => {
    expect([...texts]).toEqual(plain);
    expect([texts.get(-1), texts.get(1000)]).toEqual([undefined, undefined]);
  });

  it("finds short words and characters", () => {
    expect(texts.words()).toEqual(plain.filter((text) => text.length < 16 && !/\d$/.test(text)));
    expect([texts.holds(/é/), texts.holds(/ü/)]).toEqual([true, false]);
  });
});

describe("a column with too many texts to look each up", () => {
  const idAt = (row) => `id-${(row * 7919) % 50_021}`;

  it("numbers them in order of first appearance", async () => {
    const ids = Array.from({ length: 120_000 }, (_, row) => idAt(row >> (row < 9000 ? 1 : 0)));
    const { unit } = await readRows(ids.map((task) => ({ task, arm: "a", score: 1 })));
    const names = [...unit.names];
    expect(names).toEqual([...new Set(ids)]);
    expect(Array.from(unit.codes, (code) => names[code])).toEqual(ids);
  });

  it.each([0, 19_999, 20_000, 29_999])("finds that id %i comes again after ids that rise", async (again) => {
    const ids = [...Array.from({ length: 30_000 }, (_, row) => `u${row}`), "u30000", `u${again}`, "u30001"];
    const { unit } = await readRows(ids.map((task) => ({ task, arm: "a", score: 1 })));
    expect([unit.names.length, ...unit.codes.slice(-3)]).toEqual([30_002, 30_000, again, 30_001]);
  });

  it("merges repeats while it is filled, once they take much room", () => {
    const column = new Column("prompt", true);
    const textAt = (row) => `${row % 21_001} `.padEnd(2000, "x");
    for (let row = 0; row < 45_000; row++) column.setText(row, textAt(row));
    expect(column.otherCount).toBeLessThan(45_000);
    for (const row of [0, 21_001, 33_333, 44_999]) expect(column.other(column.code(row))).toBe(textAt(row));
    expect(column.others).toHaveLength(21_001);
  });

  it("still takes flags, lists and numbers", () => {
    const column = new Column("answer", false);
    const cells = [...Array.from({ length: 60_000 }, (_, row) => idAt(row)), true, [1], idAt(3), 4, true];
    cells.forEach((cell, row) => column.set(row, cell));
    const read = cells.map((_, row) => column.other(column.code(row)) ?? column.numbers[row]);
    expect(read).toEqual(cells);
    expect(column.others).toHaveLength(50_023);
  });
});
