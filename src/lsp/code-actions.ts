import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  Range,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { printable } from "../common/printable.js";
import type { Span } from "../design/place.js";
import type { TreeReader } from "../design/yaml/tree-reader.js";
import type { EditingFix } from "../rules/rule.js";
import { textFixesIn } from "../rules/text-fixes.js";
import { diagnosticOf } from "./diagnostics.js";
import type { Checked, OpenDesign } from "./open-design.js";
import { rangeOf, sourceOfReport } from "./ranges.js";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.ablint`;

/** With `versioned`, the editor refuses an edit of text that has changed since. */
export async function codeActions(
  design: OpenDesign,
  { range, context: { only } }: CodeActionParams,
  versioned: boolean,
): Promise<CodeAction[]> {
  const checked = await design.checked();
  const { uri, version, text } = checked;
  const editOf = (edits: TextEdit[]): WorkspaceEdit =>
    versioned
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
  const isAskedFor = (kind: string): boolean =>
    only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? false;
  const actions =
    !only || isAskedFor(CodeActionKind.QuickFix) ? quickFixes(checked, design.trees, range, editOf) : [];
  if (!isAskedFor(FIX_ALL) || checked.report === null) return actions;
  const newText = await design.safelyFixed(text);
  if (newText === text) return actions;
  const lines = text.split(/\r\n?|\n/);
  const whole = Range.create(0, 0, lines.length - 1, lines.at(-1)?.length ?? 0);
  return [
    ...actions,
    { title: "Apply all safe fixes", kind: FIX_ALL, edit: editOf([{ range: whole, newText }]) },
  ];
}

/** Offered anywhere on a finding's line, and on the lines that its fixes would change. */
function quickFixes(
  checked: Checked,
  trees: TreeReader,
  range: Range,
  editOf: (edits: TextEdit[]) => WorkspaceEdit,
): CodeAction[] {
  const { report, text } = checked;
  if (!report?.plan) return [];
  const fixesOf = textFixesIn(report.text, trees.read);
  const source = sourceOfReport(report, trees);
  const isInRange = ({ line }: Span): boolean => range.start.line <= line - 1 && line - 1 <= range.end.line;
  const changesRange = ({ edits }: EditingFix): boolean =>
    edits.some(({ at }) => source.states(at) && isInRange(source.locate(at)));
  return report.findings
    .map((finding) =>
      isInRange(finding) ? finding : { ...finding, fixes: finding.fixes.filter(changesRange) },
    )
    .flatMap((finding) =>
      fixesOf(finding).map(({ title, safe, edits }, index) => ({
        title: printable(safe ? title : `Unsafe: ${title}`),
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnosticOf(finding, checked)],
        isPreferred: safe && index === 0,
        edit: editOf(edits.map((edit) => ({ range: rangeOf(edit, text), newText: edit.text }))),
      })),
    );
}
