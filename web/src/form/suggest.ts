// What a form starts with, so that most can be sent as they are.

import type { FormCatalogue, FormProcedure, FormSlot, Present, Shape } from "../engine/protocol.ts";
import { type Arguments, BLANK, type Given, itemsOf, type Single, single, typedText } from "./given.ts";
import type { Place, Stock } from "./stock.ts";

/** The first that can be picked. A number or dice is left for the user to fill in. */
export function firstOf(catalogue: FormCatalogue, shape: Shape): Given {
  switch (shape.sort) {
    case "flag":
      return { text: "false" };
    case "text":
      return typedText(catalogue, "");
    case "choice":
      return { text: catalogue.choices[shape.at]?.members[0]?.text ?? "none" };
    case "rule":
      return pickedRule(catalogue, shape.at, catalogue.kinds[shape.at]?.rules[0]?.text ?? "none");
    case "record": {
      const record = catalogue.records[shape.at];
      return pickedRecord(catalogue, shape.at, record?.entries[0]?.text ?? record?.text ?? "");
    }
    case "rules":
    case "list":
      return { items: [] };
    case "map":
      return firstOf(catalogue, shape.item);
    default:
      return BLANK;
  }
}

export function pickedRule(catalogue: FormCatalogue, kind: number, text: string): Single {
  const rule = catalogue.kinds[kind]?.rules.find((rule) => rule.text === text);
  const rating = ({ shape, default: usual }: FormSlot): Given => {
    if (shape.sort === "text") return typedText(catalogue, usual?.label ?? "");
    if (usual?.text) return { text: usual.text };
    return shape.sort === "number" ? { text: "1" } : firstOf(catalogue, shape);
  };
  return rule?.ratings.length ? { text, ratings: rule.ratings.map(rating) } : { text };
}

/** `text` is an entry, a place, or the type itself for a new record. */
export function pickedRecord(catalogue: FormCatalogue, at: number, text: string): Single {
  const record = catalogue.records[at];
  if (record?.text !== text) return { text };
  const required = record.fields.filter(({ required }) => required);
  return { text, fields: Object.fromEntries(required.map(({ name, shape }) => [name, firstOf(catalogue, shape)])) };
}

/** The arguments so far, and a suggestion for each required one that they lack. `actor` is the place of who acts. */
export function withSuggestions(stock: Stock, procedure: FormProcedure, given: Arguments, actor?: string): Arguments {
  const all: Arguments = {};
  const taken: string[] = [];
  for (const { name, shape, required } of procedure.parameters) {
    const value = given[name] ?? (required ? suggestion(stock, shape, taken, actor) : undefined);
    if (!value) continue;
    all[name] = value;
    taken.push(...[value, ...itemsOf(value)].flatMap((one) => single(one)?.text ?? []));
  }
  return all;
}

/** `taken` are the rule texts of the earlier arguments. */
function suggestion({ catalogue, places }: Stock, shape: Shape, taken: string[], actor?: string): Given {
  const used = taken.flatMap((text) => places.filter((place) => place.text === text));
  const item = shape.sort === "list" ? shape.item : shape;
  if (item.sort !== "record") return firstOf(catalogue, shape);
  const [first] = used;
  const free = places.filter((place) => place.record === item.at && !used.includes(place));
  const own = free.filter(({ owner }) => owner && owner.text === (first?.text ?? actor));
  const rows = free.filter(({ owner }) => !owner);
  const standing = rows.filter(({ isFallen }) => !isFallen);
  const best =
    (first ? undefined : rows.find(({ text }) => text === actor)) ??
    own[0] ??
    (first ? likeliestFoe(catalogue, first, standing) : standing[0]) ??
    rows[0] ??
    (first ? undefined : free[0]);
  if (!best) {
    const entry = catalogue.records[item.at]?.entries.find(({ text }) => !taken.includes(text));
    const fresh = entry ? { text: entry.text } : firstOf(catalogue, item);
    return shape === item ? fresh : { items: [fresh] };
  }
  if (shape === item) return { text: best.text };
  const alike = best.owner
    ? free.filter(({ owner }) => owner === best.owner)
    : rows.filter(({ entry }) => entry === best.entry);
  return { items: alike.map(({ text }) => ({ text })) };
}

/** The one who differs most in fields that are choices, such as a side, and then in the entry that it started as. */
function likeliestFoe(catalogue: FormCatalogue, of: Place, rows: Place[]): Place | undefined {
  const unlikeness = ({ record, fields, entry }: Place): number => {
    const slots = record === of.record ? (catalogue.records[record]?.fields ?? []) : [];
    const isSet = (field: Present | undefined): boolean => field?.text !== "none";
    // One who has no side yet is no more a foe than a friend.
    const unlike = slots.filter(
      ({ shape }, at) => shape.sort === "choice" && isSet(fields[at]) && fields[at]?.text !== of.fields[at]?.text,
    );
    return 2 * unlike.length + Number(entry !== of.entry);
  };
  return rows.toSorted((one, other) => unlikeness(other) - unlikeness(one))[0];
}
