// What the query sums for a design, and what its columns are called. The query and its reader both follow this.
import { isSum } from "../../design/measured.js";
import { valueOfLost } from "../../design/missing.js";
import { type Design, type Estimand, plannedDays } from "../../design/model.js";
import { sizesByLook } from "../../schedule/schedule.js";
import { seededRandom } from "../../stats/random.js";
import { estimandObstacle } from "./coverage.js";
import { mayBeCensored } from "../../logs/cut-offs.js";
import { falseZeroFlag, mayHavePlaceholder } from "../../logs/metric.js";

/** How many of a unit's runs lack a value that `missing` does not give them. */
export const LOST = { none: 0, some: 1, all: 2 };

/** Before a value of a grouping column, so that no reader takes `NA` for a gap or `007` for a number. */
export const LABEL = "is ";

export interface SummedMetric {
  estimand: Estimand;
  /** Position in `design.estimands`. */
  index: number;
  /** Starts the names of its columns. */
  prefix: string;
  /** Its variables are a unit's value, its divisor if it has one, and then these of the layout's covariates. */
  numeric: number[];
  variables: number;
  /** The most factors in a product: the third moment for skew, and the fourth for leverage. */
  order: number;
}

export interface Layout {
  /** The columns of `by` and `within`. */
  keys: string[];
  /** Those of any `adjust_for`. Units are grouped by one that holds text, and by whether they have one that is a number. */
  covariates: { name: string; isText: boolean }[];
  metrics: SummedMetric[];
  /** Units by each look; empty if the experiment ends on a day. */
  looks: number[];
  /** Differs between designs whose sums would. */
  mark: string;
}

/** `isText` is asked about each covariate, by name and position. */
export function layoutOf(design: Design, isText: (name: string, place: number) => boolean): Layout {
  const summed = [...design.estimands.entries()].filter(
    ([, estimand]) => estimandObstacle(estimand) === null,
  );
  const keys = [...new Set([...design.analysis.by, ...design.analysis.within])];
  const names = [...new Set(summed.flatMap(([, { adjustFor }]) => adjustFor))].sort();
  const covariates = names.map((name, place) => ({ name, isText: isText(name, place) }));
  const metrics = summed.map(([index, estimand]): SummedMetric => {
    const { adjustFor, per } = estimand;
    const numeric = [...covariates.keys()].filter(
      (place) => adjustFor.includes(names[place]!) && !covariates[place]!.isText,
    );
    return {
      estimand,
      index,
      prefix: `m${index + 1}_`,
      numeric,
      variables: (per === null ? 1 : 2) + numeric.length,
      order: per === null && adjustFor.length === 0 ? 3 : 4,
    };
  });
  const looks = plannedDays(design) === null ? sizesByLook(design, 0).unitsByLook : [];
  const measured = metrics.map(({ estimand, index }) => {
    const { metric, type, per, cap, adjustFor } = estimand;
    return [
      index,
      metric,
      type,
      per,
      cap?.value,
      adjustFor.toSorted(),
      isSum(estimand),
      valueOfLost(estimand),
      falseZeroFlag(estimand),
      mayHavePlaceholder(estimand),
      mayBeCensored(estimand),
    ];
  });
  const { inner, repeats, repeatsVary, results } = design;
  const checks = design.delivery.map((check) => (check.kind === "condition" ? check.when.text : check));
  const facts = JSON.stringify([
    measured,
    checks,
    keys,
    looks,
    inner.name,
    repeats,
    repeatsVary,
    results?.where?.text,
  ]);
  return {
    keys,
    covariates,
    metrics,
    looks,
    mark: `plan_${(seededRandom(1, facts).next() >>> 0).toString(36)}`,
  };
}

/** The column that sums a product of a metric's variables, each less its mean. */
export function productName({ prefix }: SummedMetric, factors: number[]): string {
  return prefix + factors.map((factor) => `v${factor}`).join("");
}
