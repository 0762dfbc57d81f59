// The fixes that findings offer: each in words and, if it can be spelt out, as edits.
import { applying } from "../common/applying.js";
import { capitalised, code, counted, money, pluralOf } from "../common/words.js";
import { type Design, levelName, plannedDays } from "../design/model.js";
import type { KeyPath } from "../design/place.js";
import { writtenRepeats } from "../design/repeats.js";
import type { Size } from "../planning/model.js";
import { sizeOf, withinBudget } from "../planning/size.js";
import type { DesignContext } from "./design-rule.js";
import type { Edit, EditingFix, Fault } from "./rule.js";

export interface Fix {
  text: string;
  edits?: Edit[];
  /** Only `safely` and `enlarge` set it. */
  safe?: true;
}

/** The `help` and `fixes` of a fault, from whichever fixes apply. */
export function offerFixes(...candidates: (Fix | false | null)[]): Pick<Fault, "help" | "fixes"> {
  const offered = applying(...candidates);
  const texts = offered.map(({ text }) => text);
  return {
    help: texts.join(texts.some((text) => text.includes(", ")) ? "; or " : ", or "),
    fixes: offered.flatMap(({ text, edits, safe = false }) =>
      edits ? [{ title: capitalised(text), safe, edits }] : [],
    ),
  };
}

/** For a fault whose `help` is worded apart from its fixes. */
export function unsafeFix(title: string, edits: Edit[]): EditingFix {
  return { title, safe: false, edits };
}

/** Lets `check --fix` apply it. That is never right if it deletes an admission, asserts a fact or loosens the claim. */
export function safely({ text, edits }: Fix): Fix {
  return { text, edits, safe: true };
}

/** "write `key: value`", and the edit that does. */
export function write(at: KeyPath, value: string | number | boolean, why = ""): Fix & { edits: Edit[] } {
  return { text: `write ${code(`${at.at(-1)}: ${value}`)}${why && ` ${why}`}`, edits: [{ at, value }] };
}

/** An `n` beside `days` must follow them. */
export function writeDays({ design, source }: DesignContext, days: number): Fix & { edits: Edit[] } {
  const { text, edits } = write(["traffic", "days"], days);
  const at = source.states(["n", design.inner.name]) ? ["n", design.inner.name] : ["n"];
  return {
    text,
    edits: source.states(["n"]) ? [...edits, { at, value: days * design.traffic!.perDay }] : edits,
  };
}

/** Counts the inner level, and makes the claim about it. */
export function countUnits({ inner: { name } }: Design, why = ""): Fix {
  return {
    text: `count ${pluralOf(name)} with ${code(`unit: ${name}`)} and ${code(`generalize_to: ${name}`)}${why}`,
    edits: ["unit", "generalize_to"].map((key) => ({ at: [key], value: name })),
  };
}

/** Where the design says how many units it has. */
export function sizePlace({ source }: DesignContext): KeyPath {
  if (source.states(["traffic", "days"])) return ["traffic", "days"];
  return source.states(["n"]) ? ["n"] : ["units"];
}

/** Changes the design to `size`. There are no edits if that needs more budget, or units that are not yet listed. */
export function resize(context: DesignContext, size: Size): Fix {
  const fix = rewriteSize(context, size);
  return withinBudget(context.design, size) ? fix : { text: `raise \`budget\` and ${fix.text}` };
}

/**
 * As `resize`, and safe if nothing shrinks and the author's limits hold: `analysis.resize`, and the budget at that many
 * units. Only a confirmatory design has asked to be large enough.
 */
export function enlarge(context: DesignContext, size: Size): Fix {
  const { design } = context;
  const { inner, repeats, purpose, analysis } = design;
  const fix = resize(context, size);
  const most = analysis.resize;
  const isAllowed =
    most === null || (size.n <= most && withinBudget(design, sizeOf(design, most, size.repeats)));
  const grows = size.n >= inner.count && size.repeats >= repeats;
  return purpose === "confirmatory" && grows && isAllowed ? safely(fix) : fix;
}

function rewriteSize(context: DesignContext, size: Size): Fix {
  const { design } = context;
  const bill = `(${runsAndCost(size)})`;
  const repeats = size.repeats === design.repeats ? null : writeRepeats(design, size.repeats, bill);
  if (repeats && size.n === design.inner.count) return repeats;
  const rest = repeats ? `with ${repeatsKey(design, size.repeats)} ${bill}` : bill;
  if (size.days !== undefined && plannedDays(design) !== null) {
    const days = 7 * Math.ceil(size.days / 7);
    const { text, edits } = writeDays(context, days);
    const grown = sizeOf(design, days * design.traffic!.perDay, size.repeats);
    const kept = repeats ? ` with ${repeatsKey(design, size.repeats)}` : "";
    return { text: `${text}${kept} (${runsAndCost(grown)})`, edits: [...edits, ...(repeats?.edits ?? [])] };
  }
  const { resize: most } = design.analysis;
  if (design.units && (most === null || size.n > design.inner.count + design.reserve.length)) {
    const clusters = size.outer === null ? "" : ` from ${counted(size.outer, levelName(design, "outer"))}`;
    return { text: `list ${counted(size.n, design.inner.name)}${clusters} in \`units\` ${rest}` };
  }
  const n = context.source.states(["n", design.inner.name]) ? countsOf(design, size) : size.n;
  const raised = most !== null && size.n > most ? [{ at: ["analysis", "resize"], value: size.n }] : [];
  return {
    text: `write ${code(`n: ${inline(n)}`)}${raised.length > 0 ? ` and ${code(`resize: ${size.n}`)}` : ""} ${rest}`,
    edits: [{ at: ["n"], value: n }, ...raised, ...(repeats?.edits ?? [])],
  };
}

function repeatsKey(design: Design, most: number): string {
  return code(`repeats: ${inline(writtenRepeats(design, most))}`);
}

/** `3`, or `{repo: 20, task: 200}`. */
function inline(counts: number | string | Record<string, number>): string {
  if (typeof counts !== "object") return String(counts);
  const pairs = Object.entries(counts).map((pair) => pair.join(": "));
  return `{${pairs.join(", ")}}`;
}

function writeRepeats(design: Design, most: number, why: string): Fix & { edits: Edit[] } {
  return {
    text: `write ${repeatsKey(design, most)} ${why}`,
    edits: [{ at: ["repeats"], value: writtenRepeats(design, most) }],
  };
}

function countsOf({ outer, inner }: Design, size: Size): Record<string, number> {
  return { ...(outer && size.outer !== null && { [outer.name]: size.outer }), [inner.name]: size.n };
}

export function runsAndCost({ runs, cost }: Pick<Size, "runs" | "cost">): string {
  return `${counted(runs, "run")}${cost === null ? "" : ` costing ${money(cost)}`}`;
}
