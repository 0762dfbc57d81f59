// The text inside a block, as the pieces that every renderer draws.
import { printable } from "../common/printable.js";
import type { Styled, Text } from "./document.js";

export interface Piece extends Styled {
  /** Whether the text is a key, name or value, between the backticks that mark it. */
  code?: boolean;
}

/** Printable pieces, with each backticked phrase on its own. */
export function piecesOf(text: Text): Piece[] {
  const pieces: Piece[] = [];
  for (const part of typeof text === "string" ? [text] : text) {
    const styled: Styled = typeof part === "string" ? { text: part } : part;
    const shown = printable(styled.text);
    (shown.includes("`") ? shown.split(/(`[^`]+`)/) : [shown]).forEach((phrase, index) => {
      if (phrase !== "") pieces.push({ text: phrase, tone: styled.tone, code: index % 2 === 1 });
    });
  }
  return pieces;
}

/** The printable lines of a block of code. */
export function codeLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/).map(printable);
}
