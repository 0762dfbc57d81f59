import { type TextEdit, editorOf } from "../design/edits/text-edits.js";
import { readTree } from "../design/yaml/tree.js";
import type { Finding } from "./rule.js";

export interface TextFix {
  title: string;
  safe: boolean;
  edits: TextEdit[];
}

/** Gives findings' fixes as edits of the design's text, without any that its layout does not allow. */
export function textFixesIn(text: string, treeOf = readTree): (finding: Finding) => TextFix[] {
  const editor = editorOf(text, treeOf);
  return ({ fixes }) =>
    fixes.flatMap(({ title, safe, edits }) => {
      const textEdits = editor(edits);
      return textEdits ? [{ title, safe, edits: textEdits }] : [];
    });
}
