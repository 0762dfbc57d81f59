import { relative } from "node:path";
import { ATTEMPT, RETRY_COUNTS } from "../audit/retries.js";
import { whereParts } from "../audit/where.js";
import { CLOCK_COLUMNS, EARLIER_ATTEMPTS, SPENDING_COLUMNS } from "../logs/attempts.js";
import { InputError, Refusal } from "../common/errors.js";
import { code, commandLine, listed } from "../common/words.js";
import { metricColumns } from "../design/measured.js";
import type { Design } from "../design/model.js";
import { onlyJudged } from "../design/preference.js";
import type { LoadedDesign } from "./load-design.js";
import { declaredSettings } from "../rules/audit/setting-drift.js";
import { deliveryColumns } from "../rules/audit/treatment-not-delivered.js";
import { readRows, readRuns } from "../logs/read-runs.js";
import type { ReadOptions, RunTable } from "../logs/run-table.js";
import type { AuditOptions } from "./audit-report.js";
import { tellingColumns } from "../audit/pilot-overlap.js";
import { clusterColumns } from "../rules/audit/hidden-clusters.js";
import { SETTING_COLUMNS } from "../rules/audit/unplanned-settings.js";
import { TIMING_COLUMNS, mayBeCensored } from "../logs/cut-offs.js";

/** The experiment's runs. If there are none yet, the error says which step is missing. */
export async function readResults(
  path: string,
  { design, files, pilot }: LoadedDesign,
  registered: boolean,
  { cwd = ".", logs = [], rows, stdin, onProgress }: AuditOptions,
): Promise<RunTable> {
  const { results, inner, outer } = design;
  const reading: ReadOptions = {
    cwd,
    columns: results?.columns,
    // Runs that the rest of the filter removes are lost, so the audit must see them.
    where: whereParts(design).picks,
    levels: { inner: inner.name, outer: outer?.name },
    arms: design.arms.map(({ name }) => name),
    factorial: design.factorial,
    onlyArm: onlyJudged(design),
    keep: [
      ...columnsRead(design),
      ...(results?.where?.columns ?? []),
      ATTEMPT,
      ...(design.assignment.level === "run" ? [...RETRY_COUNTS, ...SPENDING_COLUMNS] : []),
      ...(design.estimands.some(mayBeCensored) ? TIMING_COLUMNS : []),
      ...(design.repeats > 1 ? CLOCK_COLUMNS : []),
      EARLIER_ATTEMPTS,
      ...tellingColumns(design, pilot?.columns ?? []),
    ],
    labels: [...SETTING_COLUMNS, ...clusterColumns(design)],
    stdin,
    onProgress,
  };
  if (logs.some((log) => typeof log !== "string"))
    throw new InputError("`logs` takes paths; give runs that are in memory as `rows`");
  if (rows !== undefined && logs.length > 0) throw new InputError("give `logs` or `rows`, not both");
  if (rows !== undefined) return givenRows(rows, reading);
  const mustRegister = !registered && design.purpose !== "pilot";
  const register = mustRegister ? `${code(commandLine("register", path))}, then ` : "";
  if (logs.length === 0 && results === null)
    throw new InputError(
      `${path} does not say where its runs are logged: name the log after it, or add \`results: PATH\`` +
        (mustRegister
          ? `\nIf nothing has been run yet, ${code(commandLine("register", path))} comes first.`
          : ""),
    );
  const paths = logs.length > 0 ? logs : files.results.map((file) => relative(cwd, file));
  const table = paths.length === 0 ? null : await readRuns(paths, reading);
  if (table !== null && table.size > 0) return table;
  const places = logs.length > 0 ? logs : (results?.from ?? []);
  // `ablint run` writes no other kind of log.
  const next = places.some((place) => /\.jsonl$/i.test(place))
    ? `${code(commandLine("run", path, "--", "COMMAND"))}, or log the runs that \`ablint assign\` lists`
    : "save the results there; `ablint assign` gives out the arms, unless your platform does";
  throw new Refusal(
    `there are no results yet in ${listed(places.map(code), "or")}\nNext: ${register}${next}.`,
  );
}

async function givenRows(rows: readonly object[], reading: ReadOptions): Promise<RunTable> {
  if (!Array.isArray(rows)) throw new InputError("`rows` takes an array, with one object a run");
  if (rows.length === 0) throw new Refusal("there are no results yet in `rows`");
  const table = await readRows(rows, reading);
  if (table.size === 0)
    throw new Refusal("there are no results yet in `rows` that pass the design's `where`");
  return table;
}

export function columnsRead(design: Design): string[] {
  const { estimands, analysis, delivery } = design;
  return [
    "repeat",
    "started_at",
    "plan_hash",
    ...estimands.flatMap(metricColumns),
    ...[...analysis.exclude, ...analysis.retry].flatMap(({ columns }) => columns),
    ...design.covariates,
    ...estimands.flatMap(({ adjustFor }) => adjustFor),
    ...delivery.flatMap(deliveryColumns),
    ...declaredSettings(design),
  ];
}
