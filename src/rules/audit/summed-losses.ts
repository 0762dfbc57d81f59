// `uneven-exclusions`, on sums. Units are independent and their runs are not, so each test is of the units that had any.
import type { SummedContext } from "../../audit/context.js";
import { summedLosses, totalsByArm } from "../../audit/sums/accounts.js";
import type { SummedGroup } from "../../audit/sums/model.js";
import { pText } from "../../common/p-value.js";
import { code, count, counted, percent } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { valueOfLost } from "../../design/missing.js";
import { decides } from "../../design/model.js";
import { type Sides, positionOf } from "../../inference/contrast.js";
import { mayBeCensored } from "../../logs/cut-offs.js";
import { independenceP } from "../../stats/contingency.js";
import type { Fault } from "../rule.js";
import { type Blanks, failsBlanks, hasStrayBlanks } from "./flattering-losses.js";
import { UNEVEN_HELP, UNEVEN_LEVEL } from "./uneven-exclusions.js";
import { mustSpend } from "../../audit/free-runs.js";

interface Kind {
  /** What befell a unit, to be followed by "for 3 of 100 users". */
  what: string;
  help: string;
  unitsIn: (group: SummedGroup) => number;
  /** The side that must have more, if it is a fault on only one. */
  flatters?: keyof Sides<number>;
}

export function* unevenLosses(context: SummedContext): Iterable<Fault> {
  const deciding = [...context.design.estimands.entries()].filter(([, each]) => decides(each));
  const open = deciding.filter(([, each]) => valueOfLost(each) === null);
  const hasLost = ({ metrics }: SummedGroup): boolean => open.some(([index]) => metrics[index]!.lostRuns > 0);
  if (open.length > 0)
    yield* uneven(context, {
      what: context.sums.showsErrors ? "a run is lost or has an error" : "a run is lost",
      help: "find why this arm's runs are lost and run the experiment again; if having no value is a real outcome, plan for it with `missing`",
      unitsIn: (group) => (hasLost(group) ? group.units : group.errored),
    });
  for (const [index, estimand] of deciding.filter(([, each]) => mayBeCensored(each))) {
    const isFree = valueOfLost(estimand) === 0;
    if (isFree)
      yield* uneven(context, {
        what: "a run crashed",
        help: UNEVEN_HELP.freeCrashes,
        unitsIn: ({ metrics }) => metrics[index]!.crashed.units,
        flatters: "arm",
      });
    const unitsIn = ({ metrics }: SummedGroup): number => metrics[index]!.freeUnits;
    if (context.sums.showsErrors) {
      if (mustSpend(context.design, estimand) && totalsByArm(context, unitsIn).includes(0))
        yield* uneven(context, {
          what: `${code(estimand.metric)} is 0`,
          help: `${UNEVEN_HELP.free}; if they are only rounded, analyse the rows`,
          unitsIn,
          flatters: "arm",
        });
    } else
      yield* uneven(context, {
        what: `${code(estimand.metric)} is ${isFree ? "0 or missing" : "0"}, as after a crash,`,
        help: "run the query of `ablint sql --flags error,status`, naming the table's own such columns, so that it can tell a crash from a free run; if it has none, give `--flags none`",
        unitsIn,
        flatters: "arm",
      });
  }
  for (const [index, estimand] of deciding.filter(([, each]) => failsBlanks(each))) {
    const arms = blanksByArm(context, index, valueOfLost(estimand)!);
    if (arms.some((arm) => hasStrayBlanks(arm, arms)))
      yield* uneven(context, {
        what: `${code(estimand.metric)} is empty, with no error beside it,`,
        help: `${UNEVEN_HELP.blankFailures}, and name that column in \`ablint sql --flags\``,
        // Sums count these runs, and not the units that have one.
        unitsIn: ({ metrics, units, runs }) =>
          Math.min(
            units,
            Math.round(((metrics[index]!.lostRuns - metrics[index]!.crashed.runs) * units) / runs),
          ),
        flatters: "reference",
      });
  }
}

function blanksByArm(context: SummedContext, index: number, failure: number): Blanks[] {
  const runs = totalsByArm(context, (group) => group.runs);
  const failed = totalsByArm(context, (group) => {
    const { sums, value } = group.metrics[index]!;
    return group.runs * Math.abs(1 - failure - sums.moments(value).mean);
  });
  return summedLosses(context, index).map(({ empty }, arm) => ({
    runs: runs[arm]!,
    blank: empty,
    failed: failed[arm]!,
  }));
}

function* uneven(context: SummedContext, { what, help, unitsIn, flatters }: Kind): Iterable<Fault> {
  const { design } = context;
  const all = totalsByArm(context, ({ units }) => units);
  const lost = totalsByArm(context, unitsIn);
  const rate = (arm: number): number => lost[arm]! / all[arm]!;
  const pairs = comparedPairs(design).map(({ arm, reference }) =>
    [arm, reference].map((name) => positionOf(design, name)),
  );
  const [worst] = pairs
    .filter((pair) => pair.some((arm) => lost[arm]! > 0) && pair.every((arm) => all[arm]! > 0))
    .filter(([arm, reference]) => !flatters || (flatters === "arm") === rate(arm!) > rate(reference!))
    .map((pair) => {
      const counts = pair.map((arm) => [lost[arm]!, all[arm]! - lost[arm]!]);
      return { pair, p: pairs.length * independenceP(counts, UNEVEN_LEVEL / pairs.length) };
    })
    .sort((first, second) => first.p - second.p);
  if (!worst || worst.p >= UNEVEN_LEVEL) return;
  const arms = worst.pair
    .toSorted((first, second) => rate(second) - rate(first))
    .map((arm) => ({ arm: design.arms[arm]!.name, lost: lost[arm]!, units: all[arm]! }));
  const [more, fewer] = arms.map(
    (arm) =>
      `${count(arm.lost)} of ${counted(arm.units, design.inner.name)} (${percent(arm.lost / arm.units)}) under ${code(arm.arm)}`,
  );
  yield {
    at: ["arms", arms[0]!.arm],
    message: `${what} for ${more}, and for ${fewer}`,
    details: [`that is more uneven than chance explains (${pText(worst.p)})`],
    help,
    evidence: { arms, p: worst.p },
  };
}
