// A harness that makes many runs in one call: the list of units that it is given, and the log that it writes.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { at } from "../common/at.js";
import { InputError, messageOf } from "../common/errors.js";
import type { Json, JsonObject } from "../common/json.js";
import { code, listed } from "../common/words.js";
import type { Design } from "../design/model.js";
import { readRuns } from "../logs/read-runs.js";
import type { ReadOptions, RunTable } from "../logs/run-table.js";
import { UNIT_NAMES, keyOf } from "../logs/table/column-names.js";
import { unitHint } from "../logs/table/name-hints.js";
import { columnsRead } from "../workspace/read-results.js";
import type { Call } from "./calls.js";
import type { Execution } from "./execute.js";
import type { BatchFiles } from "./invocation.js";

/** promptfoo wants an extension that it knows. The format is told from the content, so the name binds nobody. */
const OUTPUT = "output.json";
/** The reader makes these up where a log has none, and the schedule knows them better. */
const SCHEDULED = new Set(["unit", "arm", "repeat"]);
/** What the reader leaves of a long text or a list that the design does not read. */
const SKIMMED = /^\[?…\]?$/;

export interface BatchReading {
  /** By unit. */
  rows: Map<string, JsonObject>;
  /** Why a unit has no row. */
  problem: string;
  /** Whether the harness ran something other than it was asked to, which another call would do again. */
  isMisfit: boolean;
}

export function batchFiles(folder: string, call: Call): BatchFiles {
  const files = { units_file: join(folder, "units.txt"), output: join(folder, OUTPUT) };
  try {
    writeFileSync(files.units_file, call.map(({ unit }) => `${unit}\n`).join(""));
  } catch (error) {
    throw new InputError(`cannot write ${files.units_file}: ${messageOf(error)}`);
  }
  return files;
}

/** The log of a command that was cut short may end in half a row, so none of it is taken. */
export async function readBatch(
  folder: string,
  call: Call,
  { endedBy, exitCode }: Execution,
  design: Design,
): Promise<BatchReading> {
  const nothing = (problem: string): BatchReading => ({ rows: new Map(), problem, isMisfit: false });
  const unlessCrashed = (problem: string): string =>
    exitCode === 0 ? problem : `exit code ${exitCode}, and ${problem}`;
  if (endedBy !== null) return nothing(endedBy);
  try {
    const paths = readdirSync(folder).filter((name) => name.startsWith(OUTPUT));
    if (paths.length === 0) return nothing(unlessCrashed("nothing was written to `{output}`"));
    const asked = new Set(call.map(({ unit }) => unit));
    const reading = tableAt(paths, folder, asked, design);
    const { unit: first } = at(call, 0);
    const keyed = await reading.then(
      () => null,
      () => underItsKey(paths, folder, first),
    );
    if (keyed)
      return { ...nothing(unlessCrashed("`{output}` has no row for it")), rows: new Map([[first, keyed]]) };
    const table = await reading;
    const units = Array.from(table.unit.codes, (label) => table.unit.names.get(label) ?? "");
    const misfit = misfitOf(units, asked, table.arm.names) ?? otherArmIn(table, call, design);
    if (misfit !== null) return { ...nothing(`\`{output}\` ${misfit}`), isMisfit: true };
    const rows = new Map(units.map((unit, row) => [unit, recordAt(table, row)]));
    return { ...nothing(unlessCrashed("`{output}` has no row for it")), rows };
  } catch (error) {
    return nothing(unlessCrashed(messageOf(error).replace(/\n[^]*/, "")));
  }
}

/** Results under their ids read as a table only if there are several, so one alone is taken out of its key here. */
async function underItsKey(paths: string[], cwd: string, unit: string): Promise<JsonObject | null> {
  const table = await readRuns(paths, { cwd, columns: { unit: "row", arm: "file" } }).catch(() => null);
  if (table?.size !== 1) return null;
  const cells = Object.entries(recordAt(table, 0)).flatMap(([name, cell]): [string, Json][] => {
    const start = `.${name}`.indexOf(`.${unit}.`);
    return start < 0 ? [] : [[name.slice(start + unit.length + 1), cell]];
  });
  return cells.length > 0 ? Object.fromEntries(cells) : null;
}

/** A tool may name its tests by a description, and hold the id in a column such as `vars.id` or `metadata.task`. */
async function tableAt(paths: string[], cwd: string, asked: Set<string>, design: Design): Promise<RunTable> {
  const { inner, budget } = design;
  const keep = [...columnsRead(design), budget.perRun?.column ?? "cost"];
  const read = (columns: ReadOptions["columns"]): Promise<RunTable> =>
    readRuns(paths, { cwd, keep, skim: true, columns, levels: { inner: inner.name } });
  const fits = ({ unit }: RunTable): boolean =>
    unit.names.length > 0 && [...unit.names].every((id) => asked.has(id));
  // The arm is known already, so a log that leaves it in doubt can still be read.
  const usual = read({}).catch(() => read({ arm: "file" }));
  const named = await usual.catch(() => null);
  if (named && (named.size === 0 || fits(named))) return named;
  const table = named ?? (await read({ unit: "row", arm: "file" }));
  const idNames = [keyOf(inner.name), ...UNIT_NAMES];
  const mayHoldIds = (column: string): boolean => {
    const first = table.value(column, 0);
    // A score of 1 is no sign of the unit `1`.
    const isWord = typeof first === "string" && asked.has(first);
    const name = column.replace(/^.*\./, "");
    return isWord || idNames.includes(keyOf(name)) || ["id", "noun"].includes(unitHint(name) ?? "");
  };
  for (const column of table.columns.filter(mayHoldIds)) {
    const other = await read({ unit: column, arm: "file" });
    if (fits(other)) return other;
  }
  return usual;
}

function misfitOf(units: string[], asked: Set<string>, arms: string[]): string | null {
  const strangers = [...new Set(units.filter((unit) => !asked.has(unit)))];
  if (strangers.length > 0)
    return `has runs of ${listed(strangers.map(code), "and", 3)}, where ${listed([...asked].map(code), "and", 3)} had been asked for`;
  const seen = new Set<string>();
  const doubled = units.find((unit) => seen.size === seen.add(unit).size);
  if (doubled === undefined) return null;
  return `has several runs of ${code(doubled)}${arms.length > 1 ? `, under ${listed(arms.map(code), "and", 3)}` : ""}`;
}

/** A tool has its own names for arms, so only the name of another arm of the design shows a mix-up. */
function otherArmIn(table: RunTable, call: Call, { arms }: Design): string | null {
  const asked = at(call, 0).arm;
  const other = arms.find(({ name }) => name !== asked && table.arm.column && table.arm.names.includes(name));
  return other ? `has runs under ${code(other.name)}, where ${code(asked)} had been asked for` : null;
}

function recordAt(table: RunTable, row: number): JsonObject {
  const cells = table.columns
    .filter((column) => !SCHEDULED.has(keyOf(column)))
    .map((column) => [column, table.value(column, row)] as const);
  return Object.fromEntries(
    cells.filter(([, cell]) => cell !== null && !(typeof cell === "string" && SKIMMED.test(cell))),
  );
}
