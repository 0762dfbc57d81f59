// `min(passed)` looks like the worst of a unit's runs, but an expression sees one run, so it is just `passed`.
import { code } from "../../common/words.js";
import { nodesOf, textOf } from "../expression/tree.js";
import type { Design, Expression } from "../model.js";
import type { KeyPath, Problem } from "../place.js";

/** Each with the text of the expression that it is in. */
export function loneExtremes(design: Design): (Problem & { expression: string })[] {
  return expressionsOf(design).flatMap(([at, { text, tree }]) => {
    const call = nodesOf(tree).find(
      (node) => node.kind === "call" && ["min", "max"].includes(node.name) && node.operands.length === 1,
    );
    if (call === undefined) return [];
    return {
      at,
      expression: text,
      message: `${code(textOf(call))} changes nothing: an expression sees one run at a time, never a unit's repeats`,
      help: "to combine repeats, write `over_repeats: pass^3` (all of 3 runs pass) or `over_repeats: pass@3` (any does) on the estimand",
    };
  });
}

function expressionsOf({ estimands, analysis, delivery, pilot, results }: Design): [KeyPath, Expression][] {
  const found: [KeyPath, Expression][] = [];
  const add = (expression: Expression | null | undefined, ...at: KeyPath): void => {
    if (expression) found.push([at, expression]);
  };
  estimands.forEach(({ formula }, index) => add(formula, "estimand", index, "formula"));
  for (const key of ["exclude", "retry"] as const)
    analysis[key].forEach((condition, index) => add(condition, "analysis", key, index));
  delivery.forEach((check, index) =>
    add(check.kind === "condition" ? check.when : null, "delivery", index, "when"),
  );
  add(pilot?.where, "pilot", "where");
  add(results?.where, "results", "where");
  return found;
}
