import { type Overlap, overlapsWith } from "../../audit/pilot-overlap.js";
import { at } from "../../common/at.js";
import { groupBy } from "../../common/group-by.js";
import { code, count, counted, listed } from "../../common/words.js";
import { sum } from "../../stats/sum.js";
import { placeOfRuns } from "../registration/facts.js";
import type { Audit, AuditRule } from "./audit-rule.js";
import { keptFiguresAgain } from "./recorded-reuse.js";
import { rowEvidence, seeRows } from "./rows.js";
import { renumberedRuns } from "../../audit/renumbered-pilot.js";
import type { RunTable } from "../../logs/run-table.js";
import type { Fault } from "../rule.js";
import { lazy } from "../../common/lazy.js";

/** Standard errors by which runs must agree with their counterparts more often than with other repeats. */
const BEYOND_CHANCE = 3.5;

/** The share of an arm's runs from which it largely repeats the pilot. */
const LARGELY = 0.5;

/** Values such as pass and fail, in which runs of different units agree more often than this, tell little. */
const COARSE = 0.2;

/** Without repeats, how many runs must agree: in fine values, in coarse ones, and in coarse ones to cost the verdict. */
const FEWEST = { fine: 4, coarse: 20, coarseError: 100 };

export const reusedResults: AuditRule = {
  name: "reused-results",
  family: "audit",
  severity: "error",
  milder: "warning",
  summary: "The results are, or largely repeat, the pilot's runs.",
  why: "An experiment is usually run because its pilot looked good, so those runs cannot also confirm it. Runs are matched, even under new ids, on their metrics and on the money, tokens and time that both logs have. Under half of an arm is a warning. A deterministic system also repeats itself, so log the time or cost of each run to tell a rerun from a copy.",
  bad: "pilot: pilot.csv\nresults: copy-of-pilot.csv",
  good: "pilot: pilot.csv\nresults: runs.jsonl # made after registration",
  *check(context) {
    const { design, table, pilot } = context;
    if (design.purpose === "pilot" || design.assignment.rule === "historical") return;
    if (pilot === null) return yield* keptFiguresAgain(context);
    const alike = overlapsWith(pilot, context).filter((overlap) => isCopied(overlap) || isUncanny(overlap));
    const found = [...groupBy(alike, ({ arm }) => arm).values()].map((ofArm) =>
      ofArm.reduce((most, each) => (each.repeated.length > most.repeated.length ? each : most)),
    );
    if (found.length === 0) return yield* underOtherIds(context, pilot);
    const rows = found.flatMap(({ repeated }) => repeated).sort((first, second) => first - second);
    const large = found.filter((overlap) => copies(overlap) >= LARGELY * overlap.runs);
    // A system that is deterministic gives its control's runs again; but then the other arms' are news.
    const isForeknown =
      large.length === design.arms.length && (!large.some(isCoarse) || rows.length >= FEWEST.coarseError);
    const arms = listed(found.map(({ arm }) => code(at(design.arms, arm).name)));
    yield {
      at: placeOfRuns(design.results === null),
      severity: large.some(isCopied) || isForeknown ? "error" : "warning",
      message: `${count(rows.length)} of ${counted(sum(found.map(({ runs }) => runs)), "run")} under ${arms} have the very values that they had in the pilot`,
      details: [
        found.some(isCopied)
          ? "fresh runs of the same units agree far less often than that"
          : "either they are the pilot's runs, or these units always give the same result, which was then known when the plan was made",
        seeRows(table, rows),
      ],
      help: "run the registered schedule afresh, with any cache turned off, and on other units if these always give the same result",
      evidence: rowEvidence(table, rows),
    };
  },
};

function* underOtherIds(context: Audit, pilot: RunTable): Iterable<Fault> {
  const { design, table } = context;
  const found = renumberedRuns(pilot, context);
  if (found.length === 0) {
    // Passes and fails tell only by their totals.
    const ids = lazy(() => new Set(table.unit.names));
    if (pilot.size === context.rows.length && [...pilot.unit.names].some((id) => !ids().has(id)))
      yield* keptFiguresAgain(context);
    return;
  }
  const rows = found.flatMap(({ repeated }) => repeated).sort((first, second) => first - second);
  const arms = listed(found.map(({ arm }) => code(at(design.arms, arm).name)));
  yield {
    at: placeOfRuns(design.results === null),
    // A deterministic control gives its runs again, whatever they are called.
    severity: found.length === design.arms.length ? "error" : "warning",
    message: `${count(rows.length)} of ${counted(sum(found.map(({ runs }) => runs)), "run")} under ${arms} have the very values of the pilot's runs, under other ids`,
    details: [seeRows(table, rows)],
    help: "run the registered schedule afresh, with any cache turned off, and on other units if these always give the same result",
    evidence: rowEvidence(table, rows),
  };
}

/** Whether repeats show that runs vary, and these vary too little from the pilot's. */
function isCopied({ counterparts, repeats }: Overlap): boolean {
  if (repeats.pairs === 0) return false;
  const pooled = (counterparts.same + repeats.same) / (counterparts.pairs + repeats.pairs);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / counterparts.pairs + 1 / repeats.pairs));
  return error > 0 && counterparts.share - repeats.share > BEYOND_CHANCE * error;
}

/** Whether the runs are the pilot's or as good as, where too few repeats vary to tell which. */
function isUncanny(overlap: Overlap): boolean {
  const { counterparts, repeats, strangers, runs } = overlap;
  if (strangers > 1 - COARSE) return false;
  return isCoarse(overlap)
    ? counterparts.share === 1 &&
        counterparts.pairs >= Math.max(FEWEST.coarse, LARGELY * runs) &&
        repeats.share > 1 - COARSE
    : counterparts.share >= 0.9 && counterparts.same >= FEWEST.fine;
}

function isCoarse({ strangers }: Overlap): boolean {
  return strangers > COARSE;
}

/** How many runs agree beyond those that would have if fresh. */
function copies(overlap: Overlap): number {
  const { counterparts, repeats } = overlap;
  const byChance = isCopied(overlap) ? repeats.share : 0;
  return (counterparts.same - byChance * counterparts.pairs) / (1 - byChance) + 1e-9;
}
