// Gives a draft the cheapest plan.
import { InputError } from "../common/errors.js";
import { LIMITS } from "../common/limits.js";
import { type Design, decides } from "../design/model.js";
import { revised } from "../design/revise.js";
import { type CheapestPlan, cheapestPlan, stoppingKeys } from "../planning/cheapest-plan.js";
import type { Plan } from "../planning/model.js";
import { planDesign } from "../planning/plan.js";
import { largestAffordable, sizeOf, withinBudget } from "../planning/size.js";
import { loadSource } from "../workspace/load-design.js";
import type { Draft } from "./draft.js";

type Written = Draft["design"];

/** A pilot of fewer units misjudges the variance by over a fifth, one time in five. */
const LARGE_PILOT = 50;
/** `resize` may take `n` to this many times the plan's. With less room than the least, it would only put off futility. */
const GROWTH = { most: 3, least: 1.1 };
const NO_LIMITS = { runs: null, total: null, pool: null };

/**
 * The design with the units, repeats and looks that reach the power for the least expected cost. Where none do, the check
 * says why. Throws `InputError` if the draft is not a valid design.
 */
export async function sized({ design, needsSize }: Draft, folder: string): Promise<Written> {
  const loaded = await loadSource(design, { cwd: folder });
  if ("problems" in loaded)
    throw new InputError(
      loaded.problems.map(({ message, help }) => `${message}\n  help: ${help}`).join("\n"),
    );
  if (!needsSize) return design;
  const plan = planDesign(loaded.design, loaded.pilot);
  return resizing(design, plan) ?? notResizing(design, plan) ?? unaffordable(design, plan);
}

/** If the budget allows, the size holds even if a pilot was luckily quiet. */
function safest(plan: Plan): CheapestPlan | null {
  return cheapestPlan(plan, { cautious: true }) ?? cheapestPlan(plan);
}

function resizing(written: Written, { design, pilot, estimands }: Plan): Written | null {
  const isUnsure = estimands.some((each) => decides(each.estimand) && (each.pilot?.units ?? 0) < LARGE_PILOT);
  // Live traffic is often summed by `ablint sql`, which cannot follow a resize.
  if (!isUnsure || design.outer !== null || design.assignment.rule === "hash") return null;
  const cheapest = safest(planDesign(revised(design, { analysis: { resize: design.inner.count } }), pilot));
  if (cheapest === null) return null;
  const planned = withPlan(written, design, cheapest);
  const n = planned.n as number;
  const affordable = largestAffordable(revised(design, { repeats: cheapest.size.repeats }))?.n ?? Infinity;
  const resize = Math.min(GROWTH.most * n, affordable, LIMITS.units);
  return resize < GROWTH.least * n ? null : { ...planned, analysis: { ...planned.analysis, resize } };
}

function notResizing(written: Written, plan: Plan): Written | null {
  const cheapest = safest(plan);
  return cheapest && withPlan(written, plan.design, cheapest);
}

/** What one look would take, as far as the units exist. */
function unaffordable(written: Written, plan: Plan): Written {
  const { design } = plan;
  const needed = cheapestPlan(
    planDesign(revised(design, { budget: { ...design.budget, ...NO_LIMITS } }), plan.pilot),
  )?.fixed;
  if (needed === undefined) return written;
  return withSize(written, design, Math.min(needed.n, design.budget.pool ?? Infinity), needed.repeats);
}

/** If the budget allows, every look brings each arm the same number of units or clusters. */
function withPlan(written: Written, design: Design, { size, stopping }: CheapestPlan): Written {
  const { assignment, arms } = design;
  const step = membersIn(design) * stopping.looks * (assignment.rule === "paired" ? 1 : arms.length);
  const even = step * Math.ceil(size.n / step);
  const n = even <= LIMITS.units && withinBudget(design, sizeOf(design, even, size.repeats)) ? even : size.n;
  return {
    ...withSize(written, design, n, size.repeats),
    ...(stopping.looks > 1 && { analysis: stoppingKeys(stopping) as Written["analysis"] }),
  };
}

function membersIn({ outer, inner }: Design): number {
  return outer ? Math.ceil(inner.count / outer.count) : 1;
}

function withSize(written: Written, design: Design, n: number, repeats: number): Written {
  const { outer, inner } = design;
  return {
    ...written,
    n: outer ? { [outer.name]: sizeOf(design, n).outer!, [inner.name]: n } : n,
    ...((repeats > 1 || written.repeats !== undefined) && { repeats }),
  };
}
