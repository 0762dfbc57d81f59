// Whether several rows of counts have the same shares, inside each of some groups, by Pearson's statistic.
import { columnTotals, departure } from "./contingency.js";
import { chiSquareTail } from "./distributions.js";
import { sum } from "./sum.js";

const LEAST_EXPECTED = 5;

/** Each table is a group's. Rows that expect under 5 in some column are pooled, and the groups' statistics added. */
export function homogeneityP(tables: readonly number[][][]): number | null {
  let [statistic, degrees] = [0, 0];
  for (const table of tables) {
    const totals = columnTotals(table);
    const filled = totals.filter((total) => total > 0);
    if (filled.length < 2) continue;
    const rows = pooled(table, (LEAST_EXPECTED * sum(totals)) / Math.min(...filled));
    for (const row of rows) statistic += departure(row, totals);
    degrees += (rows.length - 1) * (filled.length - 1);
  }
  return degrees > 0 ? chiSquareTail(statistic, degrees) : null;
}

/** Whether some column's share rises with the rows' `classes`: Mantel's test over the groups, for the column that leans most. */
export function trendP(tables: readonly { classes: number[]; counts: number[][] }[]): number | null {
  const columns = tables[0]?.counts[0]?.length ?? 0;
  const squares = Array.from({ length: columns }, (_, column) => {
    let [excess, variance] = [0, 0];
    for (const { classes, counts } of tables) {
      const [sizes, own] = [counts.map(sum), counts.map((row) => row[column]!)];
      const [all, drawn] = [sum(sizes), sum(own)];
      if (all < 2) continue;
      const mean = sum(classes.map((score, row) => score * sizes[row]!)) / all;
      excess += sum(classes.map((score, row) => (score - mean) * own[row]!));
      variance +=
        (sum(classes.map((score, row) => (score - mean) ** 2 * sizes[row]!)) * drawn * (all - drawn)) /
        (all * (all - 1));
    }
    return variance > 0 ? excess ** 2 / variance : 0;
  });
  // Two columns mirror each other.
  return columns < 2
    ? null
    : Math.min(1, (columns === 2 ? 1 : columns) * chiSquareTail(Math.max(...squares), 1));
}

/** Neighbours are joined until each has `least`, so that rows in order of time stay in order. */
function pooled(table: number[][], least: number): number[][] {
  const rows: number[][] = [];
  for (const row of table) {
    const last = rows.at(-1);
    if (last && sum(last) < least) rows[rows.length - 1] = columnTotals([last, row]);
    else rows.push(row);
  }
  if (rows.length > 1 && sum(rows.at(-1)!) < least) rows.push(columnTotals(rows.splice(-2)));
  return rows;
}
