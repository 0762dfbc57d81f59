// Units and arms that are spelt in several ways.
import { looseSpelling, twinsIn } from "../../common/spelling.js";
import { code, listed } from "../../common/words.js";
import type { Labels } from "../run-table.js";
import { renamed, rowsByName } from "./labels.js";
import type { Texts } from "../texts.js";

/** More names than this are not typed by hand, and comparing them would slow the reading of large logs. */
const MOST_COMPARED = 20_000;

export function twinUnitsNote(names: Texts): string | null {
  const twins = names.length > MOST_COMPARED ? null : twinsIn(names);
  return twins && `${listed(twins.map(code))} count as two units. If they are one, spell them alike.`;
}

/** Each label takes the spelling of the one `known` name that it stands for. */
export function speltAs(labels: Labels, known: readonly string[]): Labels {
  const spell = (name: string): string => {
    const [only = name, another] = known.filter((each) => looseSpelling(each) === looseSpelling(name));
    return another === undefined ? only : name;
  };
  return labels.names.some((name) => spell(name) !== name) ? renamed(labels, spell) : labels;
}

/** Labels that are spelt nearly alike take their commonest spelling. */
export function speltAlike(labels: Labels, notes: Set<string>): Labels {
  if (!twinsIn(labels.names)) return labels;
  const rows = rowsByName(labels);
  const rarestFirst = labels.names
    .map((name, index) => ({ name, index, runs: rows[index]!.length }))
    .sort((a, b) => a.runs - b.runs || b.index - a.index);
  const commonest = new Map(rarestFirst.map(({ name }) => [looseSpelling(name), name]));
  return renamed(labels, (name) => {
    const usual = commonest.get(looseSpelling(name))!;
    if (usual !== name)
      notes.add(`${code(name)} is read as ${code(usual)}. If they are two, give them other names.`);
    return usual;
  });
}
