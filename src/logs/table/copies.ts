// A log that was copied under a second name would pass for repeats that agree perfectly.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hashFile } from "../../common/hash-file.js";
import { remembered } from "../../common/lazy.js";
import { code, counted, listed } from "../../common/words.js";
import type { Labels, RunTable } from "../run-table.js";
import type { Part, Sheet } from "./sheet.js";

/** Fewer runs of one unit than this are often alike by chance, as are two reports that both say `passed`. */
const TELLING_RUNS = 10;

/** Of files with the same content, units and arms, all but the last. A name or a side file may set two such apart. */
export async function findCopies(
  sheet: Sheet,
  { unit, arm }: Pick<RunTable, "unit" | "arm">,
  notes: Set<string>,
  cwd = ".",
): Promise<Set<Part>> {
  const pathOf = ({ file }: Part): string => resolve(cwd, file);
  // Standard input, or one sheet of several, is no file.
  const telling = sheet.parts.filter((part) => isTelling(part, unit) && existsSync(pathOf(part)));
  const suspects = await alike(telling, (part) =>
    [statSync(pathOf(part)).size, unit.codes[part.start], arm.codes[part.start]].join(),
  );
  const copies = new Set<Part>();
  for (const group of suspects)
    for (const same of await alike(group, (part) => hashFile(pathOf(part)))) {
      for (const part of same.slice(0, -1)) copies.add(part);
      notes.add(noteOn(same));
    }
  return copies;
}

function isTelling({ start, end }: Part, unit: Labels<unknown>): boolean {
  return end - start >= TELLING_RUNS || new Set(unit.codes.subarray(start, end)).size > 1;
}

/** The groups of two or more that share a key. */
async function alike(parts: Part[], keyOf: (part: Part) => string | Promise<string>): Promise<Part[][]> {
  const groups = new Map<string, Part[]>();
  for (const part of parts) remembered(groups, await keyOf(part), () => []).push(part);
  return [...groups.values()].filter(({ length }) => length > 1);
}

function noteOn(same: Part[]): string {
  const files = same.map(({ file }) => code(file));
  return `Read once, as copies of one log: ${counted(files.length, "file")} with the same content (${listed(files, "and", 3)}). If they are repeats that came out alike, number them in a \`repeat\` column.`;
}
