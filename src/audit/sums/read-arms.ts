// A table of one row an arm, as groups of units.
import { InputError } from "../../common/errors.js";
import { code, count, listed } from "../../common/words.js";
import { type Design, decides } from "../../design/model.js";
import { summariesOf } from "../../logs/arm-summaries.js";
import type { ArmSummary, RunTable } from "../../logs/run-table.js";
import { logName } from "../../logs/unknown-column.js";
import { PowerSums, variable } from "../../stats/power-sums.js";
import type { GroupMetric, SummedGroup } from "./model.js";

export function armGroups(design: Design, table: RunTable): Map<number, SummedGroup> {
  const deciding = design.estimands.filter(decides);
  requirePlain(design, table);
  const byEstimand = design.estimands.map((estimand) => {
    const found = summariesOf(table, estimand, deciding.length === 1 && decides(estimand));
    if (found.length > 0 || !decides(estimand)) return estimand.adjustFor.length > 0 ? [] : found;
    throw new InputError(
      `${logName(table)}: no row is said to be of ${code(estimand.metric)}\nGive each arm a row for ${listed(deciding.map(({ metric }) => code(metric)))}, named in a column \`metric\`.`,
    );
  });
  const groups = new Map<number, SummedGroup>();
  for (const [label, arm] of table.arm.names.entries()) {
    const own = byEstimand.map((summaries) => summaries.find(({ row }) => table.arm.codes[row] === label));
    const [first, ...others] = own.filter((_, index) => decides(design.estimands[index]!));
    if (!first && others.every((other) => !other)) continue;
    if (!first || others.some((other) => other?.count !== first.count))
      throw new InputError(
        `${logName(table)}: ${code(arm)} does not have the same count${first ? ` of ${count(first.count)}` : ""} for every metric, so some runs were lost\n\`ablint sql\` writes a query that accounts for them.`,
      );
    const { row, count: units } = first;
    const metrics = own.map((summary) => (summary ? metricOf(summary) : null));
    groups.set(row, {
      units,
      runs: units * design.repeats,
      fault: null,
      keys: new Map(),
      day: null,
      tenth: null,
      errored: 0,
      look: null,
      delivery: [],
      metrics,
    });
  }
  return groups;
}

function requirePlain(design: Design, table: RunTable): void {
  const deciding = design.estimands.filter(decides);
  const keys = Object.entries({
    adjust_for: deciding.some(({ adjustFor }) => adjustFor.length > 0),
    per: deciding.some(({ per }) => per !== null),
    cap: deciding.some(({ cap }) => cap?.kind === "amount"),
    by: design.analysis.by.length > 0,
    within: design.analysis.within.length > 0,
  }).flatMap(([key, isSet]) => (isSet ? [code(key)] : []));
  if (keys.length > 0)
    throw new InputError(
      `${logName(table)}: one row an arm is too little for a design with ${listed(keys)}\n\`ablint sql\` writes a query for the sums that it needs.`,
    );
}

function metricOf({ count: units, mean, squares, isRate }: ArmSummary): GroupMetric {
  const cubes = isRate ? squares * (1 - 2 * mean) : 0;
  const [least, most] = isRate ? [0, 1] : [-Infinity, Infinity];
  return {
    sums: new PowerSums(units, 1, 3, ({ length }) => [0, squares, cubes][length - 1]!),
    value: variable(1, mean),
    divisor: null,
    covariates: [],
    hasValues: true,
    lostRuns: 0,
    lostShare: 0,
    cutOffRuns: 0,
    crashed: { runs: 0, units: 0 },
    freeUnits: 0,
    uncapped: null,
    spread: {
      value: { count: units, least, most, sum: units * mean, squares: squares + units * mean ** 2 },
      divisor: null,
    },
  };
}
