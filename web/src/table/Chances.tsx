// How a roll is likely to go, before it is made.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wordsFor } from "../chart/series.ts";
import { oddsEngine } from "../engine/engines.ts";
import type { FormProcedure, FormStep, Reply } from "../engine/protocol.ts";
import { errorsIn } from "../engine/protocol.ts";
import { STOPPED } from "../engine/thread.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { tooltip } from "../form/Hint.tsx";
import { useStock } from "../form/stock.ts";
import { Callout } from "../ui/Callout.tsx";
import { figure, percent } from "../ui/figures.ts";
import { Problems } from "../ui/Problems.tsx";
import { Working } from "../ui/Working.tsx";
import { capitalised } from "../ui/words.ts";

/** The chances are worked out at every change, so they get less work than on the Odds screen. */
const MOST_STATES = 200_000;
const ESTIMATE_RUNS = 500;
const IN_VIEW = 3;

type Result = NonNullable<Reply<"odds">["results"]>[number];

interface Chance {
  step: FormStep;
  result: Result;
}

export function Chances({ procedure, call }: { procedure: FormProcedure; call: string }): JSX.Element {
  const [estimated, setEstimated] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const isEstimate = estimated === call;
  const method = isEstimate ? { sim: { runs: ESTIMATE_RUNS } } : { max_states: MOST_STATES };
  const answer = useAnswer(oddsEngine, useStock().world, { request: "odds", programs: [call], ...method });
  const errors = errorsIn(answer.problems);
  const isTooHard = errors.some((error) => error === STOPPED || error.code === "state-limit");
  const forbidden = answer.problems.find(({ code }) => code === "forbidden");
  const all = errors.length > 0 ? [] : chancesOf(procedure, answer.reply?.results ?? []);
  const main = mainOf(all);
  return (
    <section class="chances stack tight" aria-label="Chances" aria-busy={answer.isBusy}>
      {forbidden && <Callout>{capitalised(forbidden.message)}</Callout>}
      {all.length > 0 && (
        <div class="row">
          <dl>
            {(showsAll ? all : main).map((chance) => (
              <Figure key={chance.step.name} {...chance} />
            ))}
          </dl>
          {isEstimate && <span class="badge warning">Estimate</span>}
          {all.length > main.length && (
            <button type="button" class="link note" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Fewer" : "More chances"}
            </button>
          )}
        </div>
      )}
      {answer.reply && all.length + errors.length === 0 && !forbidden && (
        <p class="note">There are no chances to show: any dice here belong to other rolls that this one sets off.</p>
      )}
      {isTooHard && !answer.isBusy && (
        <p class="row note">
          The exact chances would take too long.
          <button type="button" class="button small" onClick={() => (isEstimate ? answer.retry() : setEstimated(call))}>
            Estimate them
          </button>
        </p>
      )}
      {!isTooHard && <Problems problems={errors} most={1} />}
      <Working work={answer} />
    </section>
  );
}

/** What the dice decide. If they decide no yes or no, those that the summary tells of are shown at 0% or 100%. */
function chancesOf({ steps }: FormProcedure, results: Result[]): Chance[] {
  const all = steps.flatMap((step) => {
    const result = results.find((result) => result.step === step.name);
    return result?.outcomes.length && ["flag", "number", "choice"].includes(step.shape.sort) ? { step, result } : [];
  });
  const uncertain = all.filter(({ result }) => result.outcomes.length > 1);
  if (uncertain.length === 0 || uncertain.some(isFlag)) return uncertain;
  return all.filter((chance) => uncertain.includes(chance) || (isFlag(chance) && chance.step.in_summary));
}

function isFlag({ step }: Chance): boolean {
  return step.shape.sort === "flag";
}

/** Whether things happen, above all those that the summary tells of, and then what it all comes to. */
function mainOf(all: Chance[]): Chance[] {
  const flags = all
    .filter(isFlag)
    .toSorted((one, other) => Number(other.step.in_summary) - Number(one.step.in_summary));
  const last = all.filter((chance) => !isFlag(chance)).slice(flags.length > 0 ? -1 : -IN_VIEW);
  const main = [...flags.slice(0, IN_VIEW), ...last];
  return all.filter((chance) => main.includes(chance));
}

function Figure({ step, result: { outcomes, mean } }: Chance): JSX.Element {
  const likeliest = outcomes.reduce((best, outcome) => (outcome.p > best.p ? outcome : best));
  const range = `${outcomes[0]?.value} to ${outcomes.at(-1)?.value}`;
  const [shown, note] =
    step.shape.sort === "flag"
      ? [percent(outcomes.find(({ value }) => value === true)?.p ?? 0)]
      : mean === undefined
        ? [percent(likeliest.p), wordsFor(likeliest.value)]
        : [figure(Math.round(mean * 10) / 10 || mean), `on average, ${range}`];
  return (
    <div title={tooltip(step.description)}>
      <dt class="label">{step.label}</dt>
      <dd>
        <strong>{shown}</strong> {note && <span class="note">{note}</span>}
      </dd>
    </div>
  );
}
