// What the things in a game are called for people.

import type { Listed } from "../engine/protocol.ts";
import { asTitle } from "../ui/words.ts";

export const OWN_GROUP = "Your rules";

/** In the order that their groups are listed. A rule or an entry is grouped by its own kind. */
const SORTS: Record<string, string> = {
  rolled: "Tables",
  rule: "Always on",
  entry: "Entries",
  procedure: "Things to roll",
  table: "Tables to look up",
  setting: "Settings",
  view: "Overviews",
  choice: "Choices",
  record: "Profiles",
  kind: "Kinds of rule",
};

export function keyOf({ sort, of, name }: Listed): string {
  return JSON.stringify([sort, of, name]);
}

/** "quality", "Weapon" or "table". */
export function kindOf({ sort, of }: Listed): string {
  return (sort === "rule" || sort === "entry") && of ? of : sort;
}

/** For the sorts whose own names are a programmer's. */
const PLAIN_KINDS: Record<string, string> = {
  procedure: "thing to roll",
  function: "formula",
  constant: "value",
  record: "profile",
  view: "overview",
  kind: "kind of rule",
};

export function plainKindOf(thing: Listed): string {
  return PLAIN_KINDS[thing.sort] ?? kindOf(thing);
}

function shelfOf({ sort, is_rolled }: Listed): string {
  return is_rolled ? "rolled" : sort;
}

export function groupOf(thing: Listed): string {
  if (thing.house) return OWN_GROUP;
  return kindOf(thing) === thing.sort ? (SORTS[shelfOf(thing)] ?? "Formulas") : asTitle(kindOf(thing));
}

export function inListOrder(things: Listed[]): Listed[] {
  const sorts = Object.keys(SORTS);
  const rank = (thing: Listed): number =>
    thing.house ? -1 : shelfOf(thing) in SORTS ? sorts.indexOf(shelfOf(thing)) : sorts.length;
  return things.toSorted(
    (one, other) =>
      rank(one) - rank(other) ||
      groupOf(one).localeCompare(groupOf(other)) ||
      one.name.localeCompare(other.name, "en", { numeric: true }),
  );
}
