// yaml's lexer and parser are generators nested five deep, so that they can read a stream. Setting those up for every
// token takes half of the time that a design takes to parse. A design is read whole, so the bundle turns them into
// plain methods that fill a list with the same tokens.
import type { Plugin } from "rolldown";
import { Visitor, parseSync } from "rolldown/utils";

type Edit = [start: number, end: number, text: string];

export const eagerYaml: Plugin = {
  name: "eager-yaml",
  transform: { filter: { id: /[\\/]yaml[\\/].*parse[\\/](lexer|parser)\.js$/ }, handler: eager },
};

/** `*name() {…}` becomes `name$() {…}`, which pushes what was yielded, and `name()`, which returns the list. */
function eager(code: string, file: string): string {
  const edits: Edit[] = [];
  new Visitor({
    MethodDefinition({ start, key, value }) {
      if (!value.generator) return;
      const name = code.slice(key.start, key.end);
      const listing = `${name}(...args) { this.yielded = []; this.${name}$(...args); return this.yielded; }`;
      edits.push([start, key.end, `${listing}\n${name}$`]);
    },
    YieldExpression({ start, end, delegate, argument }) {
      const callee = argument?.type === "CallExpression" ? argument.callee : null;
      if (argument && !delegate) edits.push([start, argument.start, "this.yielded.push("], [end, end, ")"]);
      else if (callee?.type === "MemberExpression" && callee.object.type === "ThisExpression")
        edits.push([start, callee.start, ""], [callee.end, callee.end, "$"]);
      else throw new Error(`${file}: \`${code.slice(start, end)}\` cannot be made eager`);
    },
  }).visit(parseSync(file, code).program);
  return edits
    .sort(([first], [second]) => second - first)
    .reduce((edited, [start, end, text]) => edited.slice(0, start) + text + edited.slice(end), code);
}
