// The query that sums a design's runs where they are stored: rows to units, and units to a few groups.
import { InputError } from "../../common/errors.js";
import { code, count } from "../../common/words.js";
import { divisorColumn, isSum } from "../../design/measured.js";
import { valueOfLost } from "../../design/missing.js";
import type { Design } from "../../design/model.js";
import { QUERY_MARK } from "../../logs/table/summaries.js";
import { products } from "../../stats/power-sums.js";
import { LABEL, LOST, type Layout, type SummedMetric, productName } from "./layout.js";
import { FAULTS, type UnitFault } from "./model.js";
import { NO, YES, lowered, asNumber, asText, columnOf, conditionOf, literal, tableName } from "./sql-text.js";
import { addCauses, dropFalseValues } from "./false-values.js";
import type { RunFlags } from "./flags.js";
import { type Over, type Select, type Steps, addCount, flag } from "./steps.js";

/** PostgreSQL allows 1,664 columns and SQLite 2,000. */
const MOST_COLUMNS = 1500;

export interface Source {
  table: string;
  /** The column that dates a run. */
  time: string | null;
  /** Runs from this time on are left out. */
  until: string | null;
  /** Null if nobody has said which columns of errors the table has. */
  flags: RunFlags | null;
}

const overRows: Over = (kind, sql) => `${kind}(${sql})`;
/** Where each row is a unit, nothing need be grouped. */
const overOneRow: Over = (kind, sql) => (kind === "COUNT" ? flag(`(${sql}) IS NOT NULL`) : `(${sql})`);

export function queryOf(design: Design, layout: Layout, source: Source): string {
  const { unit = design.inner.name, arm = "arm" } = design.results?.columns ?? {};
  const isByRow = unit === "row";
  const over = isByRow ? overOneRow : overRows;
  const { flags } = source;
  const steps: Steps = {
    whole: {},
    runs: { ...(!isByRow && { unit: columnOf(unit) }), arm: `NULLIF(${asText(columnOf(arm))}, '')` },
    units: { ...(!isByRow && { unit: "unit" }), arm: over("MIN", "arm"), runs: isByRow ? "1" : "COUNT(*)" },
    values: { runs: "runs" },
    centres: { all_units: "COUNT(*)" },
    groups: { arm: "arm", fault: "fault" },
    sums: {
      [QUERY_MARK]: literal(layout.mark),
      all_units: "MIN(all_units)",
      units: "COUNT(*)",
      runs: "SUM(runs)",
    },
    unreadable: [],
  };
  const isRepeated = !isByRow && (design.repeatsVary || design.repeats > 1);
  addGrouping(steps, layout, over, isRepeated && source.time !== null ? columnOf(source.time) : null);
  if (source.time !== null) addTimes(steps, layout, columnOf(source.time), over);
  for (const metric of layout.metrics) addMetric(steps, design, metric, flags, over);
  if (flags) {
    addCount(steps, "errored", flags.errored, over);
    steps.runs.replayed = flag(flags.cached);
  }

  addDelivery(steps, design, over);

  const faults: Record<UnitFault, string | false> = {
    "no unit": !isByRow && `unit IS NULL OR ${asText("unit")} = ''`,
    "no arm": `${over("COUNT", "arm")} < ${steps.units.runs}`,
    "two arms": !isByRow && "MIN(arm) <> MAX(arm)",
    doubled: !isByRow && !design.repeatsVary && `COUNT(*) > ${design.repeats}`,
    "no time": source.time !== null && `${over("COUNT", "run_at")} < ${steps.units.runs}`,
    cached: flags !== null && `${over("MAX", "replayed")} = 1`,
    "not a number": `${over("MAX", "unreadable")} = 1`,
  };
  const cases = FAULTS.flatMap((name) => (faults[name] ? [`WHEN ${faults[name]} THEN '${name}'`] : []));
  steps.runs.unreadable = flag(steps.unreadable.join(" OR "));
  steps.units.fault = `CASE ${cases.join(" ")} END`;
  steps.values = { arm: "arm", fault: "fault", ...steps.values };

  const columns = Object.keys({ ...steps.groups, ...steps.sums }).length;
  if (columns > MOST_COLUMNS)
    throw new InputError(
      `the query would have ${count(columns)} columns, and the limit is ${count(MOST_COLUMNS)}\nKeep fewer columns in ${code("adjust_for")}, or analyse the rows.`,
    );
  return textOf(steps, `${tableName(source.table)} AS t`, whereClause(design, source), isByRow);
}

function whereClause({ results }: Design, { time, until }: Source): string {
  const conditions = [
    ...(results?.where ? [conditionOf(results.where)] : []),
    ...(time !== null && until !== null
      ? [`(${columnOf(time)} IS NULL OR ${columnOf(time)} < ${literal(until)})`]
      : []),
  ];
  return conditions.length > 0 ? `\n  WHERE ${conditions.join(" AND ")}` : "";
}

function textOf(
  { whole, runs, units, values, centres, groups, sums }: Steps,
  from: string,
  where: string,
  isByRow: boolean,
): string {
  const select = (columns: Select, indent = "  "): string =>
    `${indent}SELECT\n` +
    Object.entries(columns)
      .map(([name, sql]) => `${indent}  ${sql === name ? name : `${sql} AS ${name}`}`)
      .join(",\n");
  const places = Object.keys(groups).map((_, place) => place + 1);
  return [
    "-- Save this query's output as CSV, with its header, for `ablint analyze`.",
    Object.keys(whole).length === 0
      ? `WITH ablint_runs AS (\n${select(runs)}\n  FROM ${from}${where}`
      : `WITH ablint_whole AS (\n${select(whole)}\n  FROM ${from}${where}\n` +
        `), ablint_runs AS (\n${select(runs)}\n  FROM ${from} CROSS JOIN ablint_whole AS w${where}`,
    `), ablint_units AS (\n${select(units)}\n  FROM ablint_runs${isByRow ? "" : "\n  GROUP BY unit"}`,
    `), ablint_values AS (\n${select(values)}\n  FROM ablint_units`,
    "), ablint_centres AS (\n  -- Powers are summed about the mean, so that large values lose no digits.",
    `${select(centres)}\n  FROM ablint_values`,
    `)\n${select({ ...groups, ...sums }, "")}\nFROM ablint_values CROSS JOIN ablint_centres`,
    `GROUP BY ${places.join(", ")}\nORDER BY ${places.join(", ")};\n`,
  ].join("\n");
}

/** A double, so that no division is of integers and no sum overflows. SQLite casts any text to one, which must not pass. */
function addNumber({ runs, unreadable }: Steps, name: string, column: string): void {
  runs[name] = asNumber(columnOf(column));
  unreadable.push(`${runs[name]} <> ${columnOf(column)}`);
}

/** By way of text, since PostgreSQL casts no boolean to a double. */
function addOutcome({ runs, unreadable }: Steps, name: string, column: string): void {
  const text = lowered(columnOf(column));
  runs[name] = asNumber(`CASE WHEN ${text} IN (${YES}) THEN 1 WHEN ${text} IN (${NO}) THEN 0 END`);
  unreadable.push(`${text} NOT IN (${YES}, ${NO}, '')`);
}

/** A unit whose rows disagree on a key takes the earliest's value if there is a `time`, and otherwise the least. */
function addGrouping(steps: Steps, { keys, covariates }: Layout, over: Over, time: string | null): void {
  const addLabel = (name: string, sql: string): void => {
    steps.runs[name] = sql;
    steps.units[name] = over("MIN", name);
    steps.values[name] = name;
    steps.groups[name] = `'${LABEL}' || ${name}`;
  };
  keys.forEach((key, place) => {
    const text = `NULLIF(${asText(columnOf(key))}, '')`;
    const order = `${flag(`${text} IS NULL`)}, ${time}, ${columnOf(key)}`;
    addLabel(
      `key${place + 1}`,
      time === null ? text : `FIRST_VALUE(${text}) OVER (PARTITION BY ${steps.runs.unit} ORDER BY ${order})`,
    );
  });
  covariates.forEach(({ name: column, isText }, place) => {
    if (isText) return addLabel(`text${place + 1}`, `NULLIF(${lowered(columnOf(column))}, '')`);
    const name = `z${place + 1}`;
    addNumber(steps, name, column);
    steps.units[name] = over("AVG", name);
    steps.values[name] = name;
    steps.centres[`${name}_centre`] = `COALESCE(AVG(${name}), 0)`;
    steps.groups[`${name}_lacking`] = flag(`${name} IS NULL`);
  });
}

function addTimes(steps: Steps, { looks }: Layout, column: string, over: Over): void {
  steps.runs.run_at = column;
  Object.assign(steps.units, { first_at: over("MIN", "run_at"), last_at: over("MAX", "run_at") });
  Object.assign(steps.values, { first_at: "first_at", last_at: "last_at" });
  Object.assign(steps.sums, { started_at: asText("MIN(first_at)"), last_started_at: asText("MAX(last_at)") });
  // A time that is a number has no date in it, and would make a group of every second.
  const date = `SUBSTR(${asText("first_at")}, 1, 10)`;
  steps.groups.first_day = `CASE WHEN ${date} LIKE '____-__-__' THEN '${LABEL}' || ${date} END`;
  // Without ids, nothing but the order of the rows could settle a tie.
  if (looks.length === 0 || !("unit" in steps.units)) return;
  steps.values.arrival = "ROW_NUMBER() OVER (ORDER BY first_at, unit)";
  // A split may move within a day, and runs of one moment stay together.
  steps.values.tenth = "CAST(10 * CUME_DIST() OVER (ORDER BY first_at) AS INTEGER)";
  steps.groups.tenth = "tenth";
  const cases = looks.map((units, done) => `WHEN arrival <= ${units} THEN ${done + 1}`);
  steps.groups.look = `CASE ${cases.join(" ")} ELSE ${looks.length + 1} END`;
}

/** For each check, how many runs it counts and their total: of its metric, or of 1 where its condition holds. */
function addDelivery(steps: Steps, { delivery }: Design, over: Over): void {
  delivery.forEach((check, place) => {
    const name = `delivery${place + 1}`;
    if (check.kind === "order") addNumber(steps, name, check.metric);
    else if (check.kind === "condition") steps.runs[name] = flag(conditionOf(check.when));
    for (const [part, kind] of [
      ["count", "COUNT"],
      ["sum", "SUM"],
    ] as const) {
      const own = `${name}_${part}`;
      steps.units[own] = over(kind, name);
      steps.values[own] = own;
      steps.sums[own] = `COALESCE(SUM(${own}), 0)`;
    }
  });
}

function addMetric(
  steps: Steps,
  design: Design,
  metric: SummedMetric,
  flags: RunFlags | null,
  over: Over,
): void {
  const { estimand, prefix: m } = metric;
  const { runs, units, values, groups, sums } = steps;
  const [filler, divisor, cap] = [
    valueOfLost(estimand),
    divisorColumn(estimand),
    estimand.cap?.value ?? null,
  ];
  (estimand.type === "binary" ? addOutcome : addNumber)(steps, `${m}y`, estimand.metric);
  dropFalseValues(steps, metric, flags);
  if (divisor !== null) {
    addNumber(steps, `${m}x`, divisor);
    steps.unreadable.push(`${runs[`${m}x`]} < 0`);
    // Half of a ratio's run would move only one of its totals.
    if (filler === null) {
      const [y, x] = [runs[`${m}y`], runs[`${m}x`]];
      runs[`${m}y`] = `CASE WHEN ${x} IS NOT NULL THEN ${y} END`;
      runs[`${m}x`] = `CASE WHEN ${y} IS NOT NULL THEN ${x} END`;
    }
    units[`${m}x`] = `COALESCE(${over("SUM", `${m}x`)}, 0)`;
  }
  addCauses(steps, metric, flags, over);
  units[`${m}kept`] = over("COUNT", `${m}y`);

  const due = design.repeatsVary
    ? "runs"
    : `CASE WHEN runs > ${design.repeats} THEN runs ELSE ${design.repeats} END`;
  const lost = `(${due} - ${m}kept)`;
  const counted = filler === null ? `${m}kept` : due;
  const capped = (sql: string, limit: number | null): string =>
    limit === null ? sql : `CASE WHEN ${sql} > ${asNumber(limit)} THEN ${asNumber(limit)} ELSE ${sql} END`;
  const valueOf = (name: string, limit: number | null): string => {
    const [ofRun, ofUnit] = isSum(estimand) ? [null, limit] : [limit, null];
    units[name] = over("SUM", capped(`${m}y`, ofRun));
    const total =
      filler === null
        ? name
        : `(COALESCE(${name}, 0) + ${asNumber(Math.min(filler, ofRun ?? Infinity))} * ${lost})`;
    if (estimand.per !== null || (isSum(estimand) && design.repeatsVary)) return capped(total, ofUnit);
    return capped(`${total} / NULLIF(${counted}, 0)${isSum(estimand) ? ` * ${design.repeats}` : ""}`, ofUnit);
  };
  values[`${m}v1`] = valueOf(`${m}total`, cap);
  if (estimand.per !== null)
    values[`${m}v2`] = `CASE WHEN ${counted} > 0 THEN ${divisor === null ? asNumber(counted) : `${m}x`} END`;
  values[`${m}lost`] = lost;
  sums[`${m}lost_runs`] = `SUM(${m}lost)`;
  if (filler === null) {
    values[`${m}lost_share`] = `${asNumber(lost)} / ${due}`;
    sums[`${m}lost_shares`] = `SUM(${m}lost_share)`;
    groups[`${m}losses`] =
      `CASE WHEN ${m}v1 IS NULL THEN ${LOST.all} WHEN ${m}lost > 0 THEN ${LOST.some} ELSE ${LOST.none} END`;
  }
  if (cap !== null) {
    values[`${m}uncapped`] = valueOf(`${m}whole`, null);
    sums[`${m}uncapped`] = `COALESCE(SUM(${m}uncapped), 0)`;
  }
  if (estimand.type === "number")
    for (const name of divisor === null ? [`${m}y`] : [`${m}y`, `${m}x`]) addSpread(steps, name, over);
  addProducts(steps, metric);
}

function addSpread({ units, values, sums }: Steps, name: string, over: Over): void {
  const parts = {
    least: ["MIN", name],
    most: ["MAX", name],
    sum: ["SUM", name],
    squares: ["SUM", `${name} * ${name}`],
  } as const;
  for (const [part, [kind, sql]] of Object.entries(parts)) {
    const own = `${name}_${part}`;
    units[own] = over(kind, sql);
    values[own] = own;
    sums[own] = `COALESCE(${kind}(${own}), 0)`;
  }
}

function addProducts({ centres, sums }: Steps, metric: SummedMetric): void {
  const { prefix, numeric, variables, order } = metric;
  const own = Array.from({ length: variables - numeric.length }, (_, place) => `${prefix}v${place + 1}`);
  for (const name of own) {
    centres[`${name}_centre`] = `COALESCE(AVG(${name}), 0)`;
    sums[`${name}_centre`] = `MIN(${name}_centre)`;
  }
  // A product with a NULL in it adds nothing, as if that variable lay at its mean.
  const terms = [...own, ...numeric.map((place) => `z${place + 1}`)].map(
    (name) => `(${name} - ${name}_centre)`,
  );
  for (const factors of products(variables, order))
    sums[productName(metric, factors)] =
      `COALESCE(SUM(${factors.map((factor) => terms[factor - 1]).join(" * ")}), 0)`;
}
