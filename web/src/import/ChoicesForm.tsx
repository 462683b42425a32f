// The choices that apply to the whole of a spreadsheet.

import type { JSX } from "preact";
import type { ImportPreview } from "../engine/protocol.ts";
import { Field } from "../ui/Field.tsx";
import { Switch } from "../ui/Switch.tsx";
import { type Choices, LABELS } from "./choices.ts";

export interface ChoosingProps {
  preview: ImportPreview;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

export function ChoicesForm({ preview, choices, onChange }: ChoosingProps): JSX.Element {
  const set = (fields: Partial<Choices>): void => onChange({ ...choices, ...fields });
  const pick = (key: "record" | "section", label: string, none: string, names: string[]): JSX.Element => (
    <Field label={label}>
      <select
        class="input"
        value={choices[key]}
        onChange={(event) => set({ [key]: event.currentTarget.value, columns: {} })}
      >
        <option value="">{none}</option>
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </Field>
  );
  const type = (key: "name" | "die" | "ratings", label: string, placeholder: string): JSX.Element => (
    <Field key={key} label={label}>
      <input
        class="input"
        placeholder={placeholder}
        value={choices[key]}
        onInput={(event) => set({ [key]: event.currentTarget.value })}
      />
    </Field>
  );
  return (
    <div class="stack tight">
      <div class="import-choices">
        {pick(
          "record",
          LABELS.as,
          "A result to roll for",
          preview.records.map(({ name }) => name),
        )}
        {preview.sections.length > 1 && pick("section", LABELS.section, "All of it", preview.sections)}
        {choices.record
          ? type("ratings", LABELS.default, "Name (3), Other (1)")
          : [type("name", LABELS.name, "As in the file"), type("die", LABELS.die, "As in the file")]}
      </div>
      <div class="row import-switches">
        <Switch label={LABELS.anyway} isOn={choices.anyway} onChange={(anyway) => set({ anyway })} />
        {choices.record && (
          <Switch label={LABELS.change} isOn={choices.change} onChange={(change) => set({ change })} />
        )}
      </div>
    </div>
  );
}
