// A roll's summary as the Table tells it: in plain words.

import type { Markup } from "../engine/protocol.ts";
import { reworded } from "../fight/wording.ts";
import { linesOf, textOf } from "../ui/lines.ts";

export interface SummaryLine {
  pieces: Markup;
  isDetail: boolean;
}

export function summaryLines(summary: Markup): SummaryLine[] {
  // The page wraps a long list of changes by itself.
  const unwrapped = summary.map((piece) => ({ ...piece, text: piece.text.replace(/,\n */g, ", ") }));
  return linesOf(unwrapped).flatMap((line): SummaryLine[] => {
    const [first, ...rest] = line;
    // A line that starts with a name and a colon tells what changed, and an indented one goes on from the one above.
    if (!first || !/^\S+:$/.test(first.text)) return [{ pieces: reworded(line), isDetail: /^\s/.test(textOf(line)) }];
    const text = changesTold(textOf(rest).trim());
    return text ? [{ pieces: reworded([first, { tone: "plain", text: ` ${text}` }]), isDetail: true }] : [];
  });
}

function changesTold(changes: string): string {
  return changes
    .split(", ")
    .map((change) => change.replace(/^\p{L}[\p{L}\p{N}_]*[.[]\S+(?= )/u, pathInWords))
    .join(", ");
}

/** `carried[1].spent` is "spent (carried 1)", and `armour[Head]` is "armour Head". */
function pathInWords(path: string): string {
  const parts = path.replaceAll("[", " ").replaceAll("]", "").split(".");
  const last = parts.pop();
  return parts.length > 0 ? `${last} (${parts.join(", ")})` : `${last}`;
}
