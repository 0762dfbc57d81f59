import { firstOfEach } from "../../common/group-by.js";
import { type Json, asText } from "../../common/json.js";
import { code, listed } from "../../common/words.js";
import { crossOf, varyingSettings } from "../../design/cross.js";
import { comparedPairs } from "../../design/factorial.js";
import type { Comparison, Design } from "../../design/model.js";
import type { DesignRule } from "../design-rule.js";
import { type Difference, differencesIn } from "../settings.js";
import { type Fix, offerFixes } from "../fixes.js";
import type { Fault } from "../rule.js";

const MOST_SPELT_OUT = 3;

export const confoundedArms: DesignRule = {
  name: "confounded-arms",
  severity: "error",
  milder: "warning",
  summary:
    "Compared arms differ in a setting that `treatment` does not name, or in several when it names none. One list that differs in several items, and that `treatment` does not name, is a warning.",
  why: "When two settings change together, no number of runs can say which one moved the result. Changing several on purpose is fine: list them all in `treatment`, and the claim is about the bundle. If the arms are every combination of the settings, `compare: main-effects` gives each its own effect.",
  bad: `arms:
  plain: { skill: none, timeout: 600 }
  review: { skill: review, timeout: 1200 }
treatment: skill`,
  good: `arms:
  plain: { skill: none, timeout: 1200 }
  review: { skill: review, timeout: 1200 }
treatment: skill`,
  *check({ design, source }) {
    const strays = firstOfEachSetting(design, (pair) => straysIn(design, pair));
    const culprit = design.treatment ? strays[0] : strays[1];
    if (!culprit) return yield* bundledLists(design);
    const settings = strays.map(({ setting }) => setting);
    const names = listed(settings.map(code), "and", 4);
    const { arm, reference } = culprit.comparison;
    const stated = source.states(["arms", arm, ...culprit.keys]);
    yield {
      at: ["arms", stated ? arm : reference, ...culprit.keys],
      message: design.treatment
        ? `the arms differ in ${names} as well as in the treatment`
        : `the arms differ in ${names} at once`,
      related: [{ at: ["treatment"], label: "only this is meant to differ" }],
      details: [
        ...strays.slice(0, MOST_SPELT_OUT).map(describe),
        "No number of runs can say which change moved the result.",
      ],
      evidence: { settings },
      ...offerFixes(
        { text: design.treatment ? `give every arm the same ${names}` : "let only one setting differ" },
        compareMainEffects(design),
        claimBundle(design, settings),
      ),
    };
  },
};

/** A second change can hide inside one setting. To swap one item for another is one change. */
function* bundledLists(design: Design): Iterable<Fault> {
  if (design.treatment) return;
  const [found] = comparedPairs(design)
    .flatMap((pair) => differencesIn(design, pair))
    .map((difference) => ({ difference, ...itemsChanged(difference.values) }))
    .filter(({ added, removed }) => Math.max(added.length, removed.length) > 1);
  if (!found) return;
  const { difference, added, removed } = found;
  const { setting, keys, comparison, values } = difference;
  const changes = [
    added.length > 0 && `adds ${listed(added, "and", 4)}`,
    removed.length > 0 && `lacks ${listed(removed, "and", 4)}`,
  ];
  yield {
    at: ["arms", values.arm === null ? comparison.reference : comparison.arm, ...keys],
    severity: "warning",
    message: `the arms' lists of ${code(setting)} differ in several items at once`,
    details: [
      `Against ${code(comparison.reference)}, ${code(comparison.arm)} ${changes.filter(Boolean).join(", and ")}.`,
      "No number of runs can say which item moved the result.",
    ],
    evidence: { settings: [setting] },
    ...offerFixes({ text: "let only one item differ" }, claimBundle(design, [setting])),
  };
}

function itemsChanged({ arm, reference }: Difference["values"]): { added: string[]; removed: string[] } {
  const itemsOf = (value: Json): Set<string> => new Set(Array.isArray(value) ? value.map(shown) : []);
  const [own, others] = [itemsOf(arm), itemsOf(reference)];
  return {
    added: [...own].filter((item) => !others.has(item)),
    removed: [...others].filter((item) => !own.has(item)),
  };
}

function straysIn(design: Design, comparison: Comparison): readonly Difference[] {
  const differences = differencesIn(design, comparison);
  if (!design.treatment) return differences.length > 1 ? differences : [];
  const { treatment } = design;
  return differences.filter(
    ({ setting }) => !treatment.some((name) => setting === name || setting.startsWith(`${name}.`)),
  );
}

function firstOfEachSetting(design: Design, of: (pair: Comparison) => readonly Difference[]): Difference[] {
  return firstOfEach(comparedPairs(design).flatMap(of), ({ setting }) => setting);
}

/** Arms that are every combination of two or more settings tell their effects apart. */
function compareMainEffects(design: Design): Fix | null {
  const { arms, control, treatment } = design;
  const settings = varyingSettings(arms);
  const isCross = settings.length > 1 && typeof crossOf(arms, settings, control ?? "") !== "string";
  if (!isCross) return null;
  return {
    text: `write \`compare: main-effects\`${treatment ? " with all of them in `treatment`" : ""}, since the arms are every combination of ${listed(settings.map(code))}`,
    edits: [
      { at: ["compare"], value: "main-effects" },
      ...(treatment ? [{ at: ["treatment"], value: settings }] : []),
    ],
  };
}

/** Once `treatment` is written, it has to name what differs in the sound comparisons too. */
function claimBundle(design: Design, strays: string[]): Fix {
  const intended =
    design.treatment ??
    firstOfEachSetting(design, (pair) => differencesIn(design, pair)).map(({ setting }) => setting);
  const bundle = [...new Set([...intended, ...strays])];
  return {
    text: `claim only the bundle with ${code(`treatment: [${bundle.join(", ")}]`)}`,
    edits: [{ at: ["treatment"], value: bundle }],
  };
}

function describe({ setting, comparison: { arm, reference }, values }: Difference): string {
  return `${code(setting)} is ${shown(values.arm)} in ${code(arm)} and ${shown(values.reference)} in ${code(reference)}.`;
}

function shown(value: Json): string {
  return value === null ? "not set" : code(asText(value));
}
