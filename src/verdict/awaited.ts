// Whether an experiment is only waiting for more traffic.
import { type AuditContext, isSummed } from "../audit/context.js";
import { unitsAmong } from "../audit/slots.js";
import { totalOf } from "../audit/sums/accounts.js";
import { plannedDays } from "../design/model.js";
import { runCount } from "../rules/audit/run-count.js";
import { type Finding, stands } from "../rules/rule.js";
import type { AwaitedTraffic } from "./model.js";

/** For a log that is short of a look. Nobody makes live traffic come, so that is no fault if nothing else is. */
export function awaitedTraffic(runs: AuditContext, findings: Finding[]): AwaitedTraffic | null {
  const { design, progress, rows, stamped } = runs;
  const isTraffic = design.units === null && design.assignment.level !== "run" && !stamped;
  const [fault, ...others] = findings.filter(stands);
  const isOnlyShort =
    fault?.rule === runCount.name && others.length + progress.doubled.length + progress.extra.length === 0;
  if (!isTraffic || !isOnlyShort) return null;
  if (progress.day !== undefined) return { of: "days", reached: progress.day, due: plannedDays(design)! };
  const reached = isSummed(runs) ? totalOf(runs, rows, ({ units }) => units) : unitsAmong(runs, rows);
  // Undated days, and units that came but lack runs, need more than waiting.
  if (reached >= progress.units || plannedDays(design) !== null) return null;
  return { of: "units", reached, due: progress.units };
}
