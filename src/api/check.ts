// Many designs are checked a batch at a time, each step for the whole batch. A step's code then stays in the
// processor's caches, which saves up to a third of the time.
import type { ParsedDesign } from "../design/parse.js";
import type { Unreadable } from "../design/yaml/read.js";
import type { Neighbourhood } from "../registry/shared-seeds.js";
import { recordOf, withRecord } from "../registry/with-record.js";
import type { RuleLevels } from "../rules/rule.js";
import { inItsPlace, levelsFor, reportOn, withPlan } from "../workspace/check.js";
import type { DesignReport } from "../workspace/design-report.js";
import { findDesigns } from "../workspace/find-designs.js";
import { type LoadedDesign, folderOf, loadParsed, loadSource, parseFile } from "../workspace/load-design.js";
import { hasLock } from "../workspace/lock-path.js";
import { ReadCache } from "../workspace/read-cache.js";
import { armFileDifferences } from "../workspace/arm-files.js";

export interface CheckOptions {
  /** What paths are relative to. */
  cwd?: string;
  /** For designs that are not trusted: one that names a file outside this folder is invalid. */
  root?: string;
  /** Levels for rules, in place of those that the repository's config sets. */
  levels?: RuleLevels;
  /** Pass over files that are not designs, or that `include` leaves out, even though they are named. */
  designsOnly?: boolean;
}

export interface CheckSourceOptions extends Omit<CheckOptions, "designsOnly"> {
  /** The file that the design stands for, which need not exist. Without it, no config applies. */
  path?: string;
}

/** The `path` in the report on a design that has no file. */
export const UNNAMED_DESIGN = "design.yaml";

/** Characters of YAML. A parsed design is many times its text, so large ones go alone. */
const BATCH_LENGTH = 100_000;

/** The later steps' first objects undo what V8 has compiled for the parser by then, so they come before it has begun. */
const FIRST_BATCH_LENGTH = 2_000;

type Batch = { path: string; parsed: ParsedDesign | Unreadable }[];

/** Checks files, folders and globs; with none, the repository's designs. Throws `InputError` if there is no design. */
export async function check(
  paths: readonly string[] = [],
  options: CheckOptions = {},
): Promise<DesignReport[]> {
  const designs = await designsToCheck(paths, options);
  const shared = { ...options, cache: new ReadCache(), alongside: designs };
  const reports: DesignReport[][] = [];
  for await (const batch of parsedBatches(designs, options)) reports.push(await checkBatch(batch, shared));
  return reports.flat();
}

/** Checks YAML text, or the object that it would hold. With a `path`, gives what `check` would if it were saved there. */
export async function checkSource(
  design: string | object,
  { path, cwd, root, levels }: CheckSourceOptions = {},
): Promise<DesignReport> {
  if (path === undefined) return reportOn(UNNAMED_DESIGN, await loadSource(design, { cwd, root }), levels);
  const loaded = await loadSource(design, {
    ...withRecord(path, { cwd }),
    cwd: folderOf(path, { cwd }),
    root,
  });
  return reportAsSaved(path, loaded, { cwd, root, levels });
}

/** The report on a design as if it were saved at `path`, under that place's config and beside its other designs. */
export async function reportAsSaved(
  path: string,
  loaded: LoadedDesign | Unreadable,
  { cwd, root, levels }: CheckOptions,
): Promise<DesignReport> {
  const place = { cwd, root, levels: await levelsFor(path, { cwd, levels }) };
  return inItsFolder(reportOn(path, loaded, place.levels), loaded, place);
}

async function designsToCheck(paths: readonly string[], options: CheckOptions): Promise<string[]> {
  const found = await findDesigns(paths, options);
  if (!options.designsOnly) return found;
  return (await import("../workspace/design-globs.js")).designsAmong(found, options.cwd ?? ".");
}

async function* parsedBatches(paths: string[], options: CheckOptions): AsyncGenerator<Batch> {
  let batch: Batch = [];
  let room = FIRST_BATCH_LENGTH;
  for (const path of paths) {
    const parsed = await parseFile(path, options);
    batch.push({ path, parsed });
    room -= parsed.source.text.length;
    if (room > 0) continue;
    yield batch;
    [batch, room] = [[], BATCH_LENGTH];
  }
  yield batch;
}

async function checkBatch(batch: Batch, options: Neighbourhood): Promise<DesignReport[]> {
  const { cwd, root, cache, alongside } = options;
  const designs = [];
  for (const { path, parsed } of batch) {
    const onRecord = recordOf(path, options);
    const loaded = await loadParsed(parsed, { cwd: folderOf(path, options), root, cache, onRecord });
    designs.push({
      path,
      loaded,
      place: { cwd, root, cache, alongside, levels: await levelsFor(path, options) },
    });
  }
  const planned = designs.map(({ path, loaded, place }) => ({ path, loaded: withPlan(loaded), place }));
  return Promise.all(
    planned.map(({ path, loaded, place }) =>
      inItsFolder(reportOn(path, loaded, place.levels), loaded, place),
    ),
  );
}

async function inItsFolder(
  report: DesignReport,
  loaded: LoadedDesign | Unreadable,
  place: Neighbourhood,
): Promise<DesignReport> {
  const judged = await amongOthers(inItsPlace(report, place.cwd), loaded, place);
  if (!report.plan) return judged;
  const armFiles = await armFileDifferences(report.plan.design, folderOf(report.path, place), place.root);
  return armFiles.length > 0 ? { ...judged, armFiles } : judged;
}

/** Only a design that hashes its units with a seed that is already known needs the code that looks at other designs. */
async function amongOthers(
  report: DesignReport,
  loaded: LoadedDesign | Unreadable,
  place: Neighbourhood,
): Promise<DesignReport> {
  if ("problems" in loaded) return report;
  const { rule, seed } = loaded.design.assignment;
  if (rule !== "hash" || (seed === null && !hasLock(report.path, place.cwd))) return report;
  return (await import("../registry/shared-seeds.js")).withSharedSeed(report, loaded, place);
}
