// Which designs can be judged from sums, and why the others cannot.
import { code } from "../../common/words.js";
import { passesOf } from "../../design/measured.js";
import { type Design, type Estimand, decides } from "../../design/model.js";
import { whereParts } from "../where.js";

/** Each reason is a clause. They hold for a table of one row an arm too. */
export function designObstacles(design: Design): string[] {
  const { assignment, analysis } = design;
  const reasons: [boolean, string][] = [
    [assignment.level === "run", "every unit gets every arm, and sums by arm lose the pairs"],
    [design.outer !== null, "its units lie in clusters, which sums over units lose"],
    [design.units !== null, "it lists its `units`, and each must be found under its own arm"],
    [design.unit === "run" || design.generalizeTo === "run", "it counts runs, where sums count units"],
    [design.armRepeats !== null, "its `repeats` differ by arm"],
    [analysis.test !== "t", `${code(`test: ${analysis.test}`)} is applied only to the values themselves`],
    [analysis.continuous, "`looks: continuous` is followed run by run"],
    [
      analysis.resize !== null,
      "`analysis.resize` measures the noise on the units that came first; without it, `check` says what `n` will do",
    ],
    [
      analysis.futility !== "none" && design.arms.length > 2,
      "under `futility` it may drop an arm, which only the runs' times can show",
    ],
    [analysis.exclude.length > 0, "`analysis.exclude` is applied and audited run by run"],
    [analysis.retry.length > 0, "`analysis.retry` needs each run's attempts"],
    [
      whereParts(design).removes !== null,
      "`results.where` reads what the treatment could change, so the runs that it removes must be audited",
    ],
  ];
  return reasons.flatMap(([applies, reason]) => (applies ? [reason] : []));
}

/** Null if the query can sum it. */
export function estimandObstacle(estimand: Estimand): string | null {
  const { metric, formula, quantile, cap, scale } = estimand;
  const reasons: [boolean, string][] = [
    [quantile !== null, "is a quantile, which no sum gives"],
    [
      cap?.kind === "quantile",
      "is capped at a quantile, which no sum gives; a `cap` that is an amount would do",
    ],
    [passesOf(estimand) !== null, "counts passes among repeats"],
    [scale === "log", "is on the log scale, whose function differs from one database to the next"],
    [formula !== null, "has a `formula`; a column of a view that works it out would do"],
  ];
  const reason = reasons.find(([applies]) => applies)?.[1];
  return reason === undefined ? null : `${code(metric)} ${reason}`;
}

/** A secondary metric that cannot be summed is only left out. */
export function queryObstacles(design: Design): string[] {
  return [
    ...designObstacles(design),
    ...(design.delivery.some(({ kind }) => kind === "sequence")
      ? ["a `delivery` check reads each run's trace"]
      : []),
    ...design.estimands.filter(decides).flatMap((each) => estimandObstacle(each) ?? []),
  ];
}
