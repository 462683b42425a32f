// The engine's text, line by line.

import type { Markup } from "../engine/protocol.ts";

/** Empty ones are left out. */
export function linesOf(pieces: Markup): Markup[] {
  const lines: Markup[] = [[]];
  for (const { tone, text } of pieces) {
    for (const [at, part] of text.split("\n").entries()) {
      if (at > 0) lines.push([]);
      if (part !== "") lines.at(-1)?.push({ tone, text: part });
    }
  }
  return lines.filter((line) => line.length > 0);
}
