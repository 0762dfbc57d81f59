// The units of an experiment that is drawn one by one: who gets which arm, and by which look.
import { at } from "../common/at.js";
import { groupBy } from "../common/group-by.js";
import { independentLevel } from "../design/levels.js";
import type { Design } from "../design/model.js";
import type { Units } from "../inference/estimator.js";
import type { Cell } from "../planning/model.js";
import { apportion } from "../schedule/allocation.js";
import { countsAmongFirst } from "../schedule/even-split.js";
import { runningOrder } from "../schedule/looks.js";
import { rosterOf } from "../schedule/roster.js";
import { unitArms } from "../schedule/unit-arms.js";
import { groupOfEach, groupUnits, stratifiesByOuter } from "../schedule/unit-groups.js";
import { Categories } from "../stats/categories.js";
import type { Draws } from "../stats/draws.js";
import { shuffle } from "../stats/random.js";
import type { Clusters } from "../stats/variance-components.js";

/** By unit. */
interface Assigned {
  /** Null if each gets every arm. */
  arms: number[] | null;
  /** The look that it is run for, from 1. */
  looks: number[];
}

export interface Population {
  /** With one level, each unit is a cluster of its own. */
  units: Units & { clusters: Clusters };
  /** Each cell's units. */
  cells: number[][];
  repeats: number;
  /** Gives each experiment's assignment in turn. */
  assign(): Assigned;
}

export function populationOf(design: Design, cells: Cell[], draws: Draws): Population {
  const { inner, outer, assignment, repeats } = design;
  const roster = rosterOf(design);
  const of = Int32Array.from({ length: inner.count }, (_, unit) => (outer ? roster.clusterAt(unit) : unit));
  const listedStrata = design.units && groupOfEach(groupUnits(design.units, assignment.strata), inner.count);
  const shape = {
    units: {
      count: inner.count,
      clusters: { of, count: (outer ?? inner).count },
      stratumOf: listedStrata ?? (stratifiesByOuter(design) ? of : null),
    },
    cells: cells.map(({ members }) => members ?? [...of.keys()]),
    repeats,
  };
  // A person's choice of arms is taken to be as good as random.
  const armAt = assignment.rule === "manual" ? null : unitArms(design, roster, draws.random.next());
  const arms = armAt ? Array.from(of, (_, unit) => armAt(unit)) : evenArms(design, shape, assignment.weights);
  const order = runningOrder(design, (unit) => at(arms, unit));
  const looks = arms.map((_, unit) => 1 + order.unitsByLook.findIndex((end) => order.placeOf(unit) < end));
  const rule = armAt ? assignment.rule : "random";
  return { assign: reassigning(design, shape, { arms, looks }, rule, draws), ...shape };
}

type Shape = Pick<Population, "units" | "cells">;

/** The units that get an arm together, and the group within which random assignment keeps such sets in proportion. */
function holdersOf(
  design: Design,
  { units, cells }: Shape,
): { members: [number, ...number[]]; group: string }[] {
  const { level } = design.assignment;
  const withinClusters = level === "inner" && independentLevel(design) === "outer";
  const cellOf = groupOfEach(cells, units.count);
  const clusterOf = units.clusters.of;
  const holders = groupBy(clusterOf.keys(), (unit) => (level === "outer" ? clusterOf[unit] : unit));
  return Array.from(holders.values(), (members) => {
    const [unit] = members;
    return {
      members,
      group: `${cellOf[unit]} ${units.stratumOf?.[unit]} ${withinClusters && clusterOf[unit]}`,
    };
  });
}

/** By unit: arms in proportion to `weights`, spread evenly through every group. */
export function evenArms(design: Design, shape: Shape, weights: number[]): number[] {
  const holders = [...groupBy(holdersOf(design, shape), ({ group }) => group).values()].flat();
  const counts = apportion(holders.length, weights);
  const arms: number[] = [];
  let before = counts.map(() => 0);
  for (const [place, { members }] of holders.entries()) {
    const after = countsAmongFirst(counts, place + 1);
    const arm = after.findIndex((count, each) => count > at(before, each));
    for (const unit of members) arms[unit] = arm;
    before = after;
  }
  return arms;
}

/** The real schedule is slow to work out, so one is shuffled again and again among the units that it treats alike. */
export function reassigning(
  design: Design,
  shape: Shape,
  { arms, looks }: { arms: number[]; looks: number[] },
  rule: Design["assignment"]["rule"],
  draws: Draws,
): () => Assigned {
  const assigned = { arms: design.assignment.level === "run" ? null : arms, looks };
  if (assigned.arms === null || (rule !== "random" && rule !== "hash")) return () => assigned;
  const alike = groupBy(holdersOf(design, shape), ({ members, group }) => `${looks[members[0]]} ${group}`);
  const urns = Array.from(alike.values(), (holders) => ({
    holders,
    tickets: holders.map(({ members }) => at(arms, members[0])),
  }));
  const chances = new Categories(design.assignment.weights);
  return () => {
    for (const { holders, tickets } of urns) {
      if (rule === "random") shuffle(tickets, draws.random);
      holders.forEach(({ members }, place) => {
        const arm = rule === "random" ? tickets[place]! : chances.draw(draws);
        for (const unit of members) arms[unit] = arm;
      });
    }
    return assigned;
  };
}
