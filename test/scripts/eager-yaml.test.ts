// The expected tokens are those of the yaml package as it is published.
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { build } from "rolldown";
import { beforeAll, expect, it } from "vitest";
import * as published from "yaml";
import { eagerYaml } from "../../scripts/eager-yaml.js";

const MARKS = "-?:,[]{}#&*!|>'\"%\\\t\u2028a1".split("");
const PIECES = [
  ...MARKS,
  "\n",
  "\n  ",
  "\r\n",
  " ",
  ": ",
  "- ",
  "---\n",
  "...\n",
  "key",
  "|+2\n",
  "%YAML 1.2\n",
];

let eager;
beforeAll(async () => {
  const input = resolve("node_modules/yaml/browser/index.js");
  const { output } = await build({ input, plugins: [eagerYaml], write: false });
  eager = await import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString("base64")}`);
});

function expectSameTokens(text) {
  expect(new eager.Lexer().lex(text)).toEqual([...new published.Lexer().lex(text)]);
  expect(new eager.Parser().parse(text)).toEqual([...new published.Parser().parse(text)]);
}

it("gives the same tokens for the examples", () => {
  const examples = readdirSync("examples").filter((name) => name.endsWith(".yaml"));
  expect(examples).not.toEqual([]);
  for (const name of examples) expectSameTokens(readFileSync(`examples/${name}`, "utf8"));
});

it("gives the same tokens for any text, valid or not", () => {
  const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 40, size: "max" });
  fc.assert(fc.property(text, expectSameTokens), { numRuns: 2_000 });
});
