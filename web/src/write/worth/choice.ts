// The match-up that the user has chosen, to and from the engine's rule text.

import type { MatchUp, Reply, Worth, WorthRequest } from "../../engine/protocol.ts";
import { isComplete, ruleText, speltArguments } from "../../form/given.ts";
import type { ChosenMatchUp } from "../../store/match-up.ts";

export function asRequest(chosen: ChosenMatchUp | undefined): WorthRequest {
  if (!chosen) return {};
  const { rule, procedure, step = null, holder, ratings = {} } = chosen;
  const given = Object.entries(chosen.arguments).filter(([, given]) => isComplete(given));
  const texts = Object.fromEntries(given.map(([name, given]) => [name, ruleText(given)]));
  return { chosen_for: rule, match_up: { procedure, arguments: texts, step }, holder, ratings };
}

/** A match-up that is tried first for every rule, and kept to for none. */
export function asChoice({ procedure, arguments: texts, step }: MatchUp, lists: Worth["lists"] = {}): ChosenMatchUp {
  return { rule: "", procedure, arguments: speltArguments(texts, lists), step: step ?? undefined };
}

/** What the form shows: the user's choice for this rule, and the engine's for whatever that leaves open. */
export function shownChoice(worth: Reply<"worth"> | undefined, chosen?: ChosenMatchUp): ChosenMatchUp | undefined {
  if (!worth) return chosen;
  if (!worth.match_up) return chosen?.rule === (worth.rule?.name ?? "") ? chosen : undefined;
  const used = {
    ...asChoice(worth.match_up, worth.lists),
    rule: worth.rule?.name ?? "",
    holder: worth.holder ?? undefined,
  };
  if (chosen?.rule === used.rule) {
    if (chosen.procedure !== used.procedure) return chosen;
    const holder = chosen.holder ?? used.holder;
    const all = { ...used.arguments, ...chosen.arguments };
    return { ...chosen, holder, arguments: chosen.step ? chosen.arguments : all, step: chosen.step ?? used.step };
  }
  // The user's own arguments keep their adjustments, where the engine has used them for this rule too.
  for (const [name, given] of Object.entries(chosen?.arguments ?? {})) {
    const isWholeList = "text" in given && Object.hasOwn(worth.lists ?? {}, name);
    if (!isWholeList && ruleText(given) === worth.match_up.arguments[name]) used.arguments[name] = given;
  }
  return used;
}
