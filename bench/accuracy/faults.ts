// One way to plant each kind of fault. It returns false if the design has no place for it.
import { type JsonObject, isObject } from "../../src/common/json.js";
import type { Dice } from "./dice.js";
import {
  type Counts,
  countsAt,
  hasRepos,
  isPaired,
  quantity,
  runsOf,
  textbookSize,
  unsigned,
} from "./recipe.js";
import { GENEROUS, type Specimen, listUnits, sizeKeys, usePilot } from "./sound-design.js";

type Plant = (specimen: Specimen, dice: Dice) => unknown;

/** Changes the size, and drops whatever was tied to the old one. */
function resize({ design }: Specimen, counts: Counts): void {
  Object.assign(design, sizeKeys(counts));
  for (const key of ["units", "tuned_on", "budget"]) delete design[key];
  delete design.analysis.exclude;
}

/** Drops any other test or schedule of looks, which a change of size or rule could make faulty too. */
function useAnalysis({ design }: Specimen, analysis: JsonObject = {}): void {
  for (const key of ["test", "threshold", "looks", "alpha", "power"]) delete design.analysis[key];
  Object.assign(design.analysis, analysis);
}

function useRule({ design }: Specimen, assignment: JsonObject): void {
  Object.assign(design.assignment, assignment);
}

function typedNoise({ design }: Specimen): JsonObject | null {
  const { noise } = design.estimand[0];
  return isObject(noise) ? noise : null;
}

/** `members` of the level that the test counts, in each arm. */
function shrinkTo(specimen: Specimen, members: number): void {
  resize(specimen, countsAt(specimen.recipe, (members - 0.5) / textbookSize(specimen.recipe)));
}

export const FAULTS: Record<string, Plant> = {
  "invalid-design": ({ design }, dice) =>
    Object.assign(
      design,
      dice.pick<JsonObject>({ repeets: 2 }, { control: "nobody" }, { repeats: 0 }, { pilot: "absent.csv" }),
    ),
  "no-control": ({ design }) => delete design.control,
  "identical-arms": ({ design }) => (design.arms.arm1 = { ...design.arms.arm0 }),

  "ceiling-below-noise": ({ design, recipe }, dice) =>
    (design.estimand[0].ceiling = unsigned(recipe, dice.pick(0, dice.between(0.05, 0.45)))),
  "effect-above-ceiling": ({ design, recipe }, dice) => {
    design.estimand[0].ceiling = unsigned(recipe, 1);
    design.estimand[0].effect = quantity(recipe, dice.between(1.05, 2));
  },
  "wrong-average": ({ design, recipe }) => {
    if (recipe.metric === "log") design.estimand[0].metric = "cost_usd";
    return recipe.metric === "log" && design.pilot === undefined;
  },
  "ceiling-missing": ({ design }) => delete design.estimand[0].ceiling,
  "noise-floor-missing": ({ design }) => {
    delete design.estimand[0].noise;
    delete design.pilot;
  },
  "noise-floor-uncertain": (specimen, dice) => {
    const noise = typedNoise(specimen);
    if (noise)
      specimen.design.estimand[0].noise = { ...noise, source: dice.pick("assumed", "Assumed from memory") };
    return noise !== null;
  },
  underpowered: (specimen, dice) => {
    const counts = countsAt(specimen.recipe, dice.between(0.35, 0.65));
    useAnalysis(specimen);
    resize(specimen, counts);
    // A pilot's own error could make the smaller size truly enough.
    return typedNoise(specimen) !== null;
  },
  "too-few-events": (specimen) => {
    const { design, recipe, counts } = specimen;
    const perArm =
      recipe.layout === "blocked"
        ? counts.tasks * counts.repeats
        : counts.tasks / (isPaired(recipe) ? 1 : recipe.arms);
    const noise = { mean: 5 / perArm, source: "earlier runs" };
    useAnalysis(specimen);
    design.estimand = [
      { metric: "score", type: "binary", effect: "+60pp", missing: "fail", ceiling: "70pp", noise },
    ];
    delete design.pilot;
    return recipe.metric === "binary";
  },
  "over-budget": ({ design, recipe, counts }, dice) => {
    const runs = runsOf(recipe, counts);
    design.budget = dice.pick<JsonObject>(
      { runs: runs - 1 },
      { pool: counts.tasks - 1 },
      { per_run: 2, total: 1.9 * runs },
    );
  },

  "confounded-assignment": (specimen, dice) => {
    const { recipe } = specimen;
    if (isPaired(recipe)) return useRule(specimen, { rule: "historical" });
    if (recipe.layout === "within-clusters") return false;
    if (dice.chance(0.4)) return useRule(specimen, { rule: "manual" });
    // The work arrives in a cycle as long as the turns, with a fifth of it out of step.
    const perTurn = recipe.layout === "clustered" ? recipe.members : 1;
    useRule(specimen, { rule: "round-robin" });
    return listUnits(specimen, dice, (task) => ({
      kind: `kind-${(Math.floor(task / perTurn) + Number(dice.chance(0.2))) % recipe.arms}`,
    }));
  },
  "confounded-arms": ({ design }, dice) =>
    (design.arms.arm1 = {
      ...design.arms.arm1,
      ...dice.pick<JsonObject>({ limits: { seconds: 900 } }, { tools: ["search"] }, { model_cache: true }),
    }),
  "confounded-order": (specimen, dice) =>
    isPaired(specimen.recipe) && useRule(specimen, { order: dice.pick("by-arm", "fixed") }),
  "skewed-allocation": (specimen) => {
    const { layout, arms } = specimen.recipe;
    useRule(specimen, { rule: "round-robin", index: "per-batch", batch: arms + 1 });
    return layout === "parallel" || layout === "clustered";
  },
  "predictable-assignment": (specimen) =>
    ["parallel", "clustered"].includes(specimen.recipe.layout) && useRule(specimen, { rule: "round-robin" }),
  "shared-state": ({ design }) => (design.environment.shared_state = ["prompt cache"]),
  "contaminated-environment": ({ design }) => (design.environment.uncontrolled = ["user rules"]),
  "tuned-on-test": (specimen, dice) =>
    (specimen.design.tuned_on = dice.chance(0.7) && listUnits(specimen, dice) ? ["other", "task-1"] : "all"),

  "pseudo-replication": ({ design, recipe }, dice) => {
    if (recipe.layout === "blocked") return false;
    design.generalize_to = design.unit ?? null;
    design.unit = hasRepos(recipe) ? dice.pick("task", "run") : "run";
    return hasRepos(recipe) || isPaired(recipe) || recipe.repeats > 1;
  },
  "no-replication": (specimen) => {
    useAnalysis(specimen);
    shrinkTo(specimen, 1);
  },
  "too-few-units": (specimen) => {
    const { design, recipe } = specimen;
    useAnalysis(specimen, { test: "permutation" });
    shrinkTo(specimen, recipe.layout === "parallel" || recipe.layout === "clustered" ? 3 : 5);
    // With next to no noise, the size is wrong only for the test.
    const noise = { sd: 0.001, source: "earlier runs" };
    design.estimand = [{ metric: "score", effect: 1, missing: "drop", ceiling: 3, noise }];
    delete design.pilot;
    return recipe.layout !== "blocked";
  },
  "ignored-clusters": (specimen) => {
    const tasks = 4 * Math.ceil(countsAt(specimen.recipe, GENEROUS).tasks / 4);
    resize(specimen, { ...specimen.counts, tasks, repos: tasks / 4 });
    return specimen.recipe.layout === "paired" && typedNoise(specimen) !== null;
  },
  "identical-repeats": (specimen, dice) => specimen.recipe.repeats > 1 && usePilot(specimen, dice, 0),

  "multiple-comparisons": ({ design, recipe }) => recipe.arms > 2 && (design.analysis.correction = "none"),
  "lax-thresholds": (specimen, dice) =>
    useAnalysis(specimen, dice.pick<JsonObject>({ alpha: 0.15 }, { power: 0.6 })),
  peeking: (specimen, dice) => useAnalysis(specimen, { looks: dice.pick(2, 3, 5), spending: "none" }),
  // At twice the textbook size the effect is 4 to 4.6 standard errors, so this threshold is at most 1.4 of them.
  "uncalibrated-decision": (specimen, dice) =>
    useAnalysis(specimen, {
      test: "threshold",
      threshold: quantity(specimen.recipe, dice.pick(0, dice.between(0.1, 0.3))),
    }),
  "outcome-dependent-selection": ({ design }, dice) =>
    (design.analysis[dice.pick("exclude", "retry")] = dice.pick(
      "score <= 0",
      "crashed == 1 or SCORE > 9000",
    )),
  "post-treatment-exclusion": ({ design }, dice) =>
    (design.analysis.exclude = dice.pick("timed_out == 1", "words > 900")),

  "self-graded": ({ design }, dice) =>
    (design.estimand[0].graded_by = dice.pick<JsonObject>(
      { kind: "self" },
      { kind: "model", model: "model-1", blind: true },
    )),
  "unblinded-grading": ({ design }, dice) =>
    (design.estimand[0].graded_by = dice.pick<JsonObject>(
      { kind: "human" },
      { kind: "model", blind: false },
    )),
  "grader-order-bias": ({ design }) =>
    (design.estimand[0].graded_by = { kind: "model", blind: true, order: "fixed" }),
  "missing-undeclared": (specimen) => {
    const { recipe, counts, design } = specimen;
    resize(specimen, countsAt(recipe, (2e4 * GENEROUS) / Math.min(1e4, runsOf(recipe, counts))));
    delete design.estimand[0].missing;
    if (recipe.metric !== "binary" && recipe.effect < 0) return false;
    return recipe.layout === "paired" && typedNoise(specimen) !== null && design.analysis.test === undefined;
  },
  "partial-week": ({ design }) => {
    const counts = design.n && typeof design.n === "object" ? Object.values(design.n) : [design.n];
    design.traffic = { per_day: Number(counts[0]), days: 1 };
    return counts.length === 1 && !design.units && !design.analysis.looks && design.generalize_to !== "run";
  },
  "pilot-fails-audit": (specimen, dice) => {
    const { design } = specimen;
    if (specimen.pilot === null && !usePilot(specimen, dice, specimen.recipe.sd.run)) return false;
    if (design.purpose !== undefined && design.purpose !== "confirmatory") return false;
    specimen.pilot = specimen.pilot!.replace("prompt_length", "prompt_size");
    return true;
  },
  "proxy-metric": ({ design }) => (design.estimand[0].estimated = true),
  "arm-unrecorded": ({ design }, dice) =>
    (design.environment.arm_logged = dice.pick("by-hand", "sometimes", "never")),
  "treatment-unverified": ({ design }) => delete design.delivery,
  "unpinned-setting": ({ design }, dice) =>
    (design.environment.fixed = dice.pick<JsonObject>(
      { image: "runner:latest" },
      { grader: { model: "judge-latest" } },
      { branch: "main" },
    )),
};
