import type { InlayHint } from "vscode-languageserver";
import { printable } from "../common/printable.js";
import { count, counted, money } from "../common/words.js";
import type { TreeReader } from "../design/yaml/tree-reader.js";
import type { Plan } from "../planning/model.js";
import { covering } from "../planning/size.js";
import { chanceText } from "../planning/units-of-measure.js";
import { weakestEstimand } from "../report/check/weakest.js";
import type { DesignReport } from "../workspace/design-report.js";
import { rangeOf, sourceOfReport } from "./ranges.js";

/** The power, required size and cost, beside `n` or the `units` that stand for it. */
export function sizeHints(report: DesignReport, buffer: string, trees: TreeReader): InlayHint[] {
  const { plan, text } = report;
  if (plan === null) return [];
  const source = sourceOfReport(report, trees);
  const span = source.locate([source.states(["n"]) ? "n" : "units"]);
  // A value on lines of its own is located by its key.
  const hasColon = text.split("\n", span.line).at(-1)?.[span.endColumn - 1] === ":";
  const { end } = rangeOf({ ...span, endColumn: span.endColumn + Number(hasColon) }, buffer);
  return [{ position: end, label: printable(hintText(plan)), paddingLeft: true }];
}

/** VS Code cuts a line's hints at 43 characters, so this leaves out what the line itself says. */
function hintText(plan: Plan): string {
  const { runs, cost } = plan.structure;
  const figures = weakestEstimand(plan)?.figures;
  return [
    typeof figures?.power === "number" && `power ${chanceText(figures.power)}`,
    cost === null ? counted(runs, "run") : `costs ${money(cost)}`,
    figures && requiredText(plan),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The size that every deciding estimand needs, which the weakest alone may not. Null if none has an effect to find. */
function requiredText(plan: Plan): string | null {
  const { design, estimands, structure } = plan;
  const sizes = estimands.flatMap(({ figures, effect, margin }) =>
    figures && (effect ?? margin) !== null ? [figures.required.size] : [],
  );
  if (sizes.length === 0) return null;
  if (!sizes.every((size) => size !== null)) return "no size will do";
  const { n, outer, repeats } = covering(design, sizes);
  if (structure.layout === "blocked") return `needs ${counted(repeats, "repeat")}`;
  return `needs ${design.outer && outer !== null ? counted(outer, design.outer.name) : count(n)}`;
}
