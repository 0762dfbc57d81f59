// Where no column claims to be the arm, whatever else was varied by plan is part of the arm or of the unit.
import type { Labels } from "../run-table.js";
import { namesIn } from "./column-names.js";
import { isDigest } from "./column.js";
import { areCrossed, isParameter, mixedSettings, type ArmSearch } from "./find-arm.js";
import { namesOf } from "./find-unit.js";
import { describesWork } from "./name-hints.js";
import { crossing, valuesIn, type Factor } from "./shape.js";

/** The choices that change. The unit's stays as it is without `unitColumn`. */
export function withPlanned(
  search: ArmSearch,
  unit: Labels,
  arm: Labels,
  unitColumn: string | undefined,
  armColumn: string | undefined,
): { unit?: string; arm?: string } {
  const mixed = mixedSettings(search, [unit, arm]);
  const isPlanned = (factor: Factor): boolean =>
    !search.isMeasure(factor.column) &&
    !factor.column.includes(",") &&
    !factor.names.some(isDigest) &&
    valuesIn(factor) === factor.codes.length &&
    crossing(unit, factor) === "grid";
  if (mixed.length === 0 || !mixed.every(isPlanned)) return {};
  const work = mixed.filter(
    (factor) => unitColumn !== undefined && (describesWork(factor.column) || isParameter(factor)),
  );
  const settings = mixed.filter((factor) => !work.includes(factor));
  const arms = [...search.shape.where(({ name }) => namesIn(armColumn ?? "").includes(name)), ...settings];
  if (settings.length > 0 && !areCrossed(arms, null)) return {};
  return {
    ...(work.length > 0 && { unit: [unitColumn, ...namesOf(work)].join() }),
    ...(settings.length > 0 && { arm: namesOf(arms).join() }),
  };
}
