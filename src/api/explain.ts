import { InputError } from "../common/errors.js";
import { nearest } from "../common/nearest.js";
import { code } from "../common/words.js";
import { type KeyDocs, allKeyDocs, hasFreeNames } from "../design/keys.js";
import { RULES, noSuchRule } from "../rules/catalogue.js";
import type { RuleDocs } from "../rules/rule.js";

/** The docs of every rule, as plain data. */
export function listRules(): Required<RuleDocs>[] {
  return RULES.map((rule) => {
    const { name, family, severity, milder = null, waivable = false, summary, why, bad, good } = rule;
    return { name, family, severity, milder, waivable, summary, why, bad, good };
  });
}

/** The docs of one rule, named as a report prints it or as a person types it. Throws `InputError` if there is none. */
export function explain(name: string): Required<RuleDocs> {
  const wanted = ruleName(name);
  const rule = listRules().find((each) => each.name === wanted);
  if (rule) return rule;
  throw new InputError(`${noSuchRule(wanted)}\n\`ablint explain\` lists the rules`);
}

export interface Explanation {
  rules: Required<RuleDocs>[];
  keys: KeyDocs[];
}

/**
 * The rule of that name, and every design key whose path ends so: `alpha`, `noise.sd`. With no name, all of both.
 * Throws `InputError` if there is neither.
 */
export function lookUp(name?: string): Explanation {
  const all = { rules: listRules(), keys: allKeyDocs() };
  if (name === undefined) return all;
  const key = name
    .trim()
    .toLowerCase()
    .replace(/\[\d*\]|:$/g, "")
    .replace(/[- ]/g, "_");
  const rules = all.rules.filter((rule) => rule.name === ruleName(name));
  const endingIn = (path: string): KeyDocs[] =>
    all.keys.filter((docs) => `.${docs.key.toLowerCase()}`.endsWith(`.${path}`));
  // In `columns.time` or `weights.new`, the last name is the user's own, and the map's docs tell of it.
  const [, map] = /^(.+)\.[^.]+$/.exec(key) ?? [];
  const exact = endingIn(key);
  const keys =
    exact.length > 0 || !map ? exact : endingIn(map).filter((docs) => hasFreeNames(docs.key.split(".")));
  if (rules.length + keys.length > 0) return { rules, keys };
  const spellings = all.keys.flatMap((docs) => [docs.key, docs.key.replace(/.*\./, "")]);
  const meant = nearest(key, spellings);
  const message = meant
    ? `there is no rule or key called ${code(name)}; did you mean ${code(meant)}?`
    : noSuchRule(ruleName(name)).replace("no rule", "no rule or key");
  throw new InputError(`${message}\n\`ablint explain\` lists them`);
}

function ruleName(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/^\w+\[(.*)\]:?$/, "$1")
    .replace(/[_ ]/g, "-");
}
