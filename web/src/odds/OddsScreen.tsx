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
import { withControls } from "../ui/flags.ts";
import { focusOn } from "../ui/focus.ts";
import { useCalls } from "./calls.ts";
import { Hindrances } from "./Hindrances.tsx";
import { usualNames } from "./names.ts";
import { PlayForm } from "./PlayForm.tsx";
import { QuestionCard } from "./QuestionCard.tsx";
import { firstOdds, LABELS, nextForm, oddsRequest, programOf } from "./questions.ts";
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
  const calls = useCalls(odds?.questions);
  const programs =
    odds?.questions.map((question, at) => programOf(question, calls?.[at], odds.sweeps, catalogue)) ?? [];
  const request = odds && calls && oddsRequest(odds, programs);
  const answer = useAnswer(oddsEngine, world, request);
  if (!odds || !calls) return <p class="opening">Reading the rules…</p>;

  const { questions } = odds;
  const set = (fields: Partial<Odds>): void => change({ odds: { ...odds, ...fields } });
  const add = (asked: Question["asked"]): void => {
    set({ questions: [...questions, { name: "", asked }] });
    focusOn(typeof asked === "string" ? ".question textarea" : ".question");
  };
  const replace = (at: number, changed: Question | undefined): void => {
    set({ questions: changed ? questions.with(at, changed) : questions.toSpliced(at, 1) });
    if (!changed) focusOn(".odds-adding");
  };
  const playFor = (side: string): void => {
    set({ side });
    focusOn(".odds-results");
  };
  const form = stock && nextForm(stock, questions, usual.reply ?? {});
  const names = usualNames(questions, calls, catalogue);
  const variables = catalogue ? variablesIn(calls, catalogue, usual.reply?.hidden ?? []) : [];
  const titles = new Map(variables.map((variable) => [variable.sweep.name, titleOf(variable)]));
  const named = programs.map((program, at) => ({
    program,
    label: questions[at]?.name || (names[at] ?? ""),
    colour: seriesColour(at),
    step: calls[at]?.step,
  }));
  const worded = answer.problems.map((problem) => withControls(problem, LABELS));
  const errors = worded.filter((problem) => problem.severity === "error" && problem !== STOPPED);
  const problems = worded.filter((problem) => !errors.includes(problem));
  return (
    <div class="odds">
      <div class="odds-asking stack">
        {questions.map((question, at) => (
          <QuestionCard
            key={at}
            position={at}
            question={question}
            call={calls[at]}
            usualName={names[at] ?? ""}
            stock={stock}
            onChange={(changed) => replace(at, changed)}
          />
        ))}
        {questions.length < MOST_QUESTIONS && (
          <div class="odds-adding row">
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
        {request && <Hindrances errors={errors} onSide={playFor} />}
        {request ? (
          <Answered answer={{ ...answer, problems }}>
            {(reply) => <Results reply={reply} named={named} titles={titles} odds={odds} onChange={set} />}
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
