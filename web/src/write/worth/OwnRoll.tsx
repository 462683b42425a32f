// The odds of the procedure that is being written.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Chart } from "../../chart/Chart.tsx";
import { distribution } from "../../chart/distribution.ts";
import { oddsEngine } from "../../engine/engines.ts";
import type { Reply } from "../../engine/protocol.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Stock } from "../../form/stock.ts";
import { QuestionForm } from "../../odds/QuestionCard.tsx";
import { programOf } from "../../odds/questions.ts";
import type { FormQuestion } from "../../store/odds.ts";
import { Answered } from "../../ui/Answered.tsx";
import { inWords } from "../../ui/words.ts";
import { headline } from "./headline.ts";
import { ESTIMATE, MOST_CASES, withoutListed } from "./use-worth.ts";

interface Props {
  usual: FormQuestion;
  stock: Stock;
  areErrorsListed: boolean;
}

export function OwnRoll({ usual, stock, areErrorsListed }: Props): JSX.Element {
  const [chosen, setChosen] = useState<FormQuestion>();
  const asked = chosen ?? usual;
  const program = programOf({ name: "", asked }, [], stock.catalogue);
  const request = { request: "odds" as const, programs: [program] };
  const exact = useAnswer(oddsEngine, stock.world, program ? { ...request, max_states: MOST_CASES } : undefined);
  const isTooLarge = exact.problems.some(({ code }) => code === "state-limit");
  const estimate = useAnswer(oddsEngine, stock.world, isTooLarge ? { ...request, sim: ESTIMATE } : undefined);
  const answer = isTooLarge ? estimate : exact;
  const name = stock.catalogue.procedures.find(({ text }) => text === asked.procedure)?.label ?? "";
  return (
    <>
      {program && (
        <Answered answer={areErrorsListed ? withoutListed(answer) : answer}>
          {(reply) => <Chances name={name} step={inWords(asked.step)} reply={reply} />}
        </Answered>
      )}
      <section class="match-up stack" aria-label="Match-up">
        <QuestionForm form={asked} stock={stock} onChange={setChosen} />
      </section>
    </>
  );
}

function Chances({ name, step, reply }: { name: string; step: string; reply: Reply<"odds"> }): JSX.Element | null {
  const result = reply.results?.[0];
  const drawing = useMemo(
    () => distribution([{ label: "Chance", outcomes: result?.outcomes ?? [] }], "exactly", step, 230),
    [result, step],
  );
  if (!result) return null;
  const { lead, words } = headline(step, result, undefined);
  return (
    <>
      <header class="stack tight">
        <div class="row">
          <h2>{name}</h2>
          <span class="badge">procedure</span>
          {reply.runs !== undefined && (
            <span class="badge warning">Estimate from {reply.runs.toLocaleString("en")} rolls</span>
          )}
        </div>
        <p class="worth-headline fades" role="status">
          <strong>{lead}</strong> {words}
        </p>
      </header>
      <Chart drawing={drawing} />
    </>
  );
}
