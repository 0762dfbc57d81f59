// The sample of a contrast whose units were summed where they are stored. A mean or a rate is exactly the rows'. The
// jackknife of a ratio and the leverage of a regression belong to single units, so the one is a series in 1/n and the other a bound.
import { at } from "../common/at.js";
import { groupBy } from "../common/group-by.js";
import { type Form, ONE, type PowerSums, combination } from "../stats/power-sums.js";
import { COLLINEAR, mostColumns } from "../stats/regression.js";
import { summedLeverage } from "../stats/summed-leverage.js";
import { sum } from "../stats/sum.js";
import { Summary } from "../stats/summary.js";
import type { Contrast } from "./contrast.js";
import type { Sample } from "./sample.js";
import { Groups } from "./samples/groups.js";

/** Some units of one arm. */
export interface SummedUnits {
  sums: PowerSums;
  /** A unit's value or, with a divisor, its total. */
  value: Form;
  divisor: Form | null;
  covariates: Form[];
  stratum: number;
}

interface SummedArm {
  parts: { stratum: number; summary: Summary }[];
  freedom: number;
  /** The SD of the fitted values. */
  spread: number;
}

/** `byArm` holds each of the design's arms. Null if no stratum has all of the contrast's. */
export function summedSample(
  byArm: SummedUnits[][],
  contrast: Pick<Contrast, "arms" | "weights">,
  adjusts: boolean,
): Groups | null {
  const reduced = contrast.arms.map((arm) => asRatio(at(byArm, arm)));
  if (reduced.some(({ length }) => length === 0)) return null;
  const isFitted = adjusts && at(at(reduced, 0), 0).covariates.length > 0;
  const arms = isFitted ? regressed(reduced) : reduced.map(asTheyAre);
  const strata = new Map<number, Summary[]>();
  arms.forEach(({ parts }, arm) => {
    for (const { stratum, summary } of parts) {
      if (!strata.has(stratum))
        strata.set(
          stratum,
          arms.map(() => new Summary()),
        );
      at(strata.get(stratum)!, arm).addAll(summary);
    }
  });
  const sample: (Groups & Sample) | null = Groups.inWhole(
    contrast.weights,
    [...strata.values()],
    arms.map(({ freedom }) => freedom),
  );
  const drift = sum(arms.map(({ spread }, arm) => at(contrast.weights, arm) * spread));
  if (sample) sample.driftVariance = drift ** 2 / countOf(reduced.flat());
  return sample;
}

function over(groups: SummedUnits[], forms: (group: SummedUnits, index: number) => Form[]): number {
  return sum(groups.map((group, index) => group.sums.of(...forms(group, index))));
}

function countOf(groups: SummedUnits[]): number {
  return sum(groups.map(({ sums }) => sums.count));
}

function asTheyAre(groups: SummedUnits[]): SummedArm {
  const parts = groups.map(({ sums, value, stratum }) => {
    const { mean, squares, cubes } = sums.moments(value);
    return { stratum, summary: new Summary().addGroup(sums.count, mean, squares, cubes) };
  });
  return { parts, freedom: 1, spread: 0 };
}

/** As `measures/ratio.ts`: a unit's pull is its residual over the mean divisor, and over 1 − its excess share of the rest. */
function asRatio(groups: SummedUnits[]): SummedUnits[] {
  if (!groups[0]?.divisor) return groups;
  const [count, total] = [countOf(groups), over(groups, ({ divisor }) => [divisor!])];
  if (!(total > 0)) return [];
  const estimate = over(groups, ({ value }) => [value]) / total;
  const rest = total - total / count || total;
  const residual = ({ value, divisor }: SummedUnits): Form => combination([1, value], [-estimate, divisor!]);
  const excess = ({ divisor }: SummedUnits): Form =>
    combination([1 / rest, divisor!], [-total / count / rest, ONE]);
  const [squares, first, second] = [0, 1, 2].map((power) =>
    over(groups, (group) => [
      residual(group),
      residual(group),
      ...Array.from({ length: power }, () => excess(group)),
    ]),
  ) as [number, number, number];
  // Exact if the divisors are alike, or one unit holds all of the residuals.
  const shift = squares > 0 ? Math.min(first / squares, 1 - 1e-6) : 0;
  const scatter = squares > 0 ? Math.max(0, second / squares - shift ** 2) : 0;
  const stretch = ((count / total) * Math.sqrt(1 + (3 * scatter) / (1 - shift) ** 2)) / (1 - shift);
  return groups.map((group) => ({
    ...group,
    value: combination([estimate, ONE], [stretch, residual(group)]),
  }));
}

/** As `adjustments/covariates.ts`: each arm is fitted on its own, about its strata's means over all the arms. */
function regressed(arms: SummedUnits[][]): SummedArm[] {
  const centres = new Map(
    [...groupBy(arms.flat(), ({ stratum }) => stratum)].map(([stratum, groups]) => {
      const meanOf = (form: (group: SummedUnits) => Form): number =>
        over(groups, (group) => [form(group)]) / countOf(groups);
      const columns = groups[0].covariates.map((_, column) =>
        meanOf(({ covariates }) => at(covariates, column)),
      );
      return [stratum, { level: meanOf(({ value }) => value), columns }];
    }),
  );
  return arms.map((groups) => {
    const own = groups.map(({ stratum }) => centres.get(stratum)!);
    const centred = groups.map((group, index) => ({
      ...group,
      value: combination([1, group.value], [-at(own, index).level, ONE]),
      covariates: group.covariates.map((form, column) =>
        combination([1, form], [-at(at(own, index).columns, column), ONE]),
      ),
    }));
    return fitted(
      centred,
      own.map(({ level }) => level),
    );
  });
}

/** A column of the regression, as one form for each group. */
type Column = Form[];

function fitted(groups: SummedUnits[], levels: number[]): SummedArm {
  const count = countOf(groups);
  const dot = (first: Column, second: Column): number =>
    over(groups, (_, index) => [at(first, index), at(second, index)]);
  const plus = (column: Column, weight: number, other: Column): Column =>
    column.map((form, index) => combination([1, form], [weight, at(other, index)]));

  const basis = [{ column: groups.map((): Form => [count ** -0.5]), atZero: count ** -0.5 }];
  for (const place of at(groups, 0).covariates.keys()) {
    if (basis.length > mostColumns(count)) break;
    let [column, atZero] = [groups.map(({ covariates }) => at(covariates, place)), 0];
    const before = dot(column, column);
    for (const earlier of basis) {
      const overlap = dot(earlier.column, column);
      [column, atZero] = [plus(column, -overlap, earlier.column), atZero - overlap * earlier.atZero];
    }
    const squared = dot(column, column);
    if (!(squared > COLLINEAR * before && squared > 0)) continue;
    const length = Math.sqrt(squared);
    basis.push({ column: column.map((form) => combination([1 / length, form])), atZero: atZero / length });
  }

  let [residuals, loads, intercept] = [groups.map(({ value }) => value), groups.map((): Form => [0]), 0];
  let explained = 0;
  for (const [place, { column, atZero }] of basis.entries()) {
    const slope = dot(column, residuals);
    if (place > 0) explained += slope ** 2;
    [residuals, loads] = [plus(residuals, -slope, column), plus(loads, atZero, column)];
    intercept += slope * atZero;
  }
  const fits = groups.map(({ sums }, index) => ({
    sums,
    residual: at(residuals, index),
    load: at(loads, index),
    basis: basis.map(({ column }) => at(column, index)),
  }));
  const { inflation, degrees } = summedLeverage(fits);
  const stretch = Math.sqrt(count * (count - 1) * inflation);

  const parts = groups.map(({ sums, stratum }, index) => {
    const [residual, load] = [at(residuals, index), at(loads, index)];
    const pull = sums.of(residual, load) / sums.count;
    const squares = Math.max(0, sums.of(residual, residual, load, load) - sums.count * pull ** 2);
    const summary = new Summary().addGroup(
      sums.count,
      at(levels, index) + intercept + stretch * pull,
      stretch ** 2 * squares,
      sums.moments(residual).cubes,
    );
    return { stratum, summary };
  });
  return { parts, freedom: count > 1 ? degrees / (count - 1) : 1, spread: Math.sqrt(explained / count) };
}
