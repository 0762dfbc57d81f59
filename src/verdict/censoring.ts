// A run that was cut off at a limit is censored: it spent more than those that finished, so no percentile of them bounds it.
import { betaCdf } from "../stats/distributions.js";
import { sum } from "../stats/sum.js";

/** A limit that nothing states is taken for this many mean runs. */
const RUNAWAY = 10;
/** Losses lean on an arm if its rate of them is this many times the other's, and chance seldom gives as many. */
const LEAN = 3;
/** In equal arms, 3 runs that were cut off against none, or 5 that were lost for another cause or none. */
const SELDOM = { cutOff: 0.13, other: 0.035 };

type Kind = keyof typeof SELDOM;

/** One of the compared arms, with its lost runs of each kind. */
export interface CensoredArm extends Record<Kind, number> {
  runs: number;
  /** Whether spending more in this arm goes against the verdict. */
  isHurt: boolean;
}

/** Of the runs that finished, in the metric's own units. */
export interface Finished {
  mean: number;
  dearest: number;
}

/** What a lost run counts as. `least` is what it is known to have spent, and `usual` the worst case of any loss. */
export type Censoring = (arm: CensoredArm, run: { kind: Kind; least: number; usual: number }) => number;

/** Null if no loss is taken for censored in an arm where that goes against the verdict. */
export function censoringOf(arms: CensoredArm[], finished: () => Finished): Censoring | null {
  const total = (isHurt: boolean, of: Kind | "runs"): number =>
    sum(arms.map((arm) => (arm.isHurt === isHurt ? arm[of] : 0)));
  const rate = (isHurt: boolean, kind: Kind): number => total(isHurt, kind) / total(isHurt, "runs");
  const share = total(true, "runs") / (total(true, "runs") + total(false, "runs"));
  const leansIn = (kind: Kind): boolean =>
    total(true, kind) > 0 &&
    rate(true, kind) >= LEAN * rate(false, kind) &&
    betaCdf(share, total(true, kind), total(false, kind) + 1) <= SELDOM[kind];
  const leans = { cutOff: leansIn("cutOff"), other: leansIn("other") };
  if (total(true, "cutOff") === 0 && !leans.other) return null;

  const { mean, dearest } = finished();
  return ({ isHurt }, { kind, least, usual }) => {
    if (kind === "other" && !leans.other) return usual;
    const unknown = leans[kind] ? Math.max(dearest, RUNAWAY * mean) : dearest;
    // A time-out that is shorter than most runs was of one request, and says nothing of the run.
    const spent = least > mean ? Math.max(least, dearest) : unknown;
    // The other arm's censored runs offset as many of these, and no more.
    const weight = isHurt ? 1 : Math.min(1, rate(true, kind) / rate(false, kind));
    return usual + weight * Math.max(0, spent - usual);
  };
}
