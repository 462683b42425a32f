// What a form has been given, and the rule text that says it. Every name in it was spelt by the engine.

import type { FormCatalogue, FormProcedure, MatchUp, Worth } from "../engine/protocol.ts";

/** Plain data, so that a screen can store it. */
export type Given = Single | { items: Given[] };

export interface Single {
  /** A number, a member, a rule, an entry or a place, as rule text. It is empty while still to be filled in. */
  text: string;
  /** For a text, as it was typed. */
  typed?: string;
  /** Of a rule. */
  ratings?: Given[];
  /** The fields of a record that differ from its entry's. With these, `text` may also be the record's type. */
  fields?: Arguments;
  /** Rules that a record is given, and rules that it goes without. */
  added?: Given[];
  removed?: string[];
}

/** By name. One that is left out takes its default. */
export type Arguments = Record<string, Given>;

export const BLANK: Single = { text: "" };

export function single(given: Given | undefined): Single | undefined {
  return given && "text" in given ? given : undefined;
}

export function itemsOf(given: Given | undefined): Given[] {
  return given && "items" in given ? given.items : [];
}

export function typedText({ escapes }: FormCatalogue, typed: string): Single {
  return { typed, text: `"${Array.from(typed, (letter) => escapes[letter] ?? letter).join("")}"` };
}

/** A call's arguments as the engine spelt them. Those in `lists` come item by item. */
export function speltArguments(texts: MatchUp["arguments"], lists: Worth["lists"] = {}): Arguments {
  const given = Object.entries(texts).map(([name, text]): [string, Given] => {
    const items = Object.hasOwn(lists, name) ? lists[name] : undefined;
    return [name, items ? { items: items.map((text) => ({ text })) } : { text }];
  });
  return Object.fromEntries(given);
}

export function withArgument(all: Arguments, name: string, given: Given | undefined): Arguments {
  const { [name]: _, ...others } = all;
  return given ? { ...all, [name]: given } : others;
}

export function isComplete(given: Given): boolean {
  if ("items" in given) return given.items.every(isComplete);
  const parts = [...(given.ratings ?? []), ...(given.added ?? []), ...Object.values(given.fields ?? {})];
  return given.text !== "" && parts.every(isComplete);
}

export function ruleText(given: Given): string {
  if ("items" in given) return `[${given.items.map(ruleText).join(", ")}]`;
  const { text, ratings = [], fields, added = [], removed = [] } = given;
  const inside = [...ratings.map(ruleText), ...Object.entries(fields ?? {}).map(namedText)];
  const start = fields || inside.length > 0 ? `${text}(${inside.join(", ")})` : text;
  return [start, ...removed.map((rule) => `- ${rule}`), ...added.map((rule) => `+ ${ruleText(rule)}`)].join(" ");
}

function namedText([name, given]: [string, Given]): string {
  return `${name}: ${ruleText(given)}`;
}

/** The labels of the parameters that are still to be filled in. */
export function lacking({ parameters }: FormProcedure, all: Arguments): string[] {
  const lacks = parameters.filter(({ name, required }) => {
    const given = all[name];
    return given ? !isComplete(given) : required;
  });
  return lacks.map(({ label }) => label);
}

/** The call, or `undefined` while something is lacking. Required arguments go by position for as long as they can. */
export function callText(procedure: FormProcedure, all: Arguments): string | undefined {
  if (lacking(procedure, all).length > 0) return undefined;
  const leading = procedure.parameters.findLastIndex(({ required }) => required);
  const firstGap = procedure.parameters.findIndex(({ name }, at) => !all[name] || at > leading);
  const texts = procedure.parameters.flatMap(({ name }, at) => {
    const given = all[name];
    if (!given) return [];
    return firstGap === -1 || at < firstGap ? ruleText(given) : namedText([name, given]);
  });
  return `${procedure.text}(${texts.join(", ")})`;
}
