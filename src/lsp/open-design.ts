// A YAML file that is open in the editor, and may be a design.
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { BufferChecker } from "../api/buffer-checker.js";
import { safelyFixed } from "../api/fix.js";
import { InputError, messageOf } from "../common/errors.js";
import type { TreeReader } from "../design/yaml/tree-reader.js";
import { planJson } from "../report/json.js";
import { type BufferKind, kindOfBuffer } from "../workspace/buffer-kind.js";
import { inputsBeside } from "../workspace/design-inputs.js";
import type { DesignReport } from "../workspace/design-report.js";
import { PilotColumns } from "../workspace/pilot-columns.js";
import { InputWatcher } from "./input-watcher.js";

export interface Checked {
  uri: string;
  version: number;
  text: string;
  kind: BufferKind;
  /** Null unless it is a design, and could be checked. */
  report: DesignReport | null;
  /** Why a design could not be checked, as when its repository's config is broken. */
  failure: string | null;
}

/** A check waits for further keys for a quarter of the time that the last one took, but no longer than this. */
const LONGEST_WAIT_MS = 200;

export class OpenDesign {
  private readonly path: string | undefined;
  private readonly checker: BufferChecker;
  private readonly columns = new PilotColumns();
  private readonly watcher = new InputWatcher(() => this.refresh());
  private latest: { version: number; checked: Promise<Checked> } | null = null;
  private timer: NodeJS.Timeout | undefined;
  private published = "";
  private lastDuration = 0;
  private isClosed = false;

  /** `root` is what the paths in a buffer with no file are relative to. */
  constructor(
    readonly document: TextDocument,
    private readonly root: string,
    private readonly publish: (checked: Checked, isEdit: boolean) => void,
  ) {
    this.path = document.uri.startsWith("file:") ? fileURLToPath(document.uri) : undefined;
    this.checker = new BufferChecker({ path: this.path, cwd: root });
  }

  get trees(): TreeReader {
    return this.checker.trees;
  }

  /** The check of the text as it is now. */
  checked(): Promise<Checked> {
    const { version } = this.document;
    if (this.latest?.version !== version) this.latest = { version, checked: this.check() };
    return this.latest.checked;
  }

  /** Quicker than a check, which completion need not wait for. */
  kind(): Promise<BufferKind> {
    return kindOfBuffer(this.path, this.document.getText());
  }

  /** Publishes a check soon. Edits that arrive together get one between them. */
  schedule(isEdit: boolean): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () =>
        void this.announce(isEdit).catch((error: unknown) => console.error(`ablint: ${messageOf(error)}`)),
      Math.min(this.lastDuration / 4, LONGEST_WAIT_MS),
    );
  }

  columnsOf(logs: string[]): Promise<string[]> {
    return this.columns.of(logs, this.path === undefined ? this.root : dirname(this.path));
  }

  async safelyFixed(text: string): Promise<string> {
    return (await safelyFixed(text, this.checker)).after;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.watcher.close();
  }

  /** A file that the design depends on may have changed. */
  private refresh(): void {
    if (this.isClosed) return;
    this.latest = null;
    this.schedule(false);
  }

  private async announce(isEdit: boolean): Promise<void> {
    const [isFirst, started] = [this.latest === null, performance.now()];
    const pending = this.checked();
    const checked = await pending;
    // A first check loads code and reads files, which the next need not.
    if (!isFirst) this.lastDuration = performance.now() - started;
    if (this.isClosed || this.latest?.checked !== pending || checked.version !== this.document.version)
      return;
    const { version, failure, report } = checked;
    const outcome = JSON.stringify([
      version,
      failure,
      report?.findings,
      report?.plan && planJson(report.plan),
    ]);
    if (outcome !== this.published) this.publish(checked, isEdit);
    this.published = outcome;
    if (this.path === undefined || checked.kind === "other") return;
    // While the text cannot be parsed, the files that it named before stay watched.
    const { parsed } = this.checker;
    this.watcher.watch(inputsBeside(this.path, parsed), parsed !== null);
  }

  private async check(): Promise<Checked> {
    const { uri, version } = this.document;
    const text = this.document.getText();
    const checked: Checked = { uri, version, text, kind: "other", report: null, failure: null };
    try {
      checked.kind = await this.kind();
      if (checked.kind === "design") checked.report = await this.checker.check(text);
    } catch (error) {
      checked.failure = `${error instanceof InputError ? "" : "unexpected error: "}${messageOf(error)}`;
    }
    return checked;
  }
}
