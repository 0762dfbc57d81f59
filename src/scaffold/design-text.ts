// Writes a design as short YAML, with a comment wherever a newcomer would ask what a key is.
import { Document, type Pair, type Scalar, type YAMLMap, isCollection, isScalar, visit } from "yaml";
import type { Draft } from "./draft.js";

const KEY_ORDER = [
  ["question", "purpose"],
  ["arms", "control"],
  ["unit", "n", "repeats", "assignment"],
  ["estimand", "analysis", "budget", "environment", "pilot", "delivery", "results"],
].flat();

/** Each of these begins a paragraph. */
const HEADINGS: Record<string, string> = {
  arms: "The versions to compare. Write down every setting that differs between them.",
  unit: "What counts as one observation, and how many there are.",
  estimand: "What is measured, and how much change matters.",
  analysis: "When to look at the results, and when to stop.",
  budget: "What can be afforded.",
  environment: "What is the same in every arm.",
  pilot: "Earlier runs, which show how noisy the metric is.",
  delivery: "How the logs will show that the change really arrived.",
  results: "Where this experiment's runs will be logged.",
};

const REMARKS: Record<string, string> = {
  control: "the others are compared with this one",
  n: "in all arms together",
  repeats: "runs of each, in each arm that it gets",
  "assignment: paired": "each gets every arm",
  "assignment: random": "each gets one arm, by a shuffle",
  "assignment: hash": "each gets one arm, from a hash of its id",
  "purpose: pilot": "measures noise, and claims nothing",
  metric: "its column in the run logs",
  "type: binary": "each run is a yes or a no",
  "scale: log": "compares typical values (geometric means), not totals",
  "role: guardrail": "must not get worse",
  effect: "the smallest change worth detecting; set your own",
  margin: "the most that it may get worse; set your own",
  ceiling: "the most that the change could possibly do",
  "missing: fail": "a run with no value counts as a failure",
  missing: "what a run with no value counts as",
  like: "borrows this benchmark's noise; remove it once you have a pilot",
  looks: "at equal steps; each may end the experiment",
  spending: "shares the risk of a false win among the looks",
  futility: "gives up if it is plainly going nowhere",
  resize: "the most that n may become, once the noise is measured half-way",
  per_run: "the cost of one run",
  total: "the most money",
  pool: "how many there are to draw on",
  mean: "in the control arm",
  sd: "how far results spread (standard deviation)",
  cv: "how far results spread, as a share of the mean",
  icc: "the share of that noise that repeats do not average out",
};

const WITHOUT_MISSING = [
  " A verdict must survive any runs with no value going against it. Or give `missing`:",
  " the number that they count as, or `drop` for a claim about the other runs alone.",
].join("\n");

/** Maps and lists under these keys are written on one line. */
const ON_ONE_LINE = new Set(["n", "assignment", "sd", "cv", "columns", "from"]);

export function designText(design: Draft["design"], schemaPath: string): string {
  const [only, another] = design.estimand;
  const keys = Object.entries({ ...design, estimand: another ? design.estimand : only });
  keys.sort(([a], [b]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
  const document = new Document(Object.fromEntries(keys), { aliasDuplicateObjects: false });
  visit(document, {
    Map(_, map) {
      if (map.has("metric") && !map.has("missing") && !map.flow) map.comment = WITHOUT_MISSING;
    },
    Pair(_, pair) {
      const { key, value } = pair as Pair<Scalar<string>>;
      const isArmOrCheck = key.value === "arms" || key.value === "delivery";
      if (isArmOrCheck) writeItemsOnOneLine(value);
      if (isCollection(value) && ON_ONE_LINE.has(key.value)) value.flow = true;
      const remark =
        (isScalar(value) && REMARKS[`${key.value}: ${String(value.value)}`]) || REMARKS[key.value];
      if (remark && (isScalar(value) || (isCollection(value) && value.flow))) value.comment = ` ${remark}`;
      return isArmOrCheck || ON_ONE_LINE.has(key.value) ? visit.SKIP : undefined;
    },
  });
  for (const { key } of (document.contents as YAMLMap<Scalar<string>>).items) {
    const heading = HEADINGS[key.value];
    if (heading) Object.assign(key, { spaceBefore: true, commentBefore: ` ${heading}` });
  }
  return `# yaml-language-server: $schema=${schemaPath}\n${document.toString({ lineWidth: 0 })}`;
}

function writeItemsOnOneLine(collection: unknown): void {
  if (!isCollection(collection)) return;
  for (const item of collection.items) {
    const value = isCollection(item) ? item : (item as Pair).value;
    if (isCollection(value)) value.flow = true;
  }
}
