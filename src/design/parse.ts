import schema from "../../schemas/design.schema.json" with { type: "json" };
import type { DesignFile } from "../generated/design-file.js";
import validate from "../generated/validate-design.cjs";
import { type Parsed, type Unreadable, readYaml } from "./yaml/read.js";
import { Shape } from "./yaml/shape.js";
import { readTree } from "./yaml/tree.js";

export type ParsedDesign = Parsed<DesignFile>;

export const DESIGN_SHAPE = new Shape(schema);

/** Reads a design's text and holds it to the schema. What it says is checked by `resolveDesign`. */
export function parseDesign(text: string, treeOf = readTree): Promise<ParsedDesign | Unreadable> {
  return readYaml(text, DESIGN_SHAPE, validate, treeOf);
}
