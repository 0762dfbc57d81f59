// `unstable-split`, on what sums are grouped by: the day and order of a unit's first run, and the columns of `by`.
import type { SummedContext } from "../../audit/context.js";
import { totalOf, totalsByArm } from "../../audit/sums/accounts.js";
import type { SummedGroup } from "../../audit/sums/model.js";
import { labelOf } from "../../audit/unit-labels.js";
import { groupBy } from "../../common/group-by.js";
import { pText } from "../../common/p-value.js";
import { code, count, listed, pluralOf } from "../../common/words.js";
import { decides } from "../../design/model.js";
import { homogeneityP } from "../../stats/homogeneity.js";
import type { Fault } from "../rule.js";
import { followsWeights } from "./sample-ratio-mismatch.js";
import { UNSTABLE_LEVEL, unplacedFault } from "./unstable-split.js";

/** The three overlap, so only the first that finds fault is heard. */
export function unstableSums(context: SummedContext): Fault[] {
  const found = [unplacedLosses, unevenlyUnplaced, unstableShares].map((check) => [...check(context)]);
  return found.find(({ length }) => length > 0) ?? [];
}

function* unplacedLosses(context: SummedContext): Iterable<Fault> {
  const { design, rows } = context;
  const { by, within } = design.analysis;
  const hasLost = ({ metrics }: SummedGroup): boolean =>
    design.estimands.some(
      (each, index) => decides(each) && each.missing !== "drop" && metrics[index]!.lostRuns > 0,
    );
  for (const column of [...within, ...by]) {
    const lacking = totalOf(context, rows, (group) =>
      hasLost(group) && labelOf(group.keys.get(column)!) === null ? group.units : 0,
    );
    yield* unplacedFault(
      design,
      column,
      lacking,
      totalOf(context, rows, ({ units }) => units),
    );
  }
}

/** Sums do not show which runs broke, but if those lose their group or cell, one arm has more units without one. */
function* unevenlyUnplaced(context: SummedContext): Iterable<Fault> {
  const { design } = context;
  for (const column of [...design.analysis.within, ...design.analysis.by]) {
    const counts = [true, false].map((lacks) =>
      totalsByArm(context, ({ keys, units }) => ((keys.get(column) === null) === lacks ? units : 0)),
    );
    const p = homogeneityP([counts]);
    if (p === null || p >= UNSTABLE_LEVEL) continue;
    const byArm = design.arms.map(({ name }, arm) => `${count(counts[0]![arm]!)} under ${code(name)}`);
    yield {
      at: ["covariates"],
      message: `the arms differ in how many ${pluralOf(design.inner.name)} have no ${code(column)}`,
      details: [`there are ${listed(byArm)}, which is more uneven than chance explains (${pText(p)})`],
      help: `log ${code(column)} when the arm is given, so that a run which breaks still has it`,
      evidence: { column, counts, p },
    };
  }
}

function* unstableShares(context: SummedContext): Iterable<Fault> {
  const { design, sums, rows } = context;
  const { by, within } = design.analysis;
  if (!followsWeights(design)) return;

  const labelsIn =
    (columns: string[]) =>
    (row: number): string =>
      JSON.stringify(columns.map((column) => labelOf(sums.groups.get(row)!.keys.get(column)!)));
  const strata = [...groupBy(rows, labelsIn(within)).values()];
  const classes: [string | null, (row: number) => unknown][] = [
    [null, (row) => sums.groups.get(row)!.day],
    [null, (row) => sums.groups.get(row)!.tenth],
    ...by.map((column): [string, (row: number) => string] => [column, labelsIn([column])]),
  ];
  const tests = classes.flatMap(([column, classOf]) => {
    const tables = strata.map((own) =>
      [...groupBy(own, classOf).values()].map((same) =>
        totalsByArm({ ...context, rows: same }, ({ units }) => units),
      ),
    );
    const p = homogeneityP(tables);
    return p === null ? [] : [{ column, p }];
  });
  const [worst] = tests.toSorted((one, other) => one.p - other.p);
  if (!worst || worst.p >= UNSTABLE_LEVEL / tests.length) return;
  const { column, p } = worst;
  const members = pluralOf(design.inner.name);
  yield {
    at: ["assignment"],
    message: `the arms' shares of ${members} differ ${column ? `by ${code(column)}` : "over time"}${within.length > 0 ? `, even within one ${listed(within.map(code))}` : ""}`,
    details: [
      `that is more uneven than chance explains (${pText(p)}), so the arms do not hold the same kind of ${members}`,
    ],
    help: `if the split was changed on purpose, register ${code(`analysis.within: [${[...within, column ?? "phase"].join(", ")}]`)}`,
    evidence: { column, p },
  };
}
