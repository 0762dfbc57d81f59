// The part of `run-count` about units of a paired design that are other units under new ids.
import type { AuditContext } from "../../audit/context.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { groupBy } from "../../common/group-by.js";
import { code, count, counted, listed, pluralOf } from "../../common/words.js";
import { metricColumns } from "../../design/measured.js";
import { SPENDING_COLUMNS, isSpent } from "../../logs/attempts.js";
import { isTime } from "../../logs/cut-offs.js";
import { randomBelow, seededRandom } from "../../stats/random.js";
import { sum } from "../../stats/sum.js";
import type { Fault } from "../rule.js";
import { rowEvidence, seeRows } from "./rows.js";

const MOST_UNITS = 5000;
/** So many amounts must come twice, and this share of the units be copies. */
const FEWEST = { originals: 8, share: 0.05 };
/** Among coarse amounts, units that agree under one arm mostly differ under another. Copies do so under this share. */
const MOST_PARTED = 0.2;
const LEVEL = 0.0001;

interface Unit {
  row: number;
  /** What its runs spent, by arm. */
  spent: string[];
  outcomes: string;
}

/** Tasks from one template may spend the same, but their outcomes then agree only by chance, and their times not at all. */
export function pastedUnits(runs: AuditContext): Fault | null {
  const { design, table } = runs;
  const columns = SPENDING_COLUMNS.filter((name) => table.has(name));
  if (
    design.assignment.level !== "run" ||
    design.units !== null ||
    design.arms.length < 2 ||
    columns.length === 0
  )
    return null;
  const units = unitsOf(runs, columns);
  const groups = [...groupBy(units, ({ spent }) => spent.join(";")).values()];
  const alike = groups.filter((group) => group.length > 1);
  const copies = alike.flatMap((group) => group.slice(1).map(({ row }) => row));
  if (alike.length < FEWEST.originals || copies.length < FEWEST.share * units.length) return null;
  if (alike.some((group) => group.some(({ outcomes }) => outcomes !== group[0].outcomes))) return null;
  if (new Set(units.map(({ spent }) => spent[0])).size < (1 - MOST_PARTED) * groups.length) return null;
  const shares = [...groupBy(groups, ([first]) => first.outcomes).values()].map(
    ({ length }) => length / groups.length,
  );
  const chance = sum(shares.map((share) => share ** 2)) ** copies.length;
  const isTimed = columns.some(isTime) && alike.length > groups.length / 2;
  if (chance >= LEVEL && !isTimed) return null;
  return {
    at: ["n"],
    message: `${count(copies.length)} of ${counted(units.length, design.inner.name)} have the very ${listed(columns.map(code))} and results of another, under every arm`,
    details: [
      `fresh ${pluralOf(design.inner.name)} do not agree so, so these are the same runs under new ids`,
      seeRows(table, copies),
    ],
    help: "take the copies out, and make those runs",
    evidence: { ...rowEvidence(table, copies), columns },
  };
}

/** Those with amounts under every arm; of a large log, a random few. */
function unitsOf(runs: AuditContext, columns: string[]): Unit[] {
  const { design, table, units, metrics, withheld } = runs;
  const random = seededRandom(0, "pasted units");
  const isRead = Uint8Array.from({ length: units.ids.length }, () =>
    Number(units.ids.length <= MOST_UNITS || randomBelow(random, units.ids.length) < MOST_UNITS),
  );
  const results = design.estimands.flatMap((estimand, index) =>
    metrics[index] && !metricColumns(estimand).some(isSpent) ? [metrics[index].values] : [],
  );
  const found = new Map<number, Unit>();
  placedByArm(runs).forEach((rows, arm) => {
    for (const row of rows) {
      const number = units.ofRow[row]!;
      if (!isRead[number] || withheld.has(row)) continue;
      const amounts = columns
        .map((column) => table.value(column, row))
        .filter((cell) => typeof cell === "number");
      if (!amounts.some((amount) => amount > 0)) continue;
      const unit = found.get(number) ?? { row, spent: design.arms.map(() => ""), outcomes: "" };
      unit.spent[arm] += `${amounts.join()} `;
      unit.outcomes += `${results.map((values) => values[row]).join()} `;
      found.set(number, unit);
    }
  });
  return [...found.values()].filter(({ spent }) => !spent.includes(""));
}
