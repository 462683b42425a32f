// What to choose under best play: each question that can come up, the likeliest first.

import type { JSX } from "preact";
import type { AdviceCase, Advice as Question } from "../engine/protocol.ts";
import { figure, percent } from "../ui/figures.ts";

const MOST_IN_VIEW = 6;

export function Advice({ name, advice }: { name: string | undefined; advice: Question[] }): JSX.Element {
  return (
    <section class="stack fades" aria-label="Advice">
      <h2>How to play {name ?? "it"}</h2>
      {advice.length === 0 && <p class="muted">No choice comes up here, so there is nothing to play better.</p>}
      {advice.map(({ question, side, chance, cases }) => (
        <div class="advice stack tight">
          <div class="row">
            <h3>{question}</h3>
            {side && <span class="badge">{side}</span>}
            <span class="note">Comes up {percent(chance)} of the time</span>
          </div>
          <ul>{cases.slice(0, MOST_IN_VIEW).map(drawCase)}</ul>
          {cases.length > MOST_IN_VIEW && (
            <details>
              <summary class="note">{cases.length - MOST_IN_VIEW} more cases</summary>
              <ul>{cases.slice(MOST_IN_VIEW).map(drawCase)}</ul>
            </details>
          )}
        </div>
      ))}
    </section>
  );
}

function drawCase({ reply, options }: AdviceCase): JSX.Element {
  const means = options.map(({ answer, mean }) => `${answer}: ${mean === null ? "never ends" : figure(mean)}`);
  return (
    <li>
      {reply} <span class="note">On average, {means.join("; ")}</span>
    </li>
  );
}
