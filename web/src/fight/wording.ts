// The engine's account of a roll, with people's names in place of their variables'.

import { type Signal, signal } from "@preact/signals";
import type { Markup, RosterRow } from "../engine/protocol.ts";

/** Those at the Table, while it is showing. The Console keeps to the names that are typed. */
export const cast: Signal<RosterRow[] | undefined> = signal(undefined);

/** `cultist_2 (Cultist)` becomes `Cultist 2`, and `turn_state` becomes `turn state`. */
export function inPlainWords(text: string): string {
  const rows = cast.value;
  if (!rows) return text;
  return text.replace(/([\p{L}\p{M}\p{N}_]+(?:\[\d+\])?)( \([^()]*\)|:$)?/gu, (whole, word: string, after = "") => {
    const row = rows.find(({ place }) => place === word);
    if (row && after === ` (${row.entry})`) return row.label;
    // A name such as `rat` is also a word, so it is left unless something marks it as a name.
    const isName = row && (after === ":" || /[_[]/.test(word));
    return isName ? row.label + after : whole.replace(/(?<=\p{Ll})_(?=\p{Ll})/gu, " ");
  });
}

export function reworded(pieces: Markup): Markup {
  return pieces.map((piece) => ({ ...piece, text: inPlainWords(piece.text) }));
}
