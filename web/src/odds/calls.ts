// Each question as a call of one procedure, whether it was built or typed, so that it can be varied and named.

import { useRef } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import type { FormCatalogue, MatchUp } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { ruleText, speltArguments } from "../form/given.ts";
import { rules } from "../store/current.ts";
import type { FormQuestion, Question } from "../store/odds.ts";

/** `undefined` for a question that is anything but one call. */
export type Call = FormQuestion | undefined;

/** `undefined` until the engine has first read the typed ones. One that is being typed keeps its last reading meanwhile. */
export function useCalls(questions: Question[] | undefined): Call[] | undefined {
  const programs = questions?.flatMap(({ asked }) => (typeof asked === "string" ? [asked] : []));
  const { reply, problems } = useAnswer(lookupEngine, rules.value, programs && { request: "calls", programs });
  const last = useRef<Call[]>([]);
  if (!questions || (!reply && problems.length === 0)) return undefined;
  const read = new Map(Object.entries(reply?.calls ?? {}));
  last.current = questions.map(({ asked }, at) => {
    if (typeof asked === "object") return asked;
    const call = read.get(asked);
    return call === undefined ? last.current[at] : call ? asForm(call) : undefined;
  });
  return last.current;
}

export function asForm({ procedure, arguments: texts, step }: MatchUp): FormQuestion {
  return { procedure, arguments: speltArguments(texts), step: step ?? "" };
}

/** All that a form can pick by name. */
export function offersIn({ records, choices, kinds }: FormCatalogue): { text: string; label: string }[] {
  return [
    ...records.flatMap(({ entries }) => entries),
    ...choices.flatMap(({ members }) => members),
    ...kinds.flatMap(({ rules }) => rules),
  ];
}

/** Whether a form would show all that the call says. */
export function fitsForm(call: FormQuestion, catalogue: FormCatalogue): boolean {
  const { parameters = [], steps = [] } = catalogue.procedures.find(({ text }) => text === call.procedure) ?? {};
  const offered = new Set([...offersIn(catalogue).map(({ text }) => text), "true", "false"]);
  const fits = parameters.every(({ name, shape }) => {
    const given = call.arguments[name];
    return !given || shape.sort === "number" || shape.sort === "dice" || offered.has(ruleText(given));
  });
  return fits && steps.some(({ name }) => name === call.step);
}
