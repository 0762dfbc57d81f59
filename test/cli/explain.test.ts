import { expect, it } from "vitest";
import { RULES } from "../../src/rules/catalogue.js";
import { ablint, ablintJson } from "../support/cli.js";

const words = (text: string) => text.replace(/\s+/g, " ");

it("lists every rule with its level", () => {
  const { rules } = ablintJson(".", ["explain"]);
  const { stdout, status } = ablint(".", ["explain"]);
  expect(status).toBe(0);
  expect(rules).toHaveLength(RULES.length);
  for (const { name } of rules) expect(stdout).toContain(name);
  expect(words(stdout)).toContain("(error †, warning)");
});

it("explains a rule, named as a report prints it", () => {
  const text = words(ablint(".", ["explain", "error[Peeking]"]).stdout);
  expect(text).toMatch(/peeking.*more than once.*Bad:.*spending: none.*Good:.*obrien-fleming/);
  expect(ablintJson(".", ["explain", "peeking"]).rules).toMatchObject([{ name: "peeking", waivable: false }]);
});

it("explains a key by the end of its path, and a name that is both a rule and a key", () => {
  expect(words(ablint(".", ["explain", "spending"]).stdout)).toMatch(
    /analysis\.spending.*default `obrien-fleming`/,
  );
  const keysOf = (name) => ablintJson(".", ["explain", name]).keys.map(({ key }) => key);
  expect(keysOf("n")).toEqual(expect.arrayContaining(["n", "estimand.noise.n"]));
  expect(keysOf("columns.time")).toContain("results.columns");
  expect(keysOf("reach")).toEqual(["estimand.ceiling.parts.NAME.reach"]);
  expect(ablintJson(".", ["explain", "shared_state"])).toMatchObject({
    rules: [{ name: "shared-state" }],
    keys: [{ key: "environment.shared_state" }],
  });
});

it.each([
  ["generalise_to", "generalize_to"],
  ["underpowerd", "underpowered"],
  ["pseudo", "pseudo-replication"],
])("takes %s for a slip, and suggests %s", (typed, meant) => {
  expect(ablint(".", ["explain", typed])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`did you mean \`${meant}\`?`),
  });
});
