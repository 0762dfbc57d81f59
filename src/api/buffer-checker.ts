import { resolve } from "node:path";
import { type ParsedDesign, parseDesign } from "../design/parse.js";
import { problemsOf } from "../design/problems.js";
import { TreeReader } from "../design/yaml/tree-reader.js";
import { withRecord } from "../registry/with-record.js";
import { reportOn } from "../workspace/check.js";
import { findFiles } from "../workspace/design-files.js";
import type { DesignReport } from "../workspace/design-report.js";
import { versionsOf } from "../workspace/file-versions.js";
import { folderOf, loadParsed } from "../workspace/load-design.js";
import { ReadCache } from "../workspace/read-cache.js";
import { type CheckSourceOptions, UNNAMED_DESIGN, reportAsSaved } from "./check.js";

/** `checkSource` for one version of a design after another. Its pilot and tables are read again only if they change. */
export class BufferChecker {
  /** The last text that was checked, if it could be parsed. */
  parsed: ParsedDesign | null = null;
  readonly trees = new TreeReader();
  private cache = new ReadCache();
  private stamp = "";

  constructor(private readonly options: CheckSourceOptions) {}

  async check(text: string): Promise<DesignReport> {
    const { path, cwd = ".", root, levels } = this.options;
    const folder = path === undefined ? resolve(cwd) : folderOf(path, { cwd });
    const parsed = await parseDesign(text, this.trees.read);
    this.parsed = "problems" in parsed ? null : parsed;
    if (this.parsed) await this.forgetIfChanged(this.parsed, folder);
    const record = path === undefined ? {} : withRecord(path, { cwd });
    const loaded = await loadParsed(parsed, { ...record, cwd: folder, root, cache: this.cache });
    if (path === undefined) return reportOn(UNNAMED_DESIGN, loaded, levels);
    return reportAsSaved(path, loaded, { cwd, root, levels });
  }

  private async forgetIfChanged({ file }: ParsedDesign, folder: string): Promise<void> {
    // A path that is wrong is reported when the design is loaded.
    const files = await findFiles(file, { folder, root: this.options.root }).catch(
      (error: unknown) => void problemsOf(error),
    );
    if (files === undefined) return;
    const versions = versionsOf([...files.pilot, ...files.units, ...files.tunedOn]);
    // Each way of reading a pilot gives a table of its own, and only the latest is worth its memory.
    const stamp = JSON.stringify([file.pilot, versions]);
    if (stamp !== this.stamp) [this.stamp, this.cache] = [stamp, new ReadCache()];
  }
}
