// The part of `run-order` about failures that were run again at the end, and replaced.
import { type AuditContext, isPlaced } from "../../audit/context.js";
import { pText } from "../../common/p-value.js";
import { code, counted } from "../../common/words.js";
import { lowerIsBetter } from "../../design/missing.js";
import { runTimes } from "../../logs/run-times.js";
import { independenceP } from "../../stats/contingency.js";
import type { Fault } from "../rule.js";
import { rowEvidence, seeRows } from "./rows.js";

const LEVEL = 0.0001;

/** A slow arm may well finish last. But its earlier runs then have failures too. */
export function* lateFailures(runs: AuditContext): Iterable<Fault> {
  const { design, table, rows, armOf, metrics } = runs;
  const times = runTimes(table)?.earliest;
  if (!times || design.arms.length < 2 || design.estimands.every(({ type }) => type !== "binary")) return;
  const ends = design.arms.map(() => -Infinity);
  for (const row of rows)
    if (isPlaced(runs, row) && times[row]! > ends[armOf[row]!]!) ends[armOf[row]!] = times[row]!;
  const firstEnd = Math.min(...ends);
  for (const [index, estimand] of design.estimands.entries()) {
    const values = metrics[index]?.values;
    if (!values || estimand.type !== "binary") continue;
    const failure = Number(lowerIsBetter(estimand));
    for (const [arm, { name }] of design.arms.entries()) {
      const isOwn = (row: number): boolean => armOf[row] === arm && !Number.isNaN(values[row]! + times[row]!);
      const isLate = (row: number): boolean => times[row]! > firstEnd;
      if (rows.some((row) => isOwn(row) && !isLate(row) && values[row] === failure)) continue;
      const own = rows.filter(isOwn);
      const late = own.filter(isLate);
      const [early, failed] = [
        own.length - late.length,
        late.filter((row) => values[row] === failure).length,
      ];
      if (early === 0 || failed === 0) continue;
      const p = independenceP(
        [
          [0, early],
          [failed, late.length - failed],
        ],
        LEVEL,
      );
      if (p >= LEVEL) continue;
      yield {
        at: ["arms", name],
        message: `${code(name)} fails on ${code(estimand.metric)} only in the ${counted(late.length, "run")} that it made after another arm had finished`,
        details: [
          `none of its ${counted(early, "earlier run")} failed, which chance does not explain (${pText(p)})`,
          "that is how a log looks when failures are run again and replaced",
          seeRows(table, late),
        ],
        help: "put the first attempts back, as only `analysis.retry` allows a second one",
        evidence: { ...rowEvidence(table, late), metric: estimand.metric, arm: name, p },
      };
      return;
    }
  }
}
