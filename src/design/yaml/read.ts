import { LIMITS } from "../../common/limits.js";
import { count } from "../../common/words.js";
import type { DesignSource, KeyPath, Problem } from "../place.js";
import { problemsOf } from "../problems.js";
import { withPlainWhiteSpace } from "./document.js";
import type { SchemaError } from "./schema-errors.js";
import type { Shape } from "./shape.js";
import { find, sourceOf } from "./source.js";
import { tidy } from "./tidy.js";
import { type Written, readTree } from "./tree.js";

/** A compiled schema. ajv's own type is not used, since the library's users do not have ajv. */
interface Validator<File> {
  (data: unknown): data is File;
  errors?: SchemaError[] | null;
}

export interface Parsed<File> {
  file: File;
  source: DesignSource;
  /** A map's keys as written. An object would put those that look like numbers first. */
  keysOf: (path: KeyPath) => string[];
}

export interface Unreadable {
  source: DesignSource;
  problems: Problem[];
}

export const TOO_LARGE: Problem = {
  at: [],
  message: `the file is larger than ${count(LIMITS.designBytes)} bytes`,
  help: "move a long list of units to a table, and give its path",
};

/** Reads YAML that must fit a schema. */
export async function readYaml<File>(
  raw: string,
  shape: Shape,
  validate: Validator<File>,
  treeOf = readTree,
): Promise<Parsed<File> | Unreadable> {
  if (raw.length > LIMITS.designBytes) return { source: sourceOf(""), problems: [TOO_LARGE] };
  const text = withPlainWhiteSpace(raw);
  let tree: Written;
  try {
    tree = treeOf(text);
  } catch (error) {
    return { source: sourceOf(text), problems: problemsOf(error) };
  }
  const source = sourceOf(text, tree);
  const data = tidy(tree, shape) ?? (shape.schema.required ? null : {});
  if (validate(data)) return { file: data, source, keysOf: (path) => keysOf(tree, path) };
  const errors = validate.errors ?? [];
  const { schemaProblems } = await import("./schema-errors.js");
  return { source, problems: schemaProblems(errors, { text, tree, data, shape }) };
}

function keysOf(tree: Written, path: KeyPath): string[] {
  const { value } = find(tree, path);
  return value.kind === "map" ? [...value.entries.keys()] : [];
}

/** Problems with their places, for a command that stops at them and prints no report. */
export function problemsText(path: string, { source, problems }: Unreadable): string {
  const lines = problems.map(({ at, message, help }) => {
    const { line, column } = source.locate(at);
    return `${path}:${line}:${column}: ${message}\n  help: ${help}`;
  });
  return lines.join("\n");
}
