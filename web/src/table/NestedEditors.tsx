// Editors for fields that have parts: a record such as a weapon, a list, and a value for each member of a choice.

import { Plus, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Shape } from "../engine/protocol.ts";
import { isComplete, ruleText, single } from "../form/given.ts";
import { houseFirst, Picker } from "../form/Picker.tsx";
import { useStock } from "../form/stock.ts";
import { firstOf } from "../form/suggest.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { type Editable, edit, fieldOf, itemOf, nameOf } from "./edit.ts";
import { FieldEditor, Fields } from "./FieldEditor.tsx";

export function RecordEditor({ field, record }: { field: Editable; record: number }): JSX.Element {
  const { catalogue } = useStock();
  const { place, now, owner } = field;
  const whole = { place, label: `${owner}, ${now.label}`, fields: now.parts };
  return (
    <div class="stack tight">
      <EntryPicker
        label={nameOf(field)}
        record={record}
        prompt={now.label}
        onPick={(text, label) => edit(`${place} = ${text}`, `${nameOf(field)}: ${label}`)}
      />
      <Fold summary={`Details of ${now.label}`}>
        <Fields fields={now.parts.flatMap((_, at) => fieldOf(catalogue, record, whole, at) ?? [])} />
      </Fold>
    </div>
  );
}

export function ListEditor({ field, item }: { field: Editable; item: Shape }): JSX.Element {
  const { catalogue } = useStock();
  const name = nameOf(field);
  const items = field.now.parts.map((now, at) => itemOf(field, item, now, `${at + 1}`));
  const remove = (gone: Editable): void => {
    const kept = items.filter((item) => item !== gone).map(({ place }) => place);
    void edit(`${field.place} = [${kept.join(", ")}]`, `${name}: ${gone.now.label} removed`);
  };
  const add = (text: string, label: string): void =>
    void edit(`${field.place} += [${text}]`, `${name}: ${label} added`);
  const first = firstOf(catalogue, item);
  return (
    <div class="stack tight">
      {items.map((one) => (
        <div key={one.place} class="with-button">
          <FieldEditor field={one} />
          <IconButton icon={X} label={`Remove ${one.now.label}`} onClick={() => remove(one)} />
        </div>
      ))}
      <div class="chips">
        {item.sort === "record" ? (
          <EntryPicker label={`Add to ${field.label}`} record={item.at} prompt="Add…" onPick={add} />
        ) : (
          <button
            type="button"
            class="button small"
            onClick={() => add(isComplete(first) ? ruleText(first) : "0", "one")}
          >
            <Plus /> Add
          </button>
        )}
      </div>
    </div>
  );
}

export function MapEditor({ field, choice, item }: { field: Editable; choice: number; item: Shape }): JSX.Element {
  const members = useStock().catalogue.choices[choice]?.members ?? [];
  const isEven = new Set(field.now.parts.map(({ label }) => label)).size === 1;
  return (
    <Fold summary={isEven ? `${field.now.label} for all` : field.now.label}>
      <Fields fields={field.now.parts.map((now, at) => itemOf(field, item, now, members[at]?.label ?? ""))} />
    </Fold>
  );
}

interface EntryPickerProps {
  label: string;
  record: number;
  prompt: string;
  onPick: (text: string, label: string) => void;
}

function EntryPicker({ label, record, prompt, onPick }: EntryPickerProps): JSX.Element {
  const entries = useStock().catalogue.records[record]?.entries ?? [];
  return (
    <Picker
      label={label}
      groups={houseFirst(entries)}
      isMenu
      value={undefined}
      usual={{ label: prompt, text: null }}
      onChange={(given) => {
        const entry = entries.find(({ text }) => text === single(given)?.text);
        if (entry) onPick(entry.text, entry.label);
      }}
    />
  );
}

export function Fold({ summary, children }: { summary: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="note">{summary}</summary>
      {isOpen && children}
    </details>
  );
}
