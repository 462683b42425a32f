// The engine's account of a roll, with people's names in place of their variables'.

import { type Signal, signal } from "@preact/signals";
import type { Markup, RosterRow } from "../engine/protocol.ts";
import { names } from "./names.ts";

/** Those at the Table, while it is showing. The Console keeps to the names that are typed. */
export const cast: Signal<RosterRow[] | undefined> = signal(undefined);

const WORD = /([\p{L}\p{M}\p{N}_]+(?:\[\d+\])?)( \([^()]*\)|:$)?/gu;

/** `cultist_2 (Cultist)` becomes `Cultist 2`, and `turn_state` becomes `turn state`. */
export function inPlainWords(text: string): string {
  const rows = cast.value;
  if (!rows) return text;
  return withPlaces(text, rows).replace(WORD, (whole, word: string, after = "") => {
    const row = rows.find(({ place }) => place === word);
    if (row && after === ` (${row.entry})`) return row.label;
    // A name such as `rat` is also a word, so it is left unless something marks it as a name.
    const isName = after === ":" || /[_[]/.test(word) || row?.entry === null;
    const name = isName ? (row?.label ?? names.value.get(word)) : undefined;
    return name ? name + after : whole.replace(/(?<=\p{Ll})_(?=\p{Ll})/gu, " ");
  });
}

/** The engine calls `cultist` simply `Cultist`, which won't do once the GM has renamed it. */
function withPlaces(text: string, rows: RosterRow[]): string {
  const letters = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return rows.reduce((text, { place, entry, label }) => {
    if (!entry || letters(entry) !== letters(place) || letters(entry) === letters(label)) return text;
    const alone = new RegExp(`(?<![(\\p{L}])${entry.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\p{L})`, "gu");
    return text.replace(alone, () => `${place} (${entry})`);
  }, text);
}

export function reworded(pieces: Markup): Markup {
  return pieces.map((piece) => ({ ...piece, text: inPlainWords(piece.text) }));
}
