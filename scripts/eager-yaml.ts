// yaml's lexer and parser are generators nested five deep, so that they can read a stream. Setting those up for every
// token is much of the time that a design takes to parse. A design is read whole, so the bundle turns them into plain
// methods that fill a list with the same tokens.
import type { Plugin } from "rolldown";
import { type ESTree, Visitor, parseSync } from "rolldown/utils";

type Edit = [start: number, end: number, text: string];

export const eagerYaml: Plugin = {
  name: "eager-yaml",
  transform: { filter: { id: /[\\/]yaml[\\/].*parse[\\/](lexer|parser)\.js$/ }, handler: eager },
};

/** `*name() {…}` becomes `name$() {…}`, which pushes what was yielded, and `name()`, which returns the list. */
function eager(code: string, file: string): string {
  const edits: Edit[] = [];
  const generators = new Set<string>();
  const { program } = parseSync(file, code);
  const textOf = ({ start, end }: ESTree.Span): string => code.slice(start, end);
  const generatorCalled = (node: ESTree.Expression | null): ESTree.Span | null =>
    node?.type === "CallExpression" && generators.has(textOf(node.callee)) ? node.callee : null;
  new Visitor({
    MethodDefinition({ start, key, value }) {
      if (!value.generator) return;
      const name = textOf(key);
      generators.add(`this.${name}`);
      const listing = `${name}(...args) { this.yielded = []; this.${name}$(...args); return this.yielded; }`;
      edits.push([start, key.end, `${listing}\n${name}$`]);
    },
  }).visit(program);
  new Visitor({
    YieldExpression(node) {
      const { start, end, delegate, argument } = node;
      const callee = generatorCalled(argument);
      if (delegate && callee) edits.push([start, callee.start, ""], [callee.end, callee.end, "$"]);
      else if (!delegate && argument)
        edits.push([start, argument.start, "this.yielded.push("], [end, end, ")"]);
      else throw new Error(`${file}: \`${textOf(node)}\` cannot be made eager`);
    },
    // A generator that nothing reads never runs.
    ExpressionStatement({ start, end, expression }) {
      if (generatorCalled(expression)) edits.push([start, end, ";"]);
    },
  }).visit(program);
  return edits
    .sort(([first], [second]) => second - first)
    .reduce((edited, [start, end, text]) => edited.slice(0, start) + text + edited.slice(end), code);
}
