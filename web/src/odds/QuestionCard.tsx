// One question, as a form or as typed.

import { ListChecks, PenLine, X } from "lucide-preact";
import type { JSX } from "preact";
import { seriesColour } from "../chart/Chart.tsx";
import { ArgumentsForm } from "../form/ArgumentsForm.tsx";
import { lacking } from "../form/given.ts";
import { Labelled } from "../form/Labelled.tsx";
import { ProcedurePicker } from "../form/ProcedurePicker.tsx";
import type { Stock } from "../form/stock.ts";
import type { FormQuestion, Question } from "../store/odds.ts";
import { Callout } from "../ui/Callout.tsx";
import { Field } from "../ui/Field.tsx";
import { focusOn } from "../ui/focus.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { type Call, fitsForm } from "./calls.ts";
import { formFor, letterOf, programOf } from "./questions.ts";

interface Props {
  position: number;
  question: Question;
  call: Call;
  usualName: string;
  stock: Stock | undefined;
  /** `undefined` removes it. */
  onChange: (question: Question | undefined) => void;
}

export function QuestionCard({ position, question, call, usualName, stock, onChange }: Props): JSX.Element {
  const { name, asked } = question;
  const letter = letterOf(position);
  const ask = (asked: Question["asked"]): void => onChange({ name, asked });
  const turnInto = (other: Question["asked"]): void => {
    ask(other);
    focusOn(`.question:nth-child(${position + 1})${typeof other === "string" ? " textarea" : ""}`);
  };
  const program = typeof asked === "object" && programOf(question, asked, [], stock?.catalogue);
  return (
    <section
      class="question card stack tight"
      aria-label={`Question ${letter}`}
      style={{ "--own": seriesColour(position) }}
    >
      <header class="row">
        <strong>{letter}</strong>
        <input
          class="input"
          aria-label="Name"
          placeholder={usualName === letter ? "Give it a name" : usualName}
          value={name}
          onInput={(event) => onChange({ name: event.currentTarget.value, asked })}
        />
        {program && <IconButton icon={PenLine} label="Change to typing" isSmall onClick={() => turnInto(program)} />}
        {typeof asked === "string" && call && stock && fitsForm(call, stock.catalogue) && (
          <IconButton icon={ListChecks} label="Change to a form" isSmall onClick={() => turnInto(call)} />
        )}
        <IconButton icon={X} label="Remove" isSmall onClick={() => onChange(undefined)} />
      </header>
      {typeof asked === "string" ? (
        <textarea
          class="input code"
          aria-label="What to roll"
          placeholder="3d6 + 2"
          rows={2}
          spellcheck={false}
          autocapitalize="off"
          value={asked}
          onInput={(event) => ask(event.currentTarget.value)}
        />
      ) : (
        stock && <QuestionForm form={asked} stock={stock} onChange={ask} />
      )}
    </section>
  );
}

function QuestionForm({
  form,
  stock,
  onChange,
}: {
  form: FormQuestion;
  stock: Stock;
  onChange: (form: FormQuestion) => void;
}): JSX.Element {
  const procedures = stock.catalogue.procedures.filter(({ steps }) => steps.length > 0);
  const procedure = procedures.find(({ text }) => text === form.procedure);
  const missing = procedure ? lacking(procedure, form.arguments) : [];
  return (
    <div class="stack tight">
      <div class="arguments">
        <Labelled label="Roll">
          <ProcedurePicker
            label="Roll"
            procedures={procedures}
            value={form.procedure}
            onChange={(name) => onChange(formFor(stock, name, {}) ?? form)}
          />
        </Labelled>
        <Field label="Chart">
          <select
            class="input"
            value={form.step}
            onChange={(event) => onChange({ ...form, step: event.currentTarget.value })}
          >
            {procedure?.steps.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </Field>
      </div>
      {procedure ? (
        <ArgumentsForm
          stock={stock}
          procedure={procedure}
          value={form.arguments}
          onChange={(given) => onChange({ ...form, arguments: given })}
        />
      ) : (
        <Callout>The rules no longer have this roll, so it is left out of the chart.</Callout>
      )}
      {missing.length > 0 && <p class="note">To chart it, fill in: {missing.join(", ")}.</p>}
    </div>
  );
}
