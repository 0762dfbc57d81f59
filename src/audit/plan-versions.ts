// An amended experiment's log holds runs of several plans, and each run is held to its own.
import { type JsonObject, flatten } from "../common/json.js";
import type { Design } from "../design/model.js";
import type { Entry } from "../generated/lock-file.js";
import { reassignsArms } from "../schedule/reassignment.js";
import type { PlanVersion } from "./context.js";
import type { RunTable } from "../logs/run-table.js";

const PLAN_HASH = /^[0-9a-f]{64}$/;

export interface PlanVersions {
  present: PlanVersion;
  of(row: number): PlanVersion[];
  /** Whether the row names its plan, as `ablint run` has it do. */
  isStamped(row: number): boolean;
}

/** `entries` are the lock's, if there is one. */
export function planVersions(design: Design, entries: Entry[], table: RunTable): PlanVersions {
  const arms = design.arms.map(({ name, settings }) => [name, settings] as const);
  const present = versionOf(arms, design.environment.fixed, true);
  const versions = entries.map(({ design: frozen }, at) =>
    at === entries.length - 1
      ? present
      : versionOf(
          Object.entries(frozen.arms),
          frozen.environment.fixed,
          !entries.slice(at + 1).some(reassignsArms),
        ),
  );
  const byHash = new Map(entries.map(({ hash }, at) => [hash, [versions[at]!]]));
  // Without `results`, an amendment cannot have counted the runs that came before it.
  const mayHaveRun = (at: number): boolean =>
    entries[at + 1] !== undefined &&
    (entries[at + 1]!.results > 0 || entries[at + 1]!.design.results === null);
  const possible = [...versions.filter((_, at) => mayHaveRun(at)), present];

  const stamps = entries.length > 0 && table.has("plan_hash") ? stampsOf(table, byHash) : null;
  if (stamps === null) return { present, of: () => possible, isStamped: () => false };
  return { present, of: (row) => stamps[row] ?? possible, isStamped: (row) => Boolean(stamps[row]) };
}

function stampsOf(table: RunTable, byHash: Map<string, PlanVersion[]>): (PlanVersion[] | null)[] {
  return Array.from({ length: table.size }, (_, row) => {
    const hash = table.value("plan_hash", row);
    if (typeof hash !== "string") return null;
    return byHash.get(hash) ?? (PLAN_HASH.test(hash) ? [] : null);
  });
}

function versionOf(
  arms: (readonly [string, JsonObject])[],
  fixed: JsonObject,
  sameSchedule: boolean,
): PlanVersion {
  const settings = new Map(arms.map(([name, own]) => [name, flatten(own, "", flatten(fixed))]));
  return { settings, sameSchedule };
}
