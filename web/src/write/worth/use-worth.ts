// Asks what the rule under the cursor is worth: exactly if that is quick, and otherwise by rolling.

import { useRef } from "preact/hooks";
import { oddsEngine } from "../../engine/engines.ts";
import { hasErrors, type Reply, type RequestName, type RequestOf } from "../../engine/protocol.ts";
import { type Answer, useAnswer } from "../../engine/use-answer.ts";
import { cursor, project, rules } from "../../store/current.ts";
import { asRequest } from "./choice.ts";

/** Past this many cases an estimate is quicker, and this is worked out at each keystroke. */
const MOST_CASES = 50_000;
/** With one seed throughout, the chart moves only when the rules do. */
const ESTIMATE = { runs: 20_000, seed: 1 };

/** Without the problems that have a place in the rules, for when the list under the editor shows those. */
export function withoutListed<Name extends RequestName>(answer: Answer<Name>): Answer<Name> {
  return { ...answer, problems: answer.problems.filter(({ file }) => !file) };
}

export function useWorth(): Answer<"worth"> {
  const world = rules.value;
  const request: RequestOf<"worth"> = {
    request: "worth",
    file: `${world.folder}/${cursor.value?.file ?? ""}`,
    offset: cursor.value?.offset ?? 0,
    ...asRequest(project.value?.matchUp),
  };
  const exact = useAnswer(oddsEngine, world, { ...request, max_states: MOST_CASES });
  const isTooLarge = exact.problems.some(({ code }) => code === "state-limit");
  const estimate = useAnswer(oddsEngine, world, isTooLarge ? { ...request, sim: ESTIMATE } : undefined);
  const answer = isTooLarge ? estimate : exact;

  // Each of the two keeps only its own last good reply, and the later one is wanted.
  const lastGood = useRef<Reply<"worth"> | undefined>(undefined);
  const seen = useRef(new WeakSet<object>()).current;
  if (answer.reply && !seen.has(answer.reply)) {
    seen.add(answer.reply);
    lastGood.current = answer.reply;
  }
  const reply = lastGood.current;
  return { ...answer, reply, isStale: reply !== undefined && hasErrors(answer.problems) };
}
