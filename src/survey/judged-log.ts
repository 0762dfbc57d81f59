// Which arms a log of side-by-side judgements is about, where no design says.
import { InputError } from "../common/errors.js";
import { asText } from "../common/json.js";
import { looseSpelling } from "../common/spelling.js";
import { code, listed } from "../common/words.js";
import { isTie } from "../design/preference.js";
import { usualReference } from "../logs/arm-names.js";
import type { RunTable } from "../logs/run-table.js";
import { renamed } from "../logs/table/labels.js";
import type { NoiseOptions } from "./model.js";

/** Without `arm`, the winners are two arms, and every row is of the one that is not the reference. */
export function judgedIn(
  table: RunTable,
  metric: string,
  { arm, control }: NoiseOptions,
): { table: RunTable; against: string } {
  const winners = new Map(control === undefined ? [] : [[looseSpelling(control), control]]);
  for (let row = 0; row < table.size; row++) {
    const cell = table.value(metric, row);
    const winner = asText(cell);
    if (cell !== null && !isTie(winner) && !winners.has(looseSpelling(winner)))
      winners.set(looseSpelling(winner), winner);
  }
  const names = [...winners.values()].filter((name) => arm === undefined || !table.arm.names.includes(name));
  const against = control ?? usualReference(names) ?? names[0];
  const others = names.filter((name) => name !== against);
  if (against === undefined || others.length !== (arm === undefined ? 1 : 0))
    throw new InputError(
      `--preference needs judgements against one reference, but ${code(metric)} names ${listed([...winners.values()].map(code), "and", 5) || "no winner"}\n` +
        "Name the reference with --control and, if several arms are judged against it, their column with --arm.",
    );
  return { table: { ...table, arm: renamed(table.arm, (name) => others[0] ?? name) }, against };
}
