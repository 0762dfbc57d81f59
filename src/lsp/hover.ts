import type { Hover } from "vscode-languageserver";
import { keyDocsAt } from "../design/keys.js";
import { decides } from "../design/model.js";
import type { KeyPath } from "../design/place.js";
import type { Plan } from "../planning/model.js";
import { estimandBlocks } from "../report/check/estimand.js";
import { figureBlocks } from "../report/check/summary.js";
import { weakestEstimand } from "../report/check/weakest.js";
import type { Document } from "../report/document.js";
import { keyBody } from "../report/explain-key.js";
import { RULES } from "../rules/catalogue.js";
import { cursorAt } from "./cursor.js";
import { markup } from "./markup.js";
import { kindOfValue } from "./names.js";
import type { OpenDesign } from "./open-design.js";

const SIZE_KEYS = new Set<KeyPath[number] | undefined>(["n", "repeats", "units", "budget"]);

/** What the key means and, where it bears on the power, the design's own figures. */
export async function hover(design: OpenDesign, offset: number): Promise<Hover | null> {
  const { document } = design;
  const cursor = cursorAt(design.trees.around(document.getText(), offset), offset);
  if (cursor === null) return null;
  const { path, word } = cursor;
  const docs = path.map((_, up) => keyDocsAt(path.slice(0, path.length - up))).find(Boolean);
  if (!docs) return null;
  const rule = kindOfValue(path) === "rule" && RULES.find(({ name }) => name === word);
  const plan = (await design.checked()).report?.plan;
  const figures = plan ? figuresAt(path, plan) : [];
  const contents: Document = rule
    ? [
        { kind: "heading", text: rule.name },
        { kind: "paragraph", text: `${rule.summary} ${rule.why}` },
      ]
    : [
        { kind: "heading", text: docs.key },
        ...keyBody(figures.length > 0 ? { ...docs, examples: [], keys: [] } : docs),
        ...figures,
      ];
  return {
    contents: markup(contents),
    range: { start: document.positionAt(cursor.start), end: document.positionAt(cursor.end) },
  };
}

/** Few lines, since an editor shows only the top of a long hover. The bars of a report would be wider than one. */
function figuresAt([key, index]: KeyPath, plan: Plan): Document {
  if (SIZE_KEYS.has(key)) return figureBlocks(plan, false);
  const planned = key === "estimand" ? plan.estimands[typeof index === "number" ? index : 0] : undefined;
  if (!planned || !decides(planned.estimand) || weakestEstimand(plan) === undefined) return [];
  return estimandBlocks(plan, planned).map((block) =>
    block.kind === "bars"
      ? { kind: "facts", rows: block.bars.map(({ label, text }) => [label, text]) }
      : block,
  );
}
