// What the rule under the cursor is worth: its odds with it and without it, in a match-up that the user can change.

import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { oddsEngine } from "../../engine/engines.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { rules } from "../../store/current.ts";
import { Answered } from "../../ui/Answered.tsx";
import { Empty } from "../../ui/Empty.tsx";
import { MatchUpForm } from "./MatchUpForm.tsx";
import { useWorth } from "./use-worth.ts";
import { Verdict } from "./Verdict.tsx";
import "./worth.css";

export function Worth(): JSX.Element {
  const answer = useWorth();
  // Asked second and of the same worker, so that the rules load once and the chart never waits for the form.
  const catalogue = useAnswer(oddsEngine, rules.value, { request: "catalogue" }).reply?.catalogue;
  const { reply, problems } = answer;
  return (
    <section class="worth stack" aria-label="What it is worth">
      <Answered answer={answer}>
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
      {!reply && problems.length === 0 && <p class="note">Working out the odds…</p>}
      {catalogue && <MatchUpForm worth={reply} stock={{ world: rules.value, catalogue, places: [] }} />}
    </section>
  );
}
