import { code, count, counted, listed, pluralOf } from "../../common/words.js";
import type { Fault } from "../rule.js";
import { type AuditContext, isComplete, memberAt } from "../../audit/context.js";
import { TRAFFIC_WINDOW } from "../../audit/look-reached.js";
import { type Design, plannedDays } from "../../design/model.js";
import type { AuditRule } from "./audit-rule.js";
import { pastedRuns } from "./pasted-runs.js";
import { rowEvidence, seeRows } from "./rows.js";
import { unitsAmong } from "../../audit/slots.js";
import { pastedUnits } from "./pasted-units.js";

export const runCount: AuditRule = {
  name: "run-count",
  family: "audit",
  severity: "error",
  summary: "The log stops short of a planned look, or has doubled, copied or extra runs.",
  why: "Stopping when the numbers look good, adding runs until they do, or running the bad ones again makes a false win far more likely than alpha. Runs that are absent here and there count as lost. Without `units`, a count within 5% of the plan's will do, as will a larger, dated log. With `traffic.days`, any count will do once the log reaches the last day.",
  bad: "# 12 tasks × 2 arms × 2 repeats are planned\n30 runs are logged",
  good: "48 runs are logged",
  *check(context) {
    const fault =
      tooFewDays(context) ??
      (isComplete(context.progress)
        ? (outerMiscount(context) ?? pastedRuns(context) ?? pastedUnits(context))
        : miscount(context));
    if (fault) yield fault;
  },
};

export function tooFewDays({ design, progress: { day } }: AuditContext): Fault | null {
  const days = plannedDays(design);
  if (days === null || day === undefined || day >= days) return null;
  return {
    at: ["traffic", "days"],
    message: `the log ends on day ${count(day)} of ${count(days)}`,
    details: ["a day is 24 hours, counted from the first run"],
    help: "let the experiment run into its last day; if the plan has changed, record that with `ablint amend`",
    evidence: { day, days },
  };
}

function miscount(context: AuditContext): Fault {
  const { design, table, rows, progress } = context;
  const { missing, doubled, extra, look, runsByLook, unitsByLook } = progress;
  const due = runsByLook[look - 1]!;
  const kinds = Object.entries({ missing, doubled: doubled.length, extra: extra.length });
  const found = kinds
    .filter(([, runs]) => runs > 0)
    .map(([kind, runs]) => `${counted(runs, "run")} ${runs === 1 ? "is" : "are"} ${kind}`);
  const when = look < runsByLook.length ? `by look ${look}` : "in all";
  return {
    at: [design.units === null ? "n" : "units"],
    message: listed(found),
    details: [
      unitsByLook
        ? `the plan has ${plannedUnits(design, unitsByLook)}, and the log has ${count(unitsAmong(context, rows))}`
        : `the plan has ${counted(due, "run")} ${when}, and the log has ${count(rows.length)}`,
      ...(missing > 0 ? [`missing: ${gapsText(context)}`] : []),
      ...(doubled.length > 0 ? [`doubled: ${seeRows(table, doubled)}`] : []),
      ...(doubled.length > 0 && context.units.twins
        ? [`ids such as ${listed(context.units.twins.map(code))} are taken for one`]
        : []),
      ...(extra.length > 0 ? [`extra, ${whyExtra(context)}: ${seeRows(table, extra)}`] : []),
    ],
    help: helpFor(context),
    evidence: {
      ...rowEvidence(table, doubled.concat(extra)),
      ...Object.fromEntries(kinds),
      planned: due,
      runs: rows.length,
    },
  };
}

function plannedUnits(design: Design, unitsByLook: number[]): string {
  const early = unitsByLook.slice(0, -1);
  const looks = early.length > 0 ? ` (with looks at ${listed(early.map(count))})` : "";
  return counted(design.inner.count, design.inner.name) + looks;
}

function gapsText({ design, units, progress }: AuditContext): string {
  const gaps = progress.gaps.map(({ unit, arm, runs }) => {
    if (unit === null)
      return `${counted(runs, "run")} of ${pluralOf(design.inner.name)} that the log never names`;
    return `${count(runs)} of ${code(units.ids.get(unit)!)}${arm === null ? "" : ` under ${code(design.arms[arm]!.name)}`}`;
  });
  const rest = progress.gaps.reduce((left, { runs }) => left - runs, progress.missing);
  return listed(rest > 0 ? [...gaps, `${count(rest)} more`] : gaps);
}

function whyExtra({ design, units, progress }: AuditContext): string {
  const unit = units.ofRow[progress.extra[0]!]!;
  if (unit === -1) return `as no ${design.inner.name} is named`;
  const id = code(units.ids.get(unit)!);
  if (unit >= units.known) return `as ${id} is not in \`units\``;
  return design.units === null
    ? `as ${id} comes after the planned ${pluralOf(design.inner.name)}`
    : `as ${id} is not due yet`;
}

function helpFor({ design, progress, rows }: AuditContext): string {
  const logged = progress.unitsByLook ? Infinity : rows.length;
  const { missing, doubled, extra, runsByLook } = progress;
  const nextLook = runsByLook.slice(0, -1).find((runs) => runs > logged);
  const steps: [boolean, string][] = [
    [
      missing > 0,
      `make the missing runs (\`ablint run\` resumes where it stopped)${nextLook === undefined ? "" : `, up to the next look at ${count(nextLook)}`}`,
    ],
    [
      doubled.length > 0,
      "keep the first of each doubled run, as only `analysis.retry` allows a second attempt (or, if they are further repeats, number them so)",
    ],
    [
      extra.length > 0,
      `correct the extra runs' ids, or move them to another log${design.units === null ? ", or date the runs in `started_at` so that the first can be told" : ""}`,
    ],
  ];
  const needed = steps.filter(([applies]) => applies).map(([, step]) => step);
  return `${needed.join("; ")}; if the plan has changed, record that with \`ablint amend\``;
}

/** The right number of units may still lie in the wrong number of clusters. */
function outerMiscount(context: AuditContext): Fault | null {
  const { design, units, rows, progress } = context;
  const { outer, inner } = design;
  if (progress.skipped > 0) return null;
  if (!outer || !units.clusters || design.units || progress.look < progress.runsByLook.length) return null;
  const seen = new Uint8Array(units.clusters.ids.length);
  for (const row of rows) seen[memberAt(context, "outer", row)] = 1;
  const logged = seen.reduce((total, isSeen) => total + isSeen, 0);
  const slack = progress.missed !== null || progress.late > 0 ? TRAFFIC_WINDOW : 0;
  if (Math.abs(logged - outer.count) <= slack * outer.count) return null;
  return {
    at: ["n"],
    message: `the ${pluralOf(inner.name)} come from ${counted(logged, outer.name)}, and the plan has ${count(outer.count)}`,
    help: `correct the log's ${code(outer.name)} column, or record the change with \`ablint amend\``,
    evidence: { planned: outer.count, logged },
  };
}
