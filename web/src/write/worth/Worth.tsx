// What the rule under the cursor is worth: its odds with it and without it, in a match-up that the user can change.

import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { oddsEngine } from "../../engine/engines.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { rules } from "../../store/current.ts";
import { Answered } from "../../ui/Answered.tsx";
import { Empty } from "../../ui/Empty.tsx";
import { Quoted } from "../../ui/Quoted.tsx";
import { MatchUpForm } from "./MatchUpForm.tsx";
import { useWorth, withoutListed } from "./use-worth.ts";
import { Verdict } from "./Verdict.tsx";
import "./worth.css";

export function Worth({ areErrorsListed }: { areErrorsListed: boolean }): JSX.Element {
  const answer = useWorth();
  // Asked second and of the same worker, so that the rules load once and the chart never waits for the form.
  const catalogue = useAnswer(oddsEngine, rules.value, { request: "catalogue" }).reply?.catalogue;
  const { reply, problems } = answer;
  const stock = catalogue && { world: rules.value, catalogue, places: [] };
  return (
    <section class="worth stack" aria-label="What it is worth">
      <Answered answer={areErrorsListed ? withoutListed(answer) : answer}>
        {(worth) =>
          worth.with ? (
            <Verdict worth={worth} />
          ) : (
            <Empty icon={Scale} title="Nothing to chart yet">
              <p class="muted">
                <Quoted text={worth.note ?? ""} />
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
