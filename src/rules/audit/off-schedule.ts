import { code, counted, listed } from "../../common/words.js";
import { levelName } from "../../design/model.js";
import { placeOfRuns } from "../registration/facts.js";
import type { Fault } from "../rule.js";
import { type AuditContext, isPlaced, memberAt } from "../../audit/context.js";
import type { AuditRule } from "./audit-rule.js";
import { rowEvidence, seeRows } from "./rows.js";

const MOST_EXAMPLES = 3;

export const offSchedule: AuditRule = {
  name: "off-schedule",
  family: "audit",
  severity: "error",
  summary: "A unit ran under an arm that the schedule did not give it.",
  why: "The schedule makes the arms alike. Once units are moved between arms, a difference in the results may be one in the units. An index that restarts with each batch is a common cause.",
  bad: "# `ablint assign` gives t1 the arm short\ntask,arm,tokens\nt1,long,104",
  good: "task,arm,tokens\nt1,short,80",
  *check(context) {
    const foreign = context.table.has("plan_hash")
      ? context.rows.filter((row) => context.plansOf(row).length === 0)
      : [];
    if (foreign.length > 0) yield underAnotherPlan(context, foreign);
    if (context.design.assignment.level === "run") return;
    const fault = againstSchedule(context) ?? inTwoArms(context);
    if (fault) yield fault;
  },
};

function underAnotherPlan({ design, table }: AuditContext, rows: number[]): Fault {
  return {
    at: placeOfRuns(design.results === null),
    message: `the log has ${counted(rows.length, "run")} made under a plan that is not in this design's lock`,
    details: ["their `plan_hash` is neither the registration's nor an amendment's", seeRows(table, rows)],
    help: "move those runs to a log of their own; if the lock was replaced, restore it from version control",
    evidence: rowEvidence(table, rows),
  };
}

function againstSchedule(context: AuditContext): Fault | null {
  const { design, rows, armOf, units, dueArms } = context;
  if (dueArms === null) return null;
  const dueArm = (row: number): number => dueArms[units.ofRow[row]!]!;
  const memberOf = (row: number): number => memberAt(context, design.assignment.level, row);
  const isHeld = (row: number): boolean => isPlaced(context, row) && context.plansOf(row).length > 0;
  const elsewhere = rows.filter((row) => dueArm(row) !== armOf[row] && dueArm(row) !== -1 && isHeld(row));
  if (elsewhere.length === 0) return null;
  // Whatever had run when an amendment reassigned the arms keeps the arm that it had.
  const keepsArm = new Set(
    rows
      .filter((row) => isHeld(row) && context.plansOf(row).some(({ sameSchedule }) => !sameSchedule))
      .map(memberOf),
  );
  const strayed = elsewhere.filter((row) => !keepsArm.has(memberOf(row)));
  if (strayed.length === 0) return null;
  const name = (arm: number): string => code(design.arms[arm]!.name);
  return faultAbout(context, strayed, "under an arm that the schedule did not give", (row) => {
    return `ran under ${name(armOf[row]!)} instead of ${name(dueArm(row))}`;
  });
}

/** With or without a schedule, a unit or cluster that is given one arm cannot have two. */
function inTwoArms(context: AuditContext): Fault | null {
  const { design, rows, armOf, units } = context;
  if (units.isRowEach) return null;
  const firstArms = new Int32Array(units.ids.length).fill(-1);
  const memberOf = (row: number): number => memberAt(context, design.assignment.level, row);
  const switched = rows.filter((row) => {
    if (!isPlaced(context, row)) return false;
    if (firstArms[memberOf(row)] === -1) firstArms[memberOf(row)] = armOf[row]!;
    return firstArms[memberOf(row)] !== armOf[row];
  });
  if (switched.length === 0) return null;
  return faultAbout(context, switched, "under more than one arm", (row) => {
    const arms = [firstArms[memberOf(row)]!, armOf[row]!].map((arm) => code(design.arms[arm]!.name));
    return `ran under ${listed(arms)}`;
  });
}

function faultAbout(
  context: AuditContext,
  rows: number[],
  how: string,
  describe: (row: number) => string,
): Fault {
  const { design, table, units } = context;
  const { level } = design.assignment;
  const idOf = (member: number): string =>
    (level === "outer" ? units.clusters?.ids[member] : null) ?? units.ids.get(member)!;
  const examples = [...new Map(rows.map((row) => [memberAt(context, level, row), row]))];
  return {
    at: ["assignment"],
    message: `${counted(examples.length, levelName(design, level))} ran ${how}`,
    details: [
      ...examples.slice(0, MOST_EXAMPLES).map(([member, row]) => `${code(idOf(member))} ${describe(row)}`),
      seeRows(table, rows),
    ],
    help: "replace these runs with ones under the arm that `ablint assign --unit ID` gives",
    evidence: { ...rowEvidence(table, rows), units: examples.length },
  };
}
