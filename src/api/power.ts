// Sizes an experiment from a design, from a few figures, or from a run log.
import { dirname, resolve } from "node:path";
import { InputError } from "../common/errors.js";
import { type Json, type JsonObject, isObject } from "../common/json.js";
import { LIMITS } from "../common/limits.js";
import { code } from "../common/words.js";
import { parseDesign } from "../design/parse.js";
import { parseNumber } from "../design/quantity.js";
import { type CheapestPlan, cheapestPlan } from "../planning/cheapest-plan.js";
import type { EstimandPlan, Plan } from "../planning/model.js";
import { type Offer, offersFor } from "../planning/offers.js";
import { planDesign } from "../planning/plan.js";
import { replan } from "../planning/replan.js";
import { nounOf } from "../logs/table/column-names.js";
import { withRecord } from "../registry/with-record.js";
import { type LoadOptions, type LoadedDesign, loadSource } from "../workspace/load-design.js";
import {
  type DesignOptions,
  applyOptions,
  changesDesign,
  flagAt,
  isOfTheseUnits,
  valueOf,
} from "../workspace/power-flags.js";
import type { Outline, PilotOptions } from "../workspace/power-pilot.js";
import { ReadCache } from "../workspace/read-cache.js";

export interface PowerOptions extends DesignOptions, PilotOptions {
  /** A design file. Any other option then overrides what it says. */
  design?: string;
  /** Units in all arms together. */
  n?: string | number;
  paired?: boolean;
  cwd?: string;
  /** For a design that is not trusted: it is invalid if it names a file outside this folder. */
  root?: string;
}

export interface Sizing {
  plan: Plan;
  /** Whether the plan's N was given. If not, the plan is at the required N. */
  sized: boolean;
  notes: string[];
  /** Units, repeats and looks for the least expected cost; null if no size is within the budget. */
  cheapest: CheapestPlan | null;
  offers: Offer[];
}

/** Stands in until the required N is known. */
const PROVISIONAL_N = 100;
const RUN_LOG = /\.(csv|tsv|jsonl|eval|parquet|xlsx|gz)$/i;

export async function power(options: PowerOptions): Promise<Sizing> {
  if (options.pilot?.includes("-"))
    throw new InputError(
      "--pilot cannot be standard input, since a pilot is read more than once; save the log to a file, or pipe it to `ablint noise -`",
    );
  const asGiven = await planAsGiven(options);
  const cheapest = cheapestPlan(asGiven.plan);
  return { ...asGiven, cheapest, offers: offersFor(asGiven.plan, cheapest) };
}

async function planAsGiven(options: PowerOptions): Promise<Omit<Sizing, "cheapest" | "offers">> {
  const n = options.n === undefined ? undefined : countOf(options.n);
  const { loaded, outline } =
    options.design === undefined
      ? await fromOptions(options)
      : { loaded: await fromDesign(options.design, options), outline: null };
  const plan = planDesign(loaded.design, loaded.pilot);
  const notes = outline?.notes ?? [];
  const isInRepeats = isOfTheseUnits(options) && options.repeats === undefined;
  if ((n !== undefined && !isInRepeats) || options.design !== undefined)
    return { plan: n === undefined ? plan : replan(plan, { n }), sized: true, notes };
  const [asked] = plan.estimands;
  const isAsked = (options.effect ?? options.margin ?? options.precision) !== undefined;
  if (isAsked && asked && (asked.effect ?? asked.margin ?? asked.precision) === null)
    throw lacksBaseline(asked);
  const required = asked?.figures?.required.size;
  // Where no N would do, a plan of one unit gives the reason and no figures.
  if (isAsked) return { plan: replan(plan, required ?? { n: 1 }), sized: false, notes };
  if (outline !== null || n !== undefined) return { plan, sized: true, notes };
  throw new InputError(
    "give `--effect`, `--margin` or `--precision` to get the required N, or `--n` to get the detectable effect",
  );
}

function lacksBaseline({ estimand, mean }: EstimandPlan): InputError {
  if (mean === 0)
    return new InputError(
      `the reference's mean is zero, and any share of zero is zero: give the change in ${estimand.type === "binary" ? "points, such as `+1pp`" : "the metric's own units"}`,
    );
  return new InputError(
    estimand.noise.inShares
      ? "`--cv` is a share of the mean: give `--mean`, or the change as a percentage"
      : "a percentage needs the mean that it is a share of: give `--mean`, or `--cv` in place of `--sd`",
  );
}

function countOf(written: string | number): number {
  const n = parseNumber(String(written));
  if (n !== null && Number.isInteger(n) && n >= 1 && n <= LIMITS.units) return n;
  throw new InputError(`--n: ${code(String(written))} is not a whole number from 1 to a trillion`);
}

function pilotKey({ pilot, unit, arm, where }: PilotOptions, cwd: string): JsonObject {
  if (pilot === undefined) return {};
  const columns = { ...(unit && { unit }), ...(arm && { arm }) };
  return { pilot: { from: pilot.map((path) => resolve(cwd, path)), columns, ...(where && { where }) } };
}

async function fromDesign(path: string, options: PowerOptions): Promise<LoadedDesign> {
  const { cwd = ".", paired, pilot } = options;
  if (RUN_LOG.test(path))
    throw new InputError(`${code(path)} is a run log, not a design; give it as \`--pilot LOG --metric M\``);
  // It brings every rule with it, which a question in flags does not need.
  const { requireDesign } = await import("../workspace/check.js");
  const cache = new ReadCache();
  const loading = withRecord(path, { cwd, root: options.root, cache });
  const loaded = await requireDesign(path, loading);
  if (!changesDesign(options) && paired === undefined && pilot === undefined) return loaded;
  const parsed = await parseDesign(loaded.source.text);
  const file = { ...("file" in parsed && parsed.file), ...pilotKey(options, cwd) } as JsonObject;
  if (paired !== undefined) file.assignment = paired ? "paired" : "random";
  return loadWith(file, options, {
    cwd: dirname(resolve(cwd, path)),
    cache,
    // The lock must not stand in for a `--pilot` that is not there.
    onRecord: pilot ? undefined : loading.onRecord,
  });
}

async function fromOptions(
  options: PowerOptions,
): Promise<{ loaded: LoadedDesign; outline: Outline | null }> {
  const { cwd = ".", pilot, like, sd, cv, mean } = options;
  const binary = options.binary ?? like !== undefined;
  if (pilot === undefined && options.quantile !== undefined)
    throw new InputError(
      "a quantile's noise depends on the shape of the runs: give `--pilot LOG --metric M`",
    );
  if (pilot === undefined && !options.preference && (binary ? mean : (sd ?? cv)) === undefined) {
    throw new InputError(
      binary
        ? `${code(like === undefined ? "--binary" : "--like")} needs the reference arm's rate: \`--mean 0.4\``
        : "say how noisy the metric is: give a design, `--pilot LOG --metric M`, `--sd`, `--cv`, `--binary --mean`, or `--like BENCHMARK --mean`",
    );
  }
  const outline = pilot
    ? await (await import("../workspace/power-pilot.js")).outlineOf(pilot, options, resolve(cwd))
    : null;
  const settled = { ...options, ...outline?.columns };
  const control = outline?.reference ?? "control";
  // pass^3 needs 3 repeats, unless `--repeats` gives more.
  const k = typeof options.overRepeats === "string" ? /\d+/.exec(options.overRepeats)?.[0] : undefined;
  const file = {
    purpose: "estimate",
    arms: [control, outline?.arm ?? "treated"],
    control,
    unit: outline?.isSummed ? "unit" : levelOf(settled),
    n: (isOfTheseUnits(options) ? unitsAtHand(options, outline) : outline?.units) ?? PROVISIONAL_N,
    repeats: k === undefined ? 1 : Math.max(1, Number(k)),
    assignment: (options.paired ?? options.preference ?? outline?.paired ?? like) ? "paired" : "random",
    estimand: {
      metric:
        outline?.metric ?? options.metric ?? (binary ? "rate" : options.preference ? "winner" : "outcome"),
      ...(outline?.formula && { formula: outline.formula }),
      type: (outline?.binary ?? binary) ? "binary" : "number",
    },
    ...pilotKey(settled, cwd),
  };
  const factors = outline?.factors ?? options.factors;
  return { loaded: await loadWith(file, { ...options, factors }, { cwd }), outline };
}

/** A claim about these units only is sized in repeats, so their number must be known. */
function unitsAtHand({ n, pool }: PowerOptions, outline: Outline | null): Json {
  const units = n ?? pool ?? outline?.units;
  if (units === undefined)
    throw new InputError("`--generalize-to run` claims only the units at hand: say how many with `--n`");
  return units;
}

/** What the units are called: as in a map of noise figures, if there is one. */
function levelOf({ sd, cv, icc, effectSd, pilot, like, unit }: PowerOptions): string {
  const maps = [sd, cv, icc, effectSd].map((written) => valueOf(written ?? "")).filter(isObject);
  return (
    maps.flatMap(Object.keys).find((name) => name !== "run") ??
    (pilot || like ? nounOf(unit, "task") : "unit")
  );
}

async function loadWith(
  file: JsonObject,
  options: PowerOptions,
  loading: LoadOptions,
): Promise<LoadedDesign> {
  applyOptions(file, options);
  const loaded = await loadSource(file, loading);
  if (!("problems" in loaded)) return loaded;
  const lines = loaded.problems.map(({ at, message, help }) => {
    const flag = "line" in at ? undefined : flagAt(at, options);
    return `${flag ? `${flag}: ` : ""}${message}\n  help: ${help}`;
  });
  throw new InputError(lines.join("\n"));
}
