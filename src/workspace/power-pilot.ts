// The experiment that a run log suggests: two of its arms, on units like its own.
import { InputError } from "../common/errors.js";
import { didYouMean } from "../common/nearest.js";
import { code, listed } from "../common/words.js";
import type { Comparison } from "../design/model.js";
import { usualReference } from "../logs/arm-names.js";
import { measureNoise } from "../logs/measure-noise.js";
import { pairedArms, withoutStrays } from "../logs/noise.js";
import { readRuns } from "../logs/read-runs.js";
import { factorialIn } from "../survey/log-factors.js";
import { readMetric } from "../survey/read-metric.js";
import { type WrittenFigure, factorColumns } from "./power-flags.js";

export interface PilotOptions {
  /** Run logs: files, folders or globs. */
  pilot?: string[];
  metric?: string;
  /** The log's columns. */
  unit?: string;
  arm?: string;
  where?: string;
  /** The two arms to plan from. By default, the one that is named like a control, and the first other. */
  control?: string;
  treated?: string;
  preference?: boolean;
  /** The columns of a factorial's factors, or its levels. */
  factors?: WrittenFigure;
}

export interface Outline extends Comparison {
  metric: string;
  formula: string | undefined;
  /** As the user named them, or the log shows. */
  columns: Pick<PilotOptions, "unit" | "arm">;
  /** If they were named by their columns. */
  factors: Record<string, string[]> | null;
  units: number;
  binary: boolean;
  /** Whether the pilot has one row an arm, and so no name for its units. */
  isSummed: boolean;
  paired: boolean;
  /** Say what was chosen, if there was a choice. */
  notes: string[];
}

export async function outlineOf(from: string[], options: PilotOptions, cwd: string): Promise<Outline> {
  const { metric: asked, unit, arm: armColumn, where } = options;
  const crossed = factorColumns(options.factors);
  const log = await readMetric((reading) => readRuns(from, reading), {
    metric: asked,
    unit,
    arm: armColumn,
    factors: crossed,
    preference: options.preference,
    control: options.control,
    where,
    cwd,
  });
  const { table, metric, formula, against } = log;
  const figures = measureNoise(table, { metric, formula, scale: "linear", against });
  const { binary, units } = figures;
  const names = figures.arms.map(({ arm }) => arm);
  const arms = withoutStrays(figures.arms);
  for (const name of [options.control, options.treated]) {
    if (name !== undefined && name !== against && !names.includes(name))
      throw new InputError(
        `the log has no arm ${code(name)}, only ${listed(names.map(code))}${didYouMean(name, names)}`,
      );
  }
  const untreated = arms.map(({ arm }) => arm).filter((name) => name !== options.treated);
  const reference = against ?? options.control ?? usualReference(untreated) ?? untreated[0] ?? "control";
  const unseen = ["new", "newer"].find((name) => name !== reference)!;
  const arm =
    options.treated ??
    untreated.find((name) => name !== reference) ??
    names.find((name) => name !== reference) ??
    unseen;
  const factors = crossed === undefined ? null : factorialIn(table, crossed, reference).factors;
  const chosen =
    names.length > 2 &&
    options.factors === undefined &&
    (options.control === undefined || options.treated === undefined);
  return {
    metric,
    formula: formula?.text,
    columns: { unit, arm: armColumn, ...table.chosen },
    arm,
    reference,
    factors: factors && Object.fromEntries(factors.map(({ name, levels }) => [name, levels])),
    units,
    binary,
    isSummed: table.summed !== undefined,
    // Units that ran under both arms, or more than once, can do so again.
    paired: arms.length > 1 ? pairedArms(figures).length > 0 : arms.some((each) => each.runs > each.units),
    notes: [
      ...log.choices,
      ...(chosen
        ? [`The log has ${names.length} arms; \`--control\` and \`--treated\` choose another two.`]
        : []),
    ],
  };
}
