import { code, count, counted, figure, percent } from "../../common/words.js";
import { quantityText } from "../../design/quantity-text.js";
import type { Design, Estimand } from "../../design/model.js";
import type { Rule } from "../rule.js";

/** A verdict that does not survive its lost runs going against it. */
export interface Fragile {
  /** Position in `design.estimands`. */
  estimand: number;
  arm: string;
  reference: string;
  /** In those two arms. */
  lost: number;
  runs: number;
  /** How the lost runs were counted, as a clause; null if there are too many for that to settle anything. */
  counting: string | null;
  /** The most that a run which was cut off, or may have been, was counted as. */
  censoredAt: number | null;
  /** Those among the lost that were left out, with no id, arm or time, or as a unit's second row. */
  leftOut: number;
  /** The units among the lost that an arm lacks against its weight. */
  unlogged: { arm: string; units: number } | null;
}

/** It needs the verdicts, so `analyze` applies it and `audit`, which compares nothing, does not. */
export const lostRuns: Rule<{ design: Design; fragile: Fragile[] }> = {
  name: "lost-runs",
  family: "audit",
  severity: "error",
  summary: "The verdict depends on lost runs, and the design does not say what they count as.",
  why: "No test can tell random losses from telling ones, and in a large experiment a small share makes a win. So unless `missing` says what a loss means, a verdict must survive counting each as bad for the winner and good for the loser. Only `analyze` reports this.",
  bad: "# no `missing`\nold: 60% pass, 12 of 100 runs timed out\nnew: 75% pass, 20 of 100 runs timed out",
  good: "missing: fail # a time-out is a failure",
  *check({ design, fragile }) {
    for (const [index, estimand] of design.estimands.entries()) {
      const { metric } = estimand;
      const found = fragile.find(({ estimand }) => estimand === index);
      if (!found) continue;
      const { arm, reference, lost, runs, counting, censoredAt, unlogged, leftOut } = found;
      yield {
        at: ["estimand", index, "metric"],
        message: `the verdict on ${quantityText(estimand)} depends on ${counted(lost, "lost run")}${unlogged ? `, counting ${counted(unlogged.units, design.inner.name)} that ${code(unlogged.arm)} may have lost unlogged` : ""}`,
        details: [
          `${count(lost)} of the ${count(runs)} runs of ${code(arm)} and ${code(reference)} (${percent(lost / runs)}) have no value of their own${leftOut > 0 ? ", or were left out" : ""}`,
          ...(unlogged
            ? [
                `the traffic is short of its count, and ${code(unlogged.arm)} is further short of its share than chance leaves an arm 19 times in 20`,
              ]
            : []),
          ...(leftOut > 0
            ? [
                `the verdict does not hold if the ${counted(leftOut, "row")} with no id, arm or time, or of a unit that is logged twice, ${leftOut === 1 ? "is" : "are"} put back wherever that goes against it`,
              ]
            : []),
          ...(lost === leftOut
            ? []
            : [
                counting === null
                  ? "that is too many for the rest to show what they might have been"
                  : `${leftOut > 0 ? "and if, of the others," : "the verdict does not hold if"} ${counting}`,
              ]),
          ...(censoredAt === null
            ? []
            : [
                `a run that timed out spent more than any that finished, so those that did, or that one arm alone loses, count as up to ${figure(censoredAt)}`,
              ]),
        ],
        help: helpFor(found, estimand),
        evidence: { metric, arm, reference, lost, runs },
      };
    }
  },
};

function helpFor({ unlogged, censoredAt, lost, leftOut }: Fragile, { missing, metric }: Estimand): string {
  if (2 * leftOut > lost)
    return "give each of those rows its id, arm and time, and keep one row for each unit";
  if (unlogged)
    return `check that ${code(unlogged.arm)} logs everyone who is given it, before anything can fail; add those that it did not, and let the traffic reach its count`;
  if (censoredAt !== null)
    return `log the ${code(metric)} that each run had reached when it was stopped; next time, give \`missing\` the limit as its number`;
  return missing === null
    ? "recover or make the lost runs; next time, say beforehand what one counts as, with `missing: fail`, a number or `drop`"
    : "make the replayed runs again, with the cache turned off";
}
