// The match-up in which the rule is weighed, as a form.

import type { JSX } from "preact";
import type { Reply } from "../../engine/protocol.ts";
import { ArgumentsForm } from "../../form/ArgumentsForm.tsx";
import { Labelled } from "../../form/Labelled.tsx";
import { ProcedurePicker } from "../../form/ProcedurePicker.tsx";
import type { Stock } from "../../form/stock.ts";
import { change, project } from "../../store/current.ts";
import type { ChosenMatchUp } from "../../store/match-up.ts";
import { Field } from "../../ui/Field.tsx";
import { focusOn } from "../../ui/focus.ts";
import { asTitle } from "../../ui/words.ts";
import { shownChoice } from "./choice.ts";

export function MatchUpForm({ worth, stock }: { worth?: Reply<"worth">; stock: Stock }): JSX.Element | null {
  const chosen = project.value?.matchUp;
  const shown = shownChoice(worth, chosen);
  if (!shown) return null;
  const set = (fields: Partial<ChosenMatchUp>): void => change({ matchUp: { ...shown, ...fields } });
  const reset = (): void => {
    change({ matchUp: undefined });
    focusOn(".worth");
  };
  const procedures = stock.catalogue.procedures.filter(({ steps }) => steps.length > 0);
  const procedure = procedures.find(({ text }) => text === shown.procedure);
  const { steps = [], holders = [], ratings = [], rule } = worth ?? {};
  return (
    <section class="match-up stack" aria-label="Match-up">
      <div class="row apart">
        <h3>Match-up</h3>
        {chosen && (
          <button type="button" class="link note" onClick={reset}>
            Back to the usual
          </button>
        )}
      </div>
      <div class="arguments">
        <Labelled label="Roll">
          <ProcedurePicker
            label="Roll"
            procedures={procedures}
            value={shown.procedure}
            onChange={(procedure) => set({ procedure, arguments: {}, step: undefined, holder: undefined })}
          />
        </Labelled>
        <NamePicker label="Chart" names={steps} value={shown.step} onChange={(step) => set({ step })} />
        {holders.length > 1 && (
          <NamePicker
            label={rule?.is_entry ? `${rule.name} is the` : "Give it to"}
            names={holders}
            value={shown.holder}
            onChange={(holder) => set({ holder })}
          />
        )}
        {ratings.map(({ name, value }) => (
          <Field key={name} label={ratings.length > 1 ? `Rating: ${asTitle(name)}` : "Rating"}>
            <input
              class="input"
              autocapitalize="off"
              value={shown.ratings?.[name] ?? value}
              onInput={(event) => set({ ratings: { ...shown.ratings, [name]: event.currentTarget.value } })}
            />
          </Field>
        ))}
      </div>
      {procedure && (
        <ArgumentsForm
          stock={stock}
          procedure={procedure}
          value={shown.arguments}
          onChange={(given) => set({ arguments: given })}
        />
      )}
      <code class="muted">{worth?.with?.results[0]?.program}</code>
    </section>
  );
}

interface PickerProps {
  label: string;
  names: string[];
  value: string | undefined;
  onChange: (name: string) => void;
}

function NamePicker({ label, names, value, onChange }: PickerProps): JSX.Element {
  return (
    <Labelled label={label}>
      <select class="input" aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {names.map((name) => (
          <option key={name} value={name}>
            {asTitle(name)}
          </option>
        ))}
      </select>
    </Labelled>
  );
}
