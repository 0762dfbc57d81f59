// Which arm each unit gets, under the rules that give it one.
import { at } from "../common/at.js";
import type { Design } from "../design/model.js";
import { randomBelow, seededRandoms } from "../stats/random.js";
import { apportion, armsByName, takesTurns, turnTaker } from "./allocation.js";
import { fixedArms } from "./unit-groups.js";
import { randomArms } from "./random-arms.js";
import type { Roster } from "./roster.js";

const BUCKETS = 2 ** 30;

/** Chance must not depend on the order in which the file lists its arms, so seeded rules take them by name. */
export function withArmsInRuleOrder(design: Design): Design {
  const { rule, order, weights } = design.assignment;
  if (rule !== "random" && rule !== "hash" && !(rule === "paired" && order === "random")) return design;
  const sorted = armsByName(design);
  return {
    ...design,
    arms: sorted.map((arm) => at(design.arms, arm)),
    assignment: { ...design.assignment, weights: sorted.map((arm) => at(weights, arm)) },
  };
}

/** The `hash` rule: the arm, by position in `arms`, of any id. */
export function hashedArms(design: Design, seed: number): (id: string) => number {
  let end = 0;
  const ends = apportion(BUCKETS, design.assignment.weights).map((buckets) => (end += buckets));
  const randomOf = seededRandoms(seed, "hash of ");
  return (id) => {
    const bucket = randomBelow(randomOf(id), BUCKETS);
    return ends.findIndex((limit) => bucket < limit);
  };
}

/** The arm, by position in `arms`, of the unit at each position; 0 if the rule does not give a unit one arm. */
export function unitArms(design: Design, roster: Roster, seed: number): (position: number) => number {
  const { rule, level } = design.assignment;
  const fixed = fixedArms(design);
  if (fixed !== null) return (position) => at(fixed, position);
  if (rule === "hash") {
    const armOf = hashedArms(design, seed);
    return (position) =>
      armOf((level === "outer" ? roster.outerAt(position) : null) ?? roster.idAt(position));
  }
  if (rule !== "random" && !takesTurns(design)) return () => 0;
  const armAt = rule === "random" ? randomArms(design, seed) : turnTaker(design);
  return level === "outer" ? (position) => armAt(roster.clusterAt(position)) : armAt;
}
