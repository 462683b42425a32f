// What the rule under the cursor is worth: its odds with it and without it, in a match-up that the user can change.

import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { oddsEngine } from "../../engine/engines.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { formFor } from "../../odds/questions.ts";
import { cursor, files, rules } from "../../store/current.ts";
import { Answered } from "../../ui/Answered.tsx";
import { Callout } from "../../ui/Callout.tsx";
import { Empty } from "../../ui/Empty.tsx";
import { MatchUpForm } from "./MatchUpForm.tsx";
import { OwnRoll } from "./OwnRoll.tsx";
import { unweighedAt } from "./under-cursor.ts";
import { useWorth, withoutListed } from "./use-worth.ts";
import { Verdict } from "./Verdict.tsx";
import "./worth.css";

export function Worth({ areErrorsListed }: { areErrorsListed: boolean }): JSX.Element {
  const answer = useWorth();
  // Asked second and of the same worker, so that the rules load once and the chart never waits for the form.
  const catalogue = useAnswer(oddsEngine, rules.value, { request: "catalogue" }).reply?.catalogue;
  const { reply, problems } = answer;
  const stock = catalogue && { world: rules.value, catalogue, places: [] };
  const { file = "", offset = 0 } = cursor.value ?? {};
  const here = unweighedAt(file, files.value[file] ?? "", offset);
  const roll = stock && here?.sort === "procedure" ? formFor(stock, here.name, {}) : undefined;
  if (stock && roll) {
    return (
      <section class="worth stack" aria-label="What it is worth">
        <OwnRoll key={roll.procedure} usual={roll} stock={stock} areErrorsListed={areErrorsListed} />
      </section>
    );
  }
  return (
    <section class="worth stack" aria-label="What it is worth">
      {here && !areErrorsListed && reply?.rule && (
        <Callout>
          <p>
            The {here.sort} <code>{here.name}</code> isn't weighed on its own. This chart is of {reply.rule.name}.
          </p>
        </Callout>
      )}
      <Answered answer={areErrorsListed ? withoutListed(answer) : answer}>
        {(worth) =>
          worth.with ? (
            <Verdict worth={worth} />
          ) : (
            <Empty icon={Scale} title="Nothing to chart yet">
              <p class="muted">
                Write a procedure with a step, such as <code>step total = roll 2d6</code>, and its odds appear here.
              </p>
            </Empty>
          )
        }
      </Answered>
      {!reply && areErrorsListed && <p class="note">The odds appear once the errors in your rules are mended.</p>}
      {!reply && !areErrorsListed && problems.length === 0 && <p class="note">Working out the odds…</p>}
      {stock && <MatchUpForm worth={reply} stock={stock} />}
    </section>
  );
}
