import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { problemsOf } from "../../src/design/problems.js";
import { TreeReader } from "../../src/design/yaml/tree-reader.js";
import { readTree } from "../../src/design/yaml/tree.js";

const ids = Array.from({ length: 205 }, (_, id) => `t${id}`);
const DESIGNS = [
  ids.map((id) => `\n  - { id: ${id}, kind: a } # listed`).join(""),
  ids.map((id) => `\n- id: ${id}\n  kind:`).join(""),
  ids.map((id) => `\n  -\n    id: "${id}"`).join(""),
  ids.map((id) => `\n  - ${id}`).join(""),
  ` [${ids.join(",\n  ")}]`,
].map((list) => `unit: task\nunits:${list}\nn: 5\n`);
const SLIPS = [
  "",
  "\n",
  " ",
  "x",
  ",",
  ": ",
  "a: 1\n",
  "  - more\n",
  "- ",
  "  # note\n",
  "#",
  "---\n",
  '"',
  "[",
  "|\n",
  "&all ",
  "*all",
];

function outcome(read, text) {
  try {
    return JSON.stringify(read(text), (_, value) => (value instanceof Map ? [...value] : value));
  } catch (error) {
    return JSON.stringify(problemsOf(error));
  }
}

it("gives what a whole reading does, whatever is typed in or around the units", () => {
  // Beside the ends of the stretches.
  const near = fc.constantFrom("units", "t0", "t1", "t99", "t100", "t101", "t150", "t200", "n: 5");
  const edit = fc.tuple(near, fc.integer({ min: -12, max: 8 }), fc.nat(2), fc.constantFrom(...SLIPS));
  fc.assert(
    fc.property(
      fc.constantFrom(...DESIGNS),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      (text, edits) => {
        const reader = new TreeReader();
        reader.read(text);
        for (const [word, shift, removed, slip] of edits) {
          const place = Math.max(0, text.indexOf(word) + shift);
          text = text.slice(0, place) + slip + text.slice(place + removed);
          expect(outcome(reader.read, text) === outcome(readTree, text)).toBe(true);
        }
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

it.each(DESIGNS.map((text, style) => [style, text]))(
  "parses only what changed in a list of style %i",
  (_, text) => {
    const reader = new TreeReader();
    const [before, after] = [text, text.replace("t150", "other")].map(
      (version) => reader.read(version).entries.get("units").value.items,
    );
    expect(after[50]).toBe(before[50]);
    expect(after[140]).not.toBe(before[140]);
  },
);

it.each(["\n", "\r\n"])("blanks the units far from a cursor and keeps every offset, with %j", (lineEnd) => {
  const [reader, text] = [new TreeReader(), DESIGNS[0].replaceAll("\n", lineEnd)];
  reader.read(DESIGNS[0]);
  const shown = reader.around(text, text.indexOf("t50"));
  expect(["t50", "t150", "n: 5"].map((word) => shown.indexOf(word))).toEqual([
    text.indexOf("t50"),
    -1,
    text.indexOf("n: 5"),
  ]);
  expect(parse(shown).units.map(({ id }) => id)).toEqual([...ids.slice(0, 101), ...ids.slice(200)]);
});
