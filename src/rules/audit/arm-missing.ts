import { didYouMean } from "../../common/nearest.js";
import { code, count, counted, listed, percent } from "../../common/words.js";
import type { Fault } from "../rule.js";
import type { AuditContext } from "../../audit/context.js";
import type { AuditRule } from "./audit-rule.js";
import { rowEvidence, seeRows } from "./rows.js";

export const armMissing: AuditRule = {
  name: "arm-missing",
  family: "audit",
  severity: "error",
  summary: "Logged runs have no arm, or an arm that the design lacks.",
  why: "Runs that lose their arm are rarely a random sample: they took another path, such as a restart that skipped the wrapper. Dropping them, or guessing their arm, biases the comparison.",
  bad: "task,arm,tokens\nt1,short,80\nt2,,104",
  good: "task,arm,tokens\nt1,short,80\nt2,long,104",
  *check(context) {
    const { table, rows, armOf } = context;
    const lost = rows.filter((row) => armOf[row] === -1);
    const blank = lost.filter((row) => table.arm.codes[row] === -1);
    const named = lost.filter((row) => table.arm.codes[row] !== -1);
    if (blank.length > 0) yield withoutArm(context, blank);
    if (named.length > 0) yield underUnknownArms(context, named);
  },
};

function withoutArm({ table, rows }: AuditContext, blank: number[]): Fault {
  return {
    at: ["arms"],
    message: `${count(blank.length)} of ${counted(rows.length, "run")} ${blank.length === 1 ? "has" : "have"} no arm`,
    details: [
      `${percent(blank.length / rows.length)} of the runs cannot be compared, and they may differ from the rest`,
      seeRows(table, blank),
    ],
    help: "make these runs again through `ablint run`, which logs the arm before each one starts",
    evidence: rowEvidence(table, blank),
  };
}

function underUnknownArms({ design, table }: AuditContext, named: number[]): Fault {
  const unknown = [...new Set(named.map((row) => table.arm.names[table.arm.codes[row]!]!))];
  const arms = design.arms.map(({ name }) => name);
  const hint = unknown.length === 1 ? didYouMean(unknown[0]!, arms) : "";
  return {
    at: ["arms"],
    message: `the log has ${counted(named.length, "run")} under ${listed(unknown.map(code), "and", 4)}, which the design does not have${hint}`,
    details: [`its arms are ${listed(arms.map(code))}`, seeRows(table, named)],
    help: "correct the names in the log, name the arm's column in `results.columns`, or leave other experiments' runs out with `results.where`",
    evidence: { ...rowEvidence(table, named), arms: unknown.slice(0, 100) },
  };
}
