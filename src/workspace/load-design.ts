// The edge at which a design and the files that it names are read.
import { dirname, resolve } from "node:path";
import { InputError } from "../common/errors.js";
import { code } from "../common/words.js";
import type { Design } from "../design/model.js";
import { type ParsedDesign, parseDesign } from "../design/parse.js";
import type { DesignSource } from "../design/place.js";
import { placed, problemsOf, refuse } from "../design/problems.js";
import { resolveDesign } from "../design/resolve.js";
import { loneExtremes } from "../design/resolve/lone-extremes.js";
import { withBenchmarks } from "../design/revise.js";
import type { Unreadable } from "../design/yaml/read.js";
import { sourceOf } from "../design/yaml/source.js";
import type { Pilot } from "../logs/noise.js";
import { type DesignFiles, findFiles } from "./design-files.js";
import type { OnRecord, PilotColumnMean } from "./on-record.js";
import { ReadCache } from "./read-cache.js";
import { readText, reading } from "./read-text.js";

export interface LoadOptions {
  /** What the design's path is relative to; for a design with no file, what its own paths are relative to. */
  cwd?: string;
  /** For a design that is not trusted: any path that leaves this folder, by a link too, makes it invalid. */
  root?: string;
  /** With `false`, `pilot` is null, and the pilot is read only if a ceiling or the budget uses its columns. */
  measurePilot?: boolean;
  /** Shares the reading of pilots among several designs. */
  cache?: ReadCache;
  /** Asked only if the design cannot be loaded without its lock, or names a benchmark. */
  onRecord?: () => Promise<OnRecord | null>;
}

export interface LoadedDesign {
  design: Design;
  source: DesignSource;
  pilot: Pilot | null;
  pilotMeans: PilotColumnMean[];
  /** The pilot's log is not there, so its figures are the lock's. */
  pilotIsOnRecord: boolean;
  /** Absolute paths of the files that exist. */
  files: DesignFiles;
}

const PILOT_HELP =
  "correct the log, or say how to read it: `pilot: { from: …, columns: { unit: …, arm: … }, where: … }`";
const ABSENT_PILOT_HELP = "make this change where the pilot's log is";

/** A design that cannot be read gives problems, never an exception. */
export async function loadDesign(
  path: string,
  options: LoadOptions = {},
): Promise<LoadedDesign | Unreadable> {
  return loadParsed(await parseFile(path, options), { ...options, cwd: folderOf(path, options) });
}

/** What the paths inside a design are relative to. */
export function folderOf(path: string, { cwd = "." }: LoadOptions): string {
  return dirname(resolve(cwd, path));
}

/** The first half of `loadDesign`, which reads no other file. */
export async function parseFile(
  path: string,
  { cwd = ".", root }: LoadOptions,
): Promise<ParsedDesign | Unreadable> {
  const absolute = resolve(cwd, path);
  try {
    if (root !== undefined)
      await reading(async () => (await import("./confine.js")).requireInside(root, absolute, path));
    return await parseDesign(await readText(absolute));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = { at: [], message: error.message, help: "give the path of a design's YAML file" };
    return { source: sourceOf(""), problems: [problem] };
  }
}

/** As `loadDesign`, for YAML text or the object that it would hold. */
export async function loadSource(
  design: string | object,
  options: LoadOptions = {},
): Promise<LoadedDesign | Unreadable> {
  const text = typeof design === "string" ? design : JSON.stringify(design, null, 2);
  return loadParsed(await parseDesign(text), options);
}

/** The second half, with `cwd` at the design's folder. */
export async function loadParsed(
  parsed: ParsedDesign | Unreadable,
  options: LoadOptions,
): Promise<LoadedDesign | Unreadable> {
  if ("problems" in parsed) return parsed;
  try {
    return await withItsFiles(parsed, options);
  } catch (error) {
    return { source: parsed.source, problems: problemsOf(error) };
  }
}

async function withItsFiles(parsed: ParsedDesign, options: LoadOptions): Promise<LoadedDesign> {
  const { cwd = ".", measurePilot = true, cache = new ReadCache() } = options;
  const folder = resolve(cwd);
  // Only a pass over many locks shares its searches: an editor keeps its cache while pinned files come and go.
  const { files, kept } = await filesOrRecord(parsed.file, {
    folder,
    root: options.root,
    onRecord: options.onRecord,
    cache: measurePilot ? undefined : cache,
  });
  const place = { folder, files: files.pilot, cache };
  const pilotMeans: PilotColumnMean[] = [];
  const resolved = await resolveDesign(parsed, {
    table: (path, names) =>
      cache.once(["table", resolve(folder, path), names], async () =>
        (await import("./unit-table.js")).readUnitTable(path, names, folder),
      ),
    pilotMean: async (setting, column, arms) => {
      const { pilotMean, readPilot } = await import("./pilot.js");
      const value = kept
        ? kept.mean(column, arms)
        : pilotMean(
            await placed(["pilot"], PILOT_HELP, () => readPilot(setting, place)),
            setting,
            place,
            column,
            arms,
          );
      pilotMeans.push({ column, arms, value });
      return value;
    },
  });
  const design = await withRegisteredBenchmarks(resolved, options);
  await refuseLoneExtremes(design, options);
  const loaded = {
    design,
    source: parsed.source,
    pilot: null,
    pilotMeans,
    pilotIsOnRecord: kept !== null,
    files,
  };
  const { pilot: log } = design;
  if (log === null || !measurePilot) return loaded;
  if (kept)
    return { ...loaded, pilot: await placed(["pilot"], ABSENT_PILOT_HELP, () => kept.measured(design)) };
  const { measure } = await import("./pilot.js");
  const pilot = await placed(["pilot"], PILOT_HELP, () => measure({ ...design, pilot: log }, place));
  await refuseMixedPilot(pilot, options);
  return { ...loaded, pilot };
}

/** A setting's effect would pass for noise. A plan that was registered so must still verify and run. */
async function refuseMixedPilot({ mixed }: Pilot, { onRecord }: LoadOptions): Promise<void> {
  if (!mixed || (await onRecord?.())) return;
  refuse(
    ["pilot"],
    `${mixed.problem}, so they may not be repeats`,
    `beside \`from\`, give ${code(`where: ${mixed.where}`)} to read one of them, or ${code(`columns: { arm: ${mixed.arm} }`)} if they are repeats`,
  );
}

async function withRegisteredBenchmarks(design: Design, { onRecord }: LoadOptions): Promise<Design> {
  const record = design.estimands.some(({ noise }) => noise.like) ? await onRecord?.() : null;
  return record ? withBenchmarks(design, record.benchmarks) : design;
}

/** A plan that was registered with one must still verify and run. */
async function refuseLoneExtremes(design: Design, { onRecord }: LoadOptions): Promise<void> {
  const found = loneExtremes(design);
  const record = found.length > 0 ? await onRecord?.() : null;
  const problem = found.find(({ expression }) => !record?.holds(expression));
  if (problem) refuse(problem.at, problem.message, problem.help);
}

async function filesOrRecord(
  file: ParsedDesign["file"],
  search: LoadOptions & { folder: string },
): Promise<{ files: DesignFiles; kept: OnRecord["pilot"] }> {
  try {
    return { files: await findFiles(file, search), kept: null };
  } catch (error) {
    const record = await search.onRecord?.();
    if (!record) throw error;
    const needed = record.freesPins ? { ...file, pins: undefined } : file;
    const whole = await findFiles(needed, search).catch(() => null);
    if (whole) return { files: whole, kept: null };
    const files = await findFiles(needed, { ...search, pilotMayBeAbsent: record.pilot !== null });
    return { files, kept: record.pilot };
  }
}
