// How the settings of two arms differ.
import canonicalize from "canonicalize";
import { type Json, type JsonObject, filterEntries, isObject } from "../common/json.js";
import { comparedPairs } from "../design/factorial.js";
import type { Arm, Comparison, Design } from "../design/model.js";
import type { KeyPath } from "../design/place.js";

type Settings = Pick<Design, "arms" | "treatment">;

export interface Difference {
  comparison: Comparison;
  /** The keys that lead to the setting. */
  keys: string[];
  /** Its dotted name. */
  setting: string;
  values: Record<keyof Comparison, Json>;
}

/** Several rules ask about the same arms in turn. */
let latest: (Settings & { comparison: Comparison; found: Difference[] }) | undefined;

/**
 * A setting that one arm lacks is null there. A map that only one arm has is one setting, unless `treatment` names
 * something inside it.
 */
export function differencesIn(design: Settings, comparison: Comparison): readonly Difference[] {
  if (
    latest?.arms === design.arms &&
    latest.treatment === design.treatment &&
    latest.comparison === comparison
  )
    return latest.found;
  const values = {
    arm: settingsOf(design, comparison.arm),
    reference: settingsOf(design, comparison.reference),
  };
  const found = differencesWithin(design, { comparison, keys: [], values });
  latest = { arms: design.arms, treatment: design.treatment, comparison, found };
  return found;
}

function differencesWithin(
  design: Settings,
  parent: Omit<Difference, "setting">,
  found: Difference[] = [],
): Difference[] {
  const { arm, reference } = parent.values;
  for (const key of new Set(keysOf(arm).concat(keysOf(reference)))) {
    const values = { arm: valueAt(arm, key), reference: valueAt(reference, key) };
    if (values.arm === values.reference) continue;
    const keys = [...parent.keys, key];
    const setting = keys.join(".");
    const difference = { comparison: parent.comparison, keys, setting, values };
    const maps = Number(isObject(values.arm)) + Number(isObject(values.reference));
    if (maps === 2 || (maps === 1 && design.treatment?.some((name) => name.startsWith(`${setting}.`))))
      differencesWithin(design, difference, found);
    else if (!areEqualLists(values.arm, values.reference)) found.push(difference);
  }
  return found;
}

function keysOf(value: Json): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

function areEqualLists(first: Json, second: Json): boolean {
  return Array.isArray(first) && Array.isArray(second) && canonicalize(first) === canonicalize(second);
}

function valueAt(map: Json, key: string): Json {
  return isObject(map) && Object.hasOwn(map, key) ? (map[key] ?? null) : null;
}

/** An arm's own `x-` keys are remarks, unless `treatment` names them. Deeper down they are settings, such as headers. */
export function settingsOf({ arms, treatment }: Settings, name: string): JsonObject {
  const isSetting = (key: string): boolean =>
    !key.startsWith("x-") || (treatment ?? []).some((path) => `${path}.`.startsWith(`${key}.`));
  const { settings = {} } = arms.find((arm) => arm.name === name) ?? {};
  return filterEntries(settings, (_, key) => isSetting(key));
}

/** What a design that names no `treatment` is about: the setting of each comparison that differs in only one. */
export function impliedTreatment(design: Design): string[] {
  const settings = comparedPairs(design)
    .map((comparison) => differencesIn({ arms: design.arms, treatment: null }, comparison))
    .flatMap((differences) => (differences.length === 1 ? differences : []))
    .map(({ setting }) => setting);
  return [...new Set(settings)];
}

/** The arms that take part in some comparison. */
export function comparedArms(design: Design): Arm[] {
  const names = new Set(comparedPairs(design).flatMap(({ arm, reference }) => [arm, reference]));
  return design.arms.filter(({ name }) => names.has(name));
}

export interface PlacedText {
  keys: KeyPath;
  text: string;
}

/** Every piece of text among some settings, those in lists too, with the keys that lead to it. */
export function textsIn(value: Json, keys: KeyPath = [], found: PlacedText[] = []): PlacedText[] {
  if (typeof value === "string") found.push({ keys, text: value });
  else if (Array.isArray(value)) value.forEach((item, at) => textsIn(item, [...keys, at], found));
  else if (isObject(value))
    for (const key of Object.keys(value)) textsIn(value[key] ?? null, [...keys, key], found);
  return found;
}
