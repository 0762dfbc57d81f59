import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { spellerFor } from "../design/edits/spell.js";
import { choicesOf, keyDocsAt, mapShape, shapeAt } from "../design/keys.js";
import type { KeyPath } from "../design/place.js";
import { keyBody } from "../report/explain-key.js";
import { PLACEHOLDER, type Slot, slotAt } from "./cursor.js";
import { markup } from "./markup.js";
import { type NameKind, kindOfKeys, kindOfValue, namesOf } from "./names.js";
import type { OpenDesign } from "./open-design.js";

type Offer = CompletionItem & { text: string };

const spell = spellerFor("");

/** A space calls up completion only after a colon, so that indenting a line does not. */
export async function completions(
  design: OpenDesign,
  offset: number,
  bySpace: boolean,
): Promise<CompletionItem[]> {
  const { document } = design;
  if (bySpace && !document.getText().endsWith(": ", offset)) return [];
  const slot = slotAt(design.trees.around(document.getText(), offset), offset);
  if (slot === null) return [];
  const range = { start: document.positionAt(slot.start), end: document.positionAt(slot.end) };
  const offers = slot.isKey ? await keysFor(design, slot) : await valuesFor(design, slot, slot.path);
  // The schema's order is the order in which a design is written.
  return offers.map(({ text, ...item }, index) => ({
    ...item,
    sortText: String(index).padStart(5, "0"),
    textEdit: { range, newText: text },
  }));
}

async function keysFor(design: OpenDesign, slot: Slot): Promise<Offer[]> {
  const parent = slot.path.slice(0, -1);
  const colon = slot.hasColon ? "" : ": ";
  const keys = mapShape(shapeAt(parent))
    .keys.flatMap((name) => {
      const docs = keyDocsAt([...parent, name]);
      return docs ? [{ name, docs }] : [];
    })
    .map(({ name, docs }) => ({
      label: name,
      text: name + colon,
      kind: CompletionItemKind.Property,
      detail: docs.required ? "required" : undefined,
      documentation: markup(keyBody(docs)),
    }));
  const names = (await nameOffers(design, slot, kindOfKeys(parent))).map((offer) => ({
    ...offer,
    text: offer.text + colon,
  }));
  // A word after a dash, or by itself between square brackets, may be an item and not an item's first key.
  const isItem = typeof parent.at(-1) === "number" && slot.siblings.length === 1 && !slot.hasColon;
  const unused = [...keys, ...names].filter(({ label }) => !slot.siblings.includes(label));
  return [...unused, ...(isItem ? await valuesFor(design, slot, parent) : [])];
}

async function valuesFor(design: OpenDesign, slot: Slot, path: KeyPath): Promise<Offer[]> {
  const choices = choicesOf(shapeAt(path))
    .map(spell)
    .map((text) => ({ label: text, text, kind: CompletionItemKind.EnumMember }));
  return [...choices, ...(await nameOffers(design, slot, kindOfValue(path)))];
}

async function nameOffers(design: OpenDesign, slot: Slot, kind: NameKind | null): Promise<Offer[]> {
  if (kind === null) return [];
  const names = new Set(await namesOf(kind, slot.draft, (logs) => design.columnsOf(logs)));
  names.delete(PLACEHOLDER);
  const isQuoted = /["']/.test(design.document.getText().charAt(slot.start - 1));
  const written = (name: string): string => {
    if (kind !== "column in an expression") return isQuoted ? name : spell(name);
    if (/^[a-z_][\w.]*$/i.test(name)) return name;
    // YAML lets no plain value start with a backtick.
    return slot.word.startsWith(PLACEHOLDER) && !isQuoted ? `(\`${name}\`)` : `\`${name}\``;
  };
  return [...names].map((name) => ({
    label: name,
    text: written(name),
    kind: CompletionItemKind.Value,
    detail: kind.startsWith("column") ? "column of the pilot" : kind,
  }));
}
