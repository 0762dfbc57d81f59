// Runs that have the values of a pilot's run under another id.
import { groupBy } from "../common/group-by.js";
import type { RunTable } from "../logs/run-table.js";
import { type PlacedRuns, isPlaced } from "./context.js";
import { sharedColumns, valuesOf } from "./pilot-overlap.js";

/** Larger pilots are held only to their count, mean and SD. */
const MOST_COMPARED = 50_000;
/** Values that more of a pilot's runs share than this, such as pass and fail, tell nothing without their ids. */
const COARSE = 0.2;
const FEWEST = 8;

/** The rows that do, of each arm in which they are most of the runs that chance would not explain. */
export function renumberedRuns(
  pilot: RunTable,
  runs: PlacedRuns,
): { arm: number; runs: number; repeated: number[] }[] {
  const { table, armOf, units } = runs;
  const columns = sharedColumns(pilot, runs);
  if (columns.length === 0 || pilot.size > MOST_COMPARED || runs.rows.length > 2 * pilot.size) return [];
  const byValues = groupBy(pilot.unit.codes.keys(), (row) => valuesOf(pilot, columns, row));
  byValues.delete(null);
  // A fresh run is about as likely to have some pilot run's values as a pilot run is to have another's.
  const chance = [...byValues.values()].filter(({ length }) => length > 1).flat().length / pilot.size;
  if (chance > COARSE) return [];
  const isRenumbered = (row: number): boolean =>
    byValues
      .get(valuesOf(table, columns, row))
      ?.every(
        (earlier) => pilot.unit.names.get(pilot.unit.codes[earlier]!) !== units.ids.get(units.ofRow[row]!),
      ) ?? false;
  const placed = runs.rows.filter((row) => isPlaced(runs, row));
  return [...groupBy(placed, (row) => armOf[row]!)].flatMap(([arm, own]) => {
    const repeated = own.filter(isRenumbered);
    const isMost = repeated.length >= Math.max(FEWEST, (own.length * (1 + chance)) / 2);
    return isMost ? [{ arm, runs: own.length, repeated }] : [];
  });
}
