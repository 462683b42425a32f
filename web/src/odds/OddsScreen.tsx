// Several questions side by side, and their odds.

import { ChartColumn, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { seriesColour } from "../chart/Chart.tsx";
import { lookupEngine, oddsEngine } from "../engine/engines.ts";
import { STOPPED } from "../engine/thread.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { change, project, rules } from "../store/current.ts";
import type { Odds, Question } from "../store/odds.ts";
import { Answered } from "../ui/Answered.tsx";
import { Empty } from "../ui/Empty.tsx";
import { forTheScreen, Hindrances } from "./Hindrances.tsx";
import { usualNames } from "./names.ts";
import { PlayForm } from "./PlayForm.tsx";
import { QuestionCard } from "./QuestionCard.tsx";
import { firstOdds, nextForm, oddsRequest, programOf } from "./questions.ts";
import { Results } from "./Results.tsx";
import { SweepsForm } from "./SweepsForm.tsx";
import { titleOf, variablesIn } from "./varied.ts";
import "./odds.css";

/** As many as there are colours. */
const MOST_QUESTIONS = 6;

export function OddsScreen(): JSX.Element {
  const world = rules.value;
  const usual = useAnswer(lookupEngine, world, { request: "workbench" });
  const catalogue = useAnswer(lookupEngine, world, { request: "catalogue" }).reply?.catalogue;
  const stock = catalogue && { world, catalogue, places: [] };
  const isKnown = usual.reply !== undefined || usual.problems.length > 0;
  const odds = project.value?.odds ?? (isKnown ? firstOdds(usual.reply ?? {}) : undefined);
  const programs = odds?.questions.map((question) => programOf(question, odds.sweeps, catalogue)) ?? [];
  const request = odds && oddsRequest(odds, programs);
  const answer = useAnswer(oddsEngine, world, request);
  if (!odds) return <p class="opening">Reading the rules…</p>;

  const { questions } = odds;
  const set = (fields: Partial<Odds>): void => change({ odds: { ...odds, ...fields } });
  const add = (asked: Question["asked"]): void => set({ questions: [...questions, { name: "", asked }] });
  const form = stock && nextForm(stock, questions, usual.reply ?? {});
  const names = usualNames(questions, catalogue);
  const variables = catalogue ? variablesIn(questions, catalogue, usual.reply?.hidden ?? []) : [];
  const titles = new Map(variables.map((variable) => [variable.sweep.name, titleOf(variable)]));
  const named = programs.map((program, at) => ({
    program,
    label: questions[at]?.name || (names[at] ?? ""),
    colour: seriesColour(at),
  }));
  const errors = answer.problems.filter((problem) => problem.severity === "error" && problem !== STOPPED);
  const problems = answer.problems.filter((problem) => !errors.includes(problem)).map(forTheScreen);
  return (
    <div class="odds">
      <div class="odds-asking stack">
        {questions.map((question, at) => (
          <QuestionCard
            key={at}
            position={at}
            question={question}
            usualName={names[at] ?? ""}
            stock={stock}
            onChange={(changed) =>
              set({ questions: changed ? questions.with(at, changed) : questions.toSpliced(at, 1) })
            }
          />
        ))}
        {questions.length < MOST_QUESTIONS && (
          <div class="row">
            {form && (
              <button type="button" class="button" onClick={() => add(form)}>
                <Plus />
                Build a question
              </button>
            )}
            <button type="button" class="button" onClick={() => add("")}>
              <Plus />
              Type one
            </button>
          </div>
        )}
        <SweepsForm odds={odds} variables={variables} onChange={set} />
        <PlayForm odds={odds} onChange={set} />
      </div>
      <section class="odds-results card stack" aria-label="Results">
        {request && <Hindrances errors={errors} onSide={(side) => set({ side })} />}
        {request ? (
          <Answered answer={{ ...answer, problems }}>
            {(reply) => (
              <Results reply={reply} request={request} named={named} titles={titles} odds={odds} onChange={set} />
            )}
          </Answered>
        ) : (
          <Empty icon={ChartColumn} title="Ask something">
            <p class="muted">
              Build a question from the game's own rolls, or type dice such as <code>4d6kh3</code>.
            </p>
          </Empty>
        )}
      </section>
    </div>
  );
}
