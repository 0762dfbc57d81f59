// The audit of results that come as sums. Each rule is the one that a log is held to, on what the sums still show.
import { type SummedContext, isShortOfLook } from "../../audit/context.js";
import { DAY, dayOf } from "../../audit/days.js";
import { totalOf } from "../../audit/sums/accounts.js";
import { spanOfSums } from "../../audit/sums/match.js";
import type { UnitFault } from "../../audit/sums/model.js";
import { code, count, counted, listed, pluralOf } from "../../common/words.js";
import { plannedDays } from "../../design/model.js";
import type { Fault, Rule } from "../rule.js";
import { armMissing } from "./arm-missing.js";
import { offSchedule } from "./off-schedule.js";
import { runCount, tooFewDays } from "./run-count.js";
import { sampleRatioMismatch } from "./sample-ratio-mismatch.js";
import { unevenExclusions } from "./uneven-exclusions.js";
import { reusedResults } from "./reused-results.js";
import { type SummedAudit, pilotAgain } from "./summed-reuse.js";
import { unstableSums } from "./summed-splits.js";
import { failedDeliveries, treatmentNotDelivered } from "./treatment-not-delivered.js";
import { unstableSplit } from "./unstable-split.js";
import { planMismatch } from "./plan-mismatch.js";
import { unevenLosses } from "./summed-losses.js";
import { unlikeSums } from "./summed-mismatch.js";

export const SUMMED_RULES: Rule<SummedAudit>[] = [
  { ...armMissing, check: strayArms },
  { ...offSchedule, check: underTwoArms },
  sampleRatioMismatch,
  { ...runCount, check: miscounts },
  { ...unevenExclusions, check: unevenLosses },
  { ...treatmentNotDelivered, check: failedDeliveries },
  { ...reusedResults, check: pilotAgain },
  { ...unstableSplit, check: unstableSums },
  { ...planMismatch, check: unlikeSums },
];

function withFault(context: SummedContext, fault: UnitFault, of: "units" | "runs" = "units"): number {
  return totalOf(context, context.rows, (group) => (group.fault === fault ? group[of] : 0));
}

function* strayArms(context: SummedContext): Iterable<Fault> {
  const { design, table, rows, armOf } = context;
  const blank = withFault(context, "no arm");
  if (blank > 0)
    yield {
      at: ["arms"],
      message: `a run has no arm for ${counted(blank, design.inner.name)}`,
      details: ["they cannot be compared, and they may differ from the rest"],
      help: "give the query a table or view in which every run has its arm, and leave other experiments' rows out with `results.where`",
      evidence: { units: blank },
    };
  const strays = rows.filter((row) => armOf[row] === -1 && table.arm.codes[row] !== -1);
  const arms = [...new Set(strays.map((row) => table.arm.names[table.arm.codes[row]!]!))];
  if (strays.length > 0)
    yield {
      at: ["arms"],
      message: `the sums have ${counted(
        totalOf(context, strays, ({ units }) => units),
        design.inner.name,
      )} under ${listed(arms.map(code), "and", 4)}, which the design does not have`,
      details: [`its arms are ${listed(design.arms.map(({ name }) => code(name)))}`],
      help: "correct the names, name the arm's column in `results.columns`, or leave other experiments' runs out with `results.where`",
      evidence: { arms: arms.slice(0, 100) },
    };
}

function* underTwoArms(context: SummedContext): Iterable<Fault> {
  const units = withFault(context, "two arms");
  if (units === 0) return;
  yield {
    at: ["assignment"],
    message: `${counted(units, context.design.inner.name)} ran under more than one arm`,
    details: ["the plan gives each just one, so they count under neither"],
    help: "mend the assignment, and run again; if the table has each one's first arm, sum a view that gives it to all their rows",
    evidence: { units },
  };
}

function* miscounts(context: SummedContext): Iterable<Fault> {
  const { design, progress } = context;
  const { name } = design.inner;
  const [nameless, doubled] = [withFault(context, "no unit", "runs"), withFault(context, "doubled")];
  if (nameless > 0)
    yield {
      at: ["unit"],
      message: `no ${name} is named in ${counted(nameless, "run")}`,
      help: `give every row its ${name}, or name the right column in \`results.columns.unit\``,
      evidence: { extra: nameless },
    };
  if (doubled > 0)
    yield {
      at: ["repeats"],
      message: `${counted(doubled, name)} ${doubled === 1 ? "has" : "have"} more than the planned ${counted(design.repeats, "run")}`,
      help: `sum a view without the doubled rows; if a ${name} may have any number, record \`repeats: varies\` with \`ablint amend\``,
      evidence: { doubled },
    };
  const isOff = progress.extra.length > 0 || isShortOfLook({ ...progress, doubled: [] });
  const fault =
    tooFewDays(context) ?? (isOff ? (progress.day === undefined ? offCount : tooManyDays)(context) : null);
  if (fault) yield fault;
}

function offCount(context: SummedContext): Fault {
  const { design, progress, rows, sums } = context;
  const logged = totalOf(context, rows, ({ units }) => units);
  const when = progress.look < progress.runsByLook.length ? `by look ${progress.look}` : "in all";
  const first = sums.isQueried
    ? "name the column that dates the runs in `ablint sql --time`, so that the query takes those that came first"
    : `sum only the ${pluralOf(design.inner.name)} that came first`;
  const dated = "say when the first and the last run started, in columns `started_at` and `last_started_at`";
  const step =
    plannedDays(design) !== null ? dated : logged < progress.units ? "let the experiment go on" : first;
  return {
    at: ["n"],
    message: `the sums have ${counted(logged, design.inner.name)}, and the plan has ${count(progress.units)} ${when}`,
    help: `${step}; if the plan has changed, record that with \`ablint amend\``,
    evidence: { planned: progress.units, units: logged },
  };
}

function tooManyDays({ design, table, rows, sums }: SummedContext): Fault {
  const days = plannedDays(design)!;
  const { first, last, row } = spanOfSums(table, rows)!;
  const end = daysAfter(table.value("started_at", row), days);
  return {
    at: ["traffic", "days"],
    message: `the sums run into day ${count(dayOf(last, first))}, and the plan has ${counted(days, "day")}`,
    help:
      sums.isQueried && end !== null
        ? `run the query of ${code(`ablint sql --until "${end}"`)}, which leaves the later runs out`
        : `sum only the runs of the first ${counted(days, "day")}`,
    evidence: { days, until: end },
  };
}

/** Spelt as the database spelt it, since one that keeps times as text compares them so. */
function daysAfter(logged: unknown, days: number): string | null {
  if (typeof logged === "number")
    return String(logged + ((days * DAY) / 1000) * 1000 ** Math.floor((Math.log10(logged) - 8) / 3));
  const [, date, clock] = /^(\d{4}-\d\d-\d\d)([\w :.+-]*)$/.exec(String(logged)) ?? [];
  return date === undefined
    ? null
    : new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10) + clock!;
}
