// The language server: `check` on the editor's buffers.
import { fileURLToPath } from "node:url";
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { FIX_ALL, codeActions } from "./code-actions.js";
import { completions } from "./completion.js";
import { diagnosticsOf } from "./diagnostics.js";
import { hover } from "./hover.js";
import { type Checked, OpenDesign } from "./open-design.js";
import { sizeHints } from "./size-hint.js";

export function serveLanguage(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const open = new Map<string, OpenDesign>();
  let client: ClientCapabilities = {};
  let root = process.cwd();

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    const folder = workspaceFolders?.[0]?.uri ?? rootUri;
    if (folder?.startsWith("file:")) root = fileURLToPath(folder);
    return {
      serverInfo: { name: "ablint", version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
        completionProvider: { triggerCharacters: [" "] },
        hoverProvider: true,
        inlayHintProvider: true,
      },
    };
  });

  function publish(checked: Checked, isEdit: boolean): void {
    const { uri, version } = checked;
    void connection.sendDiagnostics({ uri, version, diagnostics: diagnosticsOf(checked) });
    // After an edit the editor asks for hints by itself.
    if (!isEdit && client.workspace?.inlayHint?.refreshSupport)
      connection.languages.inlayHint.refresh().catch(() => {});
  }

  documents.onDidOpen(({ document }) => {
    open.get(document.uri)?.close();
    open.set(document.uri, new OpenDesign(document, root, publish));
  });
  documents.onDidChangeContent(({ document }) => open.get(document.uri)?.schedule(true));
  documents.onDidClose(({ document: { uri } }) => {
    open.get(uri)?.close();
    open.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
  });

  /** Answers a request, unless it is about YAML that is no design. */
  function onDesign<Params extends { textDocument: { uri: string } }, Result>(
    answer: (design: OpenDesign, params: Params) => Promise<Result>,
  ): (params: Params) => Promise<Result | null> {
    return async (params) => {
      const design = open.get(params.textDocument.uri);
      return design && (await design.kind()) !== "other" ? answer(design, params) : null;
    };
  }

  connection.onHover(onDesign((design, { position }) => hover(design, design.document.offsetAt(position))));
  connection.onCompletion(
    onDesign((design, { position, context }) =>
      completions(design, design.document.offsetAt(position), context?.triggerCharacter === " "),
    ),
  );
  connection.onCodeAction(
    onDesign((design, params) =>
      codeActions(design, params, client.workspace?.workspaceEdit?.documentChanges === true),
    ),
  );
  connection.languages.inlayHint.on(
    onDesign(async (design, { range }) => {
      const { report, text } = await design.checked();
      return (report ? sizeHints(report, text, design.trees) : []).filter(
        ({ position: { line } }) => range.start.line <= line && line <= range.end.line,
      );
    }),
  );

  documents.listen(connection);
  connection.listen();
}
