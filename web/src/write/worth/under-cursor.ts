// What the cursor is in, where that is something with no "without": the engine then weighs the nearest rule instead.

import { kindOf } from "../files/kinds.ts";

export interface Unweighed {
  sort: string;
  name: string;
}

export function unweighedAt(file: string, text: string, offset: number): Unweighed | undefined {
  const lines = text.split("\n");
  const at = text.slice(0, offset).split("\n").length - 1;
  if (kindOf(file) === "yaml") return changeAt(lines, at);
  if (kindOf(file) !== "rules") return undefined;
  const opening = lines.slice(0, at + 1).findLast((line) => /^[^\s})\]]/.test(line)) ?? "";
  const [, sort, name] = /^(procedure|table|setting|record|choice) +([\p{L}\p{N}_]+)/u.exec(opening) ?? [];
  return sort && name ? { sort, name } : undefined;
}

function changeAt(lines: string[], at: number): Unweighed | undefined {
  const depthOf = (line: string): number => (/^\s*(#|$)/.test(line) ? Number.POSITIVE_INFINITY : line.search(/\S/));
  const entryDepth = Math.min(...new Set(lines.map(depthOf).filter((depth) => depth > 0)));
  const start = lines.findLastIndex((line, row) => row <= at && depthOf(line) <= entryDepth);
  const end = lines.findIndex((line, row) => row > at && depthOf(line) <= entryDepth);
  const entry = lines.slice(Math.max(start, 0), end < 0 ? undefined : end).join("\n");
  const [, name] = /^ +([^:\n]+):[\s{]*change:/.exec(entry) ?? [];
  return name ? { sort: "change to", name } : undefined;
}
