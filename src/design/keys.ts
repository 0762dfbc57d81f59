// What the schema says of each key of a design, for `explain` and for editors.
import type { Json } from "../common/json.js";
import { DESIGN_SHAPE } from "./parse.js";
import type { KeyPath } from "./place.js";
import type { Shape } from "./yaml/shape.js";

export interface KeyDocs {
  /** Its dotted path, with `NAME` for a name that the user chooses. */
  key: string;
  description: string;
  required: boolean;
  default: Json;
  /** The words that it takes, if they are listed. */
  choices: Json[];
  /** As YAML. */
  examples: string[];
  /** Those that it takes as a map. */
  keys: string[];
}

const ANY_NAME = "NAME";

/** The shape of a map here, or of the maps in a list here. */
export function mapShape(shape: Shape): Shape {
  return shape.form("object") ? shape : shape.child(0);
}

export function shapeAt(path: KeyPath): Shape {
  return path.reduce<Shape>(
    (shape, step) => (typeof step === "number" ? shape : mapShape(shape)).child(step),
    DESIGN_SHAPE,
  );
}

export function choicesOf(shape: Shape): Json[] {
  const words = shape.forms.flatMap((form) => form.enum ?? []);
  return shape.form("boolean") && !shape.form("string") ? [...words, true, false] : words;
}

/** Null for a name that the user chooses, or a key that designs do not have. */
export function keyDocsAt(path: KeyPath): KeyDocs | null {
  const name = path.at(-1);
  const parent = mapShape(shapeAt(path.slice(0, -1)));
  if (typeof name !== "string" || !parent.keys.includes(name)) return null;
  const shape = parent.child(name);
  const { description = "", examples = [] } = shape.schema;
  return {
    key: path.filter((step) => typeof step === "string").join("."),
    description,
    required: parent.form("object")?.required?.includes(name) ?? false,
    default: (shape.schema.default ?? null) as Json,
    choices: choicesOf(shape),
    examples,
    keys: mapShape(shape).keys,
  };
}

/** Whether the key takes a map whose names the user chooses. */
export function hasFreeNames(path: KeyPath): boolean {
  const map = mapShape(shapeAt(path));
  return map.form("object") !== undefined && !map.closed;
}

/** Every key, the shallowest first. */
export function allKeyDocs(): KeyDocs[] {
  const paths: string[][] = [[]];
  for (const path of paths) {
    const map = mapShape(shapeAt(path));
    paths.push(...[...map.keys, ...(hasFreeNames(path) ? [ANY_NAME] : [])].map((name) => [...path, name]));
  }
  return paths.flatMap((path) => keyDocsAt(path) ?? []);
}
