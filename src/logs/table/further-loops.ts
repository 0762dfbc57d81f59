// Whatever else was varied by plan is part of the unit or, where no column claims to be the arm, of the arm.
import type { Labels } from "../run-table.js";
import { namesIn } from "./column-names.js";
import { isDigest } from "./column.js";
import { areCrossed, isParameter, mixedSettings, settingsIn, type ArmSearch } from "./find-arm.js";
import { namesOf } from "./find-unit.js";
import { describesWork, namesPerson } from "./name-hints.js";
import { usualSize } from "./planned.js";
import { combined, crossing, valuesIn, type Factor } from "./shape.js";

/** What was chosen so far for each role that may take more columns; undefined where no choice was needed. */
export type OpenRoles = { unit?: string | undefined; arm?: string | undefined };

export const isWork = (factor: Factor): boolean => describesWork(factor.column) || isParameter(factor);

/** The choices that change. */
export function withPlanned(
  search: ArmSearch,
  labels: (role: "unit" | "arm") => Labels,
  open: OpenRoles,
): OpenRoles {
  const hasPlace = (factor: Factor): boolean => "arm" in open || ("unit" in open && isWork(factor));
  if (search.shape.isLong && !settingsIn(search).some(hasPlace)) return {};
  const [unit, arm] = [labels("unit"), labels("arm")];
  const mixed = mixedSettings(search, [unit, arm]);
  const isUsable = (factor: Factor): boolean =>
    !search.isMeasure(factor.column) &&
    !factor.column.includes(",") &&
    !factor.names.some(isDigest) &&
    valuesIn(factor) === factor.codes.length &&
    (isWork(factor) || crossing(unit, factor) !== "rare");
  // What was planned leaves a balanced grid.
  if (mixed.length === 0 || !mixed.every(isUsable) || usualSize(combined(unit, arm, ...mixed)) === null)
    return {};
  const unitColumn = "unit" in open ? (open.unit ?? unit.column) : undefined;
  // A person stays one unit, whatever each was given to do.
  const work = unitColumn === undefined || namesPerson(unitColumn) ? [] : mixed.filter(isWork);
  const settings = mixed.filter((factor) => !work.includes(factor));
  const arms = [...search.shape.where(({ name }) => namesIn(open.arm ?? "").includes(name)), ...settings];
  if (settings.length > 0 && !("arm" in open && areCrossed(arms, null))) return {};
  return {
    ...(work.length > 0 && { unit: [unitColumn, ...namesOf(work)].join() }),
    ...(settings.length > 0 && { arm: namesOf(arms).join() }),
  };
}
