// The power of an estimand's weakest test.
import type { Design } from "../design/model.js";
import { repeatsOfSides } from "../design/repeats.js";
import type { Analysis } from "../inference/analysis.js";
import { contrastOf } from "../inference/contrast.js";
import type { Measure } from "../inference/measure.js";
import type { ExpectedStatistic } from "../inference/small-sample.js";
import type { ComparisonNoise } from "../inference/variance.js";
import { sum } from "../stats/sum.js";
import { expectationOf } from "./expected-sample.js";
import { withLongTails, withMovingError } from "./long-tails.js";
import { thinned } from "./kept-share.js";
import type { Cell, Structure } from "./model.js";
import { degreesLeft, plannedSample, type PlannedArm } from "./sample.js";
import { factorAt, testsRatios } from "../inference/relative.js";
import { tQuantile } from "../stats/distributions.js";
import { tiltedMoments, tiltedSample } from "./tilted-sample.js";
import { Groups } from "../inference/samples/groups.js";

/** What an estimand asks of a design. */
export interface Question {
  design: Design;
  structure: Structure;
  /** Only tests that differ need be listed. */
  splits: ComparisonNoise[];
  cells: Cell[];
  analysis: Analysis;
  inflation: number;
  /** What the experiment is sized for: power at an effect or margin, or a half-interval of that size. */
  goal: "power" | "precision";
}

export interface Trial {
  /** The size of the effect or margin. */
  size: number;
  repeats: number;
  cells: Cell[];
}

/** One for each bound, with `mean` as the distance past it. Null if the cell is too small for the test to exist. */
export function expectedStatistics(
  { design, structure: { layout }, analysis, inflation: atBound }: Question,
  noise: ComparisonNoise,
  cell: Cell,
  { size, repeats }: Omit<Trial, "cells">,
): ExpectedStatistic[] | null {
  const planned = thinned(plannedSample(design, layout, cell, noise, repeats), layout, noise.kept);
  const isTestable =
    planned.thinnest.count >= (layout === "blocked" ? 1 : 2) - 1e-9 &&
    degreesLeft(layout, planned) >= 1 - 1e-9 &&
    planned.efficiency >= 1e-9;
  const { measure, hypothesis } = analysis;
  const inflation = atBound * thinnessOf(measure, planned.arms);
  if (!isTestable || inflation === Infinity) return null;
  const { effect, bounds } = hypothesis.supposing(size);
  const moments = {
    explained: noise.explained,
    ...measure.moments(noise, effect / planned.reach, repeatsOfSides(design, noise, repeats)),
  };
  return bounds.map((bound) => {
    const factor = testsRatios(analysis) ? factorAt(analysis, bound) : null;
    const expectation =
      factor === null
        ? expectationOf(layout, planned, moments, inflation)
        : expectationOf(
            layout,
            tiltedSample(planned, factor),
            tiltedMoments(moments, layout, factor),
            inflation,
          );
    const { value, side } = bound;
    const [correction, tested] = [measure.correction(value), factor === null ? value : 0];
    const expected = correction.expected(expectation, value);
    expected.mean = side * (expected.mean - tested);
    expected.coupling *= side;
    const { skewness } = noise;
    if (!(expectation.sample instanceof Groups) || (skewness === undefined && !moments.areAmounts))
      return expected;
    // A small arm is held to the spread that it would have at the bound, which a long tail makes larger.
    const skewed = withLongTails(expectation.sample, skewness);
    const { standardError } = correction.statistic(skewed, tested, value);
    expected.reported = Math.max(expected.reported, standardError ** 2);
    if (skewness === undefined) return expected;
    const critical = -tQuantile(analysis.stopping.tailAt(analysis.stopping.looks), expected.df);
    return withMovingError(expected, skewed, side, critical);
  });
}

/** Half the expected width of the widest interval that leaves out `tail` on each side. Null if no test exists. */
export function halfWidthIn(question: Question, trial: Trial, tail: number): number | null {
  const widths = trial.cells.flatMap((cell) =>
    question.splits.flatMap((noise) => {
      const statistic = expectedStatistics(question, noise, cell, trial)?.[0];
      return statistic ? [-tQuantile(tail, statistic.df) * Math.sqrt(statistic.reported)] : [];
    }),
  );
  return widths.length > 0 ? widths.reduce((most, width) => Math.max(most, width)) : null;
}

/** Of the interval that is reported at the last look, if there is no effect. */
export function adjustedHalfWidth(question: Question, trial: Omit<Trial, "size">): number | null {
  const { stopping } = question.analysis;
  return halfWidthIn(question, { ...trial, size: 0 }, stopping.tailAt(stopping.looks));
}

/** That of the arm with the fewest runs. */
export function thinnessOf(measure: Measure, arms: PlannedArm[]): number {
  return Math.max(
    ...arms.map(
      ({ count, members, repeats }) => measure.thinness?.({ runs: count * members * repeats, repeats }) ?? 1,
    ),
  );
}

/** The chance of passing every bound, if no experiment can miss two of them. */
function powerOf({ analysis: { stopping } }: Question, statistics: ExpectedStatistic[] | null): number {
  if (statistics === null) return 0;
  return Math.max(0, sum(statistics.map((expected) => stopping.power(expected))) - (statistics.length - 1));
}

/** Whether a power is at the design's target, but for float error. */
export function meetsTarget({ analysis }: Design, power: number): boolean {
  return power >= analysis.power - 1e-9;
}

export function leastPower(question: Question, trial: Trial): number {
  const { stopping } = question.analysis;
  let least = 1;
  const alone: ExpectedStatistic[] = [];
  for (const cell of trial.cells) {
    for (const noise of question.splits) {
      const statistics = expectedStatistics(question, noise, cell, trial);
      if (stopping.leastPower && statistics?.length === 1) alone.push(statistics[0]!);
      else least = Math.min(least, powerOf(question, statistics));
    }
  }
  return Math.min(least, stopping.leastPower?.(alone) ?? 1);
}

/** Keeps one of each cell and split that would give the same figures. */
export function distinctTests(
  design: Design,
  cells: Cell[],
  splits: ComparisonNoise[],
): Pick<Question, "cells" | "splits"> {
  const distinctCells = distinct(cells, (cell) => ({ ...cell, key: null, members: null }));
  const allotment = (noise: ComparisonNoise): unknown[] =>
    contrastOf(design, noise).arms.map((arm) => [
      design.assignment.weights[arm],
      ...distinctCells.map(({ allocation, shares }) => [allocation[arm], shares[arm]]),
    ]);
  return {
    cells: distinctCells,
    splits: distinct(splits, (noise) => ({ ...noise, arm: allotment(noise), reference: null })),
  };
}

function distinct<T>(items: T[], essence: (item: T) => unknown): T[] {
  return items.length < 2
    ? items
    : [...new Map(items.map((item) => [JSON.stringify(essence(item)), item])).values()];
}
