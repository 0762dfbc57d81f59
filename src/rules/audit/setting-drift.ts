import type { AuditContext } from "../../audit/context.js";
import { type Json, asText, flatten, isObject } from "../../common/json.js";
import { code, count, counted, listed } from "../../common/words.js";
import { comparable } from "../../design/expression/values.js";
import type { Design } from "../../design/model.js";
import type { KeyPath } from "../../design/place.js";
import { judgedAgainst } from "../../design/preference.js";
import { keyOf } from "../../logs/table/column-names.js";
import type { Fault } from "../rule.js";
import type { AuditRule } from "./audit-rule.js";
import { rowEvidence, seeRows } from "./rows.js";
import { unplannedSettings } from "./unplanned-settings.js";
import { placedByArm } from "../../audit/placed-rows.js";

export const settingDrift: AuditRule = {
  name: "setting-drift",
  family: "audit",
  severity: "error",
  summary:
    "A logged column contradicts `environment.fixed` or the arm's settings, a model, version, judge or limit differs between arms whose settings do not explain it, or runs are marked as mocked.",
  why: "A harness fix or a model update that lands halfway is a second treatment. If it falls unevenly on the arms, it passes for their effect. Undeclared columns are read too: `model`, `provider`, `version`, `temperature`, `judge`, limits such as `max_turns`, and flags such as `mock` or `cache_hit`. These may differ between arms that are only names, or that differ in a setting such as `llm`, `build`, `agent` or `config`. An empty cell contradicts nothing.",
  bad: "# environment: { fixed: { harness: v3 } }\ntask,arm,harness\nt1,short,v3\nt2,short,v4",
  good: "task,arm,harness\nt1,short,v3\nt2,short,v3",
  *caveats(context) {
    const unlogged = unloggedSettings(context);
    if (unlogged.length > 0) yield `the log does not record ${listed(unlogged.map(code), "or", 4)}`;
  },
  *check(context) {
    for (const setting of declaredSettings(context.design).filter((name) => context.table.has(name))) {
      const drifted = driftedRows(context, setting);
      if (drifted.length > 0) yield drift(context, setting, drifted);
    }
    yield* unplannedSettings(context, declaredSettings(context.design));
  },
};

/** A column that is named after a metric holds that metric, and `arm` is the business of other rules. */
export function declaredSettings(design: Design): string[] {
  const taken = new Set(["arm", ...design.estimands.map(({ metric }) => keyOf(metric))]);
  // A judgement is of two arms, so neither's settings describe its row.
  const arms = judgedAgainst(design) === null ? design.arms : [];
  const maps = [design.environment.fixed, ...arms.map(({ settings }) => settings)];
  const names = new Set(maps.flatMap((map) => [...flatten(map).keys()]));
  return [...names].filter((name) => !taken.has(keyOf(name)));
}

/** `ablint run` hands each run its arm's settings, and names the plan that holds them. */
export function unloggedSettings({ design, table, stamped }: AuditContext): string[] {
  const fixed = flatten(design.environment.fixed);
  return declaredSettings(design).filter((name) => !table.has(name) && (!stamped || fixed.has(name)));
}

/** One value for each plan that the row may have been run under; undefined where that plan sets none. */
function plannedValues(context: AuditContext, setting: string, row: number): (Json | undefined)[] {
  const arm = context.design.arms[context.armOf[row]!]?.name ?? "";
  return context.plansOf(row).map(({ settings }) => settings.get(arm)?.get(setting));
}

/** An arm's rows mostly repeat its last, and are then not judged again. */
function driftedRows(context: AuditContext, setting: string): number[] {
  const drifted: number[] = [];
  const { table } = context;
  const isAlike = table.isConstant?.(setting) && !table.has("plan_hash");
  for (const rows of placedByArm(context))
    if (
      !isAlike ||
      (rows.length > 0 && contradicts(context, setting, rows[0]!, table.value(setting, rows[0]!)))
    )
      addDrifted(context, setting, rows, drifted);
  return drifted.sort((first, second) => first - second);
}

function addDrifted(context: AuditContext, setting: string, rows: Int32Array, drifted: number[]): void {
  let last: { logged: Json; plans: unknown; drifts: boolean } | undefined;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const logged = context.table.value(setting, row);
    const plans = context.plansOf(row);
    if (last?.logged !== logged || last.plans !== plans)
      last = { logged, plans, drifts: contradicts(context, setting, row, logged) };
    if (last.drifts) drifted.push(row);
  }
}

function contradicts(context: AuditContext, setting: string, row: number, logged: Json): boolean {
  // A setting such as `variant` may share its name with the column that holds the arm.
  if (logged === null || logged === context.design.arms[context.armOf[row]!]?.name) return false;
  const planned = plannedValues(context, setting, row);
  return planned.length > 0 && planned.every((value) => value !== undefined && !agree(value, logged));
}

/** Logs spell a value in many ways: 3 and "3", true and "yes", a list and its items between commas. */
function agree(planned: Json, logged: Json): boolean {
  if (planned === logged) return true;
  if (planned === null) return typeof logged === "string" ? /^(?:none|null|n\/?a)$/i.test(logged) : !logged;
  if (typeof planned === "object" || typeof logged === "object") return wordsOf(planned) === wordsOf(logged);
  // promptfoo names a prompt by its file, and adds its text.
  if (String(logged).startsWith(`${String(planned).replace(/^file:\/\//, "")}: `)) return true;
  const [first, second] = [planned, logged].map((value) =>
    comparable(typeof value === "string" ? value.trim().toLowerCase() : value),
  );
  // A setting that passed through a 32-bit float comes back as 0.699999988.
  if (typeof first !== "number" || typeof second !== "number") return first === second;
  return first === second || (!Number.isInteger(first) && Math.fround(first) === Math.fround(second));
}

function wordsOf(value: Json): string {
  if (Array.isArray(value)) return value.map(wordsOf).join(" ");
  if (isObject(value)) return wordsOf(Object.entries(value).flat());
  return String(value)
    .toLowerCase()
    .split(/[\s,;|:"'[\]{}]+/)
    .filter(Boolean)
    .join(" ");
}

function drift(context: AuditContext, setting: string, drifted: number[]): Fault {
  const { design, table, rows, armOf } = context;
  const first = drifted[0]!;
  const arm = design.arms[armOf[first]!]!;
  const ofArm = flatten(arm.settings).has(setting);
  const home: KeyPath = ofArm ? ["arms", arm.name] : ["environment", "fixed"];
  const alike = ofArm ? drifted.filter((row) => armOf[row] === armOf[first]) : drifted;
  const logged = [...new Set(alike.map((row) => asText(table.value(setting, row))))];
  const planned = asText(plannedValues(context, setting, first).at(-1) ?? null);
  const byArm = design.arms.map(
    ({ name }, at) => `${count(drifted.filter((row) => armOf[row] === at).length)} under ${code(name)}`,
  );
  return {
    at: [...home, ...setting.split(".")],
    message: `${code(setting)} is not as planned in ${count(drifted.length)} of ${counted(rows.length, "run")}`,
    details: [
      `the plan has ${code(planned)}${ofArm ? ` under ${code(arm.name)}` : ""}, and the log has ${listed(logged.map(code), "and", 3)}`,
      `of those runs, ${listed(byArm)}`,
      seeRows(table, drifted),
    ],
    help: "make these runs again with the planned setting; if the column means something else, rename it in the log",
    evidence: { ...rowEvidence(table, drifted), setting, planned, logged: logged.slice(0, 10) },
  };
}
