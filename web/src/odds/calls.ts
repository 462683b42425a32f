// Each question as a call of one procedure, whether it was built or typed, so that it can be varied and named.

import { useRef } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import type { MatchUp } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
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
  const given = Object.entries(texts).map(([name, text]) => [name, { text }]);
  return { procedure, arguments: Object.fromEntries(given), step: step ?? "" };
}
