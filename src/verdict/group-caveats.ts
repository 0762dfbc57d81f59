// The caveats of a claim that divides its units by a covariate.
import { type AuditContext, isSummed } from "../audit/context.js";
import { assignedArms, labelOf, listedCellOfEach, withinGroups } from "../audit/unit-labels.js";
import { code, count, counted, listed } from "../common/words.js";
import { comparedPairs } from "../design/factorial.js";
import { levelName } from "../design/model.js";
import { sum } from "../stats/sum.js";
import type { Caveat } from "./model.js";
import { assignedCounts } from "../rules/audit/sample-ratio-mismatch.js";
import { departure } from "../stats/contingency.js";
import { chiSquareTail } from "../stats/distributions.js";

const NOTABLY_UNEVEN = 0.05;

export function* groupCaveats(runs: AuditContext): Iterable<Caveat> {
  const { design, dueArms } = runs;
  const { cells, by, within } = design.analysis;
  const outside = cells ? unitsOutside(runs, cells) : 0;
  if (outside > 0)
    yield {
      rule: "run-count",
      text: `${counted(outside, design.inner.name)} with no listed ${listed(by.map(code), "or")} ${outside === 1 ? "is" : "are"} not compared`,
    };
  if (within.length === 0) return;
  const columns = listed(within.map(code));
  const unchecked =
    design.units === null || dueArms === null ? ", and their counts are not held to `weights`" : "";
  yield {
    rule: "sample-ratio-mismatch",
    text: `the arms are compared within each ${columns}${unchecked}${unchecked && splitText(runs)}`,
  };
  const alone = membersAlone(runs);
  if (alone > 0)
    yield {
      rule: "run-count",
      text: `${counted(alone, levelName(design, design.assignment.level))} had no other arm in the same ${columns} to be compared with`,
    };
}

/** The counts, if they are off their weights: a ramp-up does that, and so does an arm that loses units unlogged. */
function splitText(runs: AuditContext): string {
  const { arms, assignment } = runs.design;
  const counts = assignedCounts(runs);
  if (
    counts === null ||
    chiSquareTail(departure(counts, assignment.weights), arms.length - 1) >= NOTABLY_UNEVEN
  )
    return "";
  return ` (they are ${listed(
    arms.map(({ name }, arm) => `${count(counts[arm]!)} under ${code(name)}`),
    "and",
    4,
  )})`;
}

function unitsOutside(runs: AuditContext, cells: Record<string, string[]>): number {
  const rows = runs.rows.filter((row) => runs.analysed[row]);
  if (isSummed(runs)) {
    const isOutside = (keys: Map<string, string | null>): boolean =>
      Object.entries(cells).some(
        ([column, values]) => !values.map(labelOf).includes(labelOf(keys.get(column)!)),
      );
    return sum(
      rows.map((row) => runs.sums.groups.get(row)!).map(({ keys, units }) => (isOutside(keys) ? units : 0)),
    );
  }
  const cellOf = listedCellOfEach(runs, cells);
  return new Set(rows.map((row) => runs.units.ofRow[row]!).filter((unit) => cellOf[unit] === -1)).size;
}

/** Those whose group of `within` lacks an arm of every comparison. */
function membersAlone(runs: AuditContext): number {
  const { design, rows, armOf } = runs;
  const groups = new Map<unknown, { arms: Set<string>; members: number }>();
  const add = (key: unknown, arm: number, members: number): void => {
    if (arm < 0) return;
    if (!groups.has(key)) groups.set(key, { arms: new Set(), members: 0 });
    groups.get(key)!.arms.add(design.arms[arm]!.name);
    groups.get(key)!.members += members;
  };
  if (isSummed(runs))
    for (const row of rows) {
      const { keys, units } = runs.sums.groups.get(row)!;
      add(
        JSON.stringify(design.analysis.within.map((column) => labelOf(keys.get(column)!))),
        armOf[row]!,
        units,
      );
    }
  else {
    const groupOf = withinGroups(runs);
    assignedArms(runs).forEach((arm, member) => add(groupOf[member], arm, 1));
  }
  const pairs = comparedPairs(design);
  const alone = [...groups.values()].filter(
    ({ arms }) => !pairs.some(({ arm, reference }) => arms.has(arm) && arms.has(reference)),
  );
  return sum(alone.map(({ members }) => members));
}
