// What a question is called until the user names it: by whatever sets it apart from the others.

import type { FormCatalogue } from "../engine/protocol.ts";
import { type Given, ruleText } from "../form/given.ts";
import type { FormQuestion, Question } from "../store/odds.ts";
import { type Call, offersIn } from "./calls.ts";
import { letterOf } from "./questions.ts";

/** In letters. A longer name crowds a legend. */
const LONGEST = 40;

export function usualNames(questions: Question[], calls: Call[], catalogue: FormCatalogue | undefined): string[] {
  const parts = calls.map((call) => (call && catalogue ? partsOf(call, catalogue) : undefined));
  const isShared = (key: string, words: string): boolean => parts.every((other) => !other || other.get(key) === words);
  const names = questions.map(({ asked }, at) => {
    const own = parts[at];
    if (!own) return typeof asked === "string" ? asked.trim() : "";
    const apart = [...own].filter(([key, words]) => !isShared(key, words));
    if (apart.length > 0) return apart.map(([, words]) => words).join(", ");
    return parts.filter(Boolean).length > 1 ? "As it is" : (own.get(ROLL) ?? "");
  });
  const isUsable = (name: string): boolean =>
    name !== "" && name.length <= LONGEST && names.indexOf(name) === names.lastIndexOf(name);
  return names.map((name, at) => (isUsable(name) ? name : letterOf(at)));
}

/** Keys that no parameter can have. */
const [ROLL, STEP] = ["(", "."];

function partsOf(call: FormQuestion, catalogue: FormCatalogue): Map<string, string> {
  const procedure = catalogue.procedures.find(({ text }) => text === call.procedure);
  const offers = offersIn(catalogue);
  const labelOf = (name: string): string => offers.find(({ text }) => text === name)?.label ?? name;
  const texts = Object.values(call.arguments).map(ruleText);
  const given = (procedure?.parameters ?? []).flatMap(({ name, label, shape }): [string, string][] => {
    const argument = call.arguments[name];
    // `Escort.guns` says nothing that `Escort` doesn't.
    if (!argument || texts.some((whole) => ruleText(argument).startsWith(`${whole}.`))) return [];
    const words = ruleText(labelled(argument, labelOf));
    return [[name, "at" in shape ? words : `${label} ${words}`]];
  });
  const step = procedure?.steps.find(({ name }) => name === call.step)?.label ?? call.step;
  return new Map([[ROLL, procedure?.label ?? call.procedure], ...given, [STEP, step]]);
}

/** With what was picked as people call it. What was typed stays as it is. */
function labelled(given: Given, labelOf: (text: string) => string): Given {
  const each = (parts: Given[]): Given[] => parts.map((part) => labelled(part, labelOf));
  if ("items" in given) return { items: each(given.items) };
  return {
    ...given,
    text: labelOf(given.text),
    added: each(given.added ?? []),
    removed: given.removed?.map(labelOf) ?? [],
  };
}
