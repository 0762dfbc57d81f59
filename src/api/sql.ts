// Writes the query that sums a design's results in the database that holds them.
import { queryObstacles } from "../audit/sums/coverage.js";
import { layoutOf } from "../audit/sums/layout.js";
import { queryOf } from "../audit/sums/query.js";
import { momentOf } from "../audit/days.js";
import { InputError, Refusal } from "../common/errors.js";
import { code } from "../common/words.js";
import { type Design, plannedDays } from "../design/model.js";
import { keyOf, namesIn } from "../logs/table/column-names.js";
import { withRecord } from "../registry/with-record.js";
import { requireDesign } from "../workspace/check.js";
import { runFlags } from "../audit/sums/flags.js";

export interface SqlOptions {
  /** The table or view with one row a run, as `events` or `shop.events`. */
  from: string;
  /** The column that dates a run, in place of the design's `columns.time`. */
  time?: string;
  /** For a design with `traffic.days`: leave out the runs from this time on. */
  until?: string;
  /** The columns of `adjust_for` that hold text or booleans: `country,device`. */
  text?: string;
  /** The columns that say what befell a run, as `error,status`, or `none`. */
  flags?: string;
  cwd?: string;
  /** For a design that is not trusted: it is invalid if it names a file outside this folder. */
  root?: string;
}

/** One standard query, whose output `analyze` reads as CSV. Throws `Refusal` if sums cannot stand for the design's runs. */
export async function sql(path: string, options: SqlOptions): Promise<string> {
  const { from, until = null, cwd, root } = options;
  if (typeof from !== "string") throw new InputError("give the table that holds the runs as `from`");
  const { design } = await requireDesign(path, withRecord(path, { cwd, root }));
  const obstacles = [...queryObstacles(design), ...columnObstacles(design)];
  if (obstacles.length > 0)
    throw new Refusal(
      `${path} cannot be analysed from sums:\n${obstacles.map((reason) => `- ${reason}\n`).join("")}Export the rows, and give those to \`ablint analyze\`.`,
    );
  const texts = options.text === undefined ? [] : namesIn(options.text);
  const layout = layoutOf(design, (name) => texts.some((text) => keyOf(text) === keyOf(name)));
  const stray = texts.find((text) => !layout.covariates.some(({ name }) => keyOf(name) === keyOf(text)));
  if (stray !== undefined) throw new InputError(`--text: ${code(stray)} is in no \`adjust_for\``);
  if (until !== null) requireEnd(design, until);
  const flags =
    options.flags === undefined
      ? null
      : runFlags(namesIn(options.flags).filter((name) => keyOf(name) !== "none"));
  return queryOf(design, layout, { table: from, time: timeColumn(design, options.time), until, flags });
}

function columnObstacles({ results }: Design): string[] {
  const { unit, arm } = results?.columns ?? {};
  return Object.entries({ unit, arm }).flatMap(([role, name]) =>
    name !== undefined && /^(?:none|file|columns)$|,/.test(name)
      ? [`${code(`columns.${role}: ${name}`)} names no one column of a table`]
      : [],
  );
}

function timeColumn(design: Design, asked: string | undefined): string | null {
  const named =
    asked ?? design.results?.columns.time ?? (plannedDays(design) === null ? "none" : "started_at");
  return keyOf(named) === "none" ? null : named;
}

function requireEnd(design: Design, until: string): void {
  if (plannedDays(design) === null)
    throw new InputError(
      "--until is for a design with `traffic.days`; with `--time`, the query takes the first `n` units itself",
    );
  if (momentOf(until) === null)
    throw new InputError(`--until: ${code(until)} is not a time, such as \`2027-03-15 09:30:00\``);
}
