// Starts a weapon, a creature or the like from one that the game has, with its numbers written out to be changed.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { lookupEngine } from "../../engine/engines.ts";
import type { FormRecord, Present } from "../../engine/protocol.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { files, rules, writeFile } from "../../store/current.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";

interface Props {
  onDone: (file: string) => void;
  onClose: () => void;
}

export function EntryDialog({ onDone, onClose }: Props): JSX.Element {
  const { reply, problems } = useAnswer(lookupEngine, rules.value, { request: "catalogue" });
  const records = reply?.catalogue?.records.toSorted((one, other) => other.entries.length - one.entries.length);
  return (
    <Dialog title="Add an entry" onClose={onClose}>
      <p class="muted">A weapon, a creature or the like. It starts as a copy, with numbers for you to change.</p>
      {records && <EntryForm records={records} onDone={onDone} />}
      {!records && problems.length > 0 && <Callout>Your rules have an error. Mend that first.</Callout>}
    </Dialog>
  );
}

function EntryForm({ records, onDone }: { records: FormRecord[]; onDone: Props["onDone"] }): JSX.Element {
  const [chosen, setChosen] = useState({ record: "", like: "", name: "" });
  const record = records.find(({ text }) => text === chosen.record) ?? records[0];
  if (!record) {
    return (
      <Callout>
        First say what an entry holds, in your rules: <code>{"record Weapon { damage: dice = 1d6 }"}</code>
      </Callout>
    );
  }
  const like = record.entries.find(({ text }) => text === chosen.like) ?? record.entries[0];
  const name = chosen.name.trim();
  const isTaken = record.entries.some(({ label }) => label.toLowerCase() === name.toLowerCase());
  const add = async (event: Event): Promise<void> => {
    event.preventDefault();
    const model = like && (await lookupEngine.ask(rules.peek(), { request: "inspect", text: like.text })).present;
    const lines = [...(like ? [`like: ${plain(like.label)}`] : []), ...fieldLines(record, model)];
    const entry = `${record.text}:\n  ${plain(name)}:${lines.map((line) => `\n    ${line}`).join("") || " {}"}\n`;
    const file = `${record.text.toLowerCase()}.yaml`;
    const before = files.peek()[file]?.trimEnd();
    // A document of its own is right however the rest of the file is laid out.
    writeFile(file, before ? `${before}\n---\n${entry}` : entry);
    onDone(file);
  };
  const pick = (key: "record" | "like", label: string, offers: FormRecord["entries"], value: string): JSX.Element => (
    <Field label={label}>
      <select
        class="input"
        value={value}
        onChange={(event) => setChosen({ ...chosen, [key]: event.currentTarget.value })}
      >
        {offers.map(({ text, label }) => (
          <option key={text} value={text}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <form class="stack" onSubmit={add}>
      {pick("record", "What it is", records, record.text)}
      {like && pick("like", "Start from", record.entries, like.text)}
      <Field label="Name">
        <input
          class="input"
          value={chosen.name}
          onInput={(event) => setChosen({ ...chosen, name: event.currentTarget.value })}
        />
      </Field>
      {isTaken && <Callout isError>There is already one called {name}.</Callout>}
      <div class="row end">
        <button type="submit" class="button primary" disabled={!name || isTaken}>
          Add
        </button>
      </div>
    </form>
  );
}

/** The model's own numbers and dice, and its lists of rules. `like` brings the rest. */
function fieldLines({ fields }: FormRecord, model: Present | undefined): string[] {
  return fields.flatMap(({ name, shape, required, default: usual }, at) => {
    const text = (model ? model.parts[at] : usual)?.text ?? "";
    if (!model && required) return `${name}:`;
    if (shape.sort === "rules" && model) {
      const { label = "", parts = [] } = model.parts[at] ?? {};
      if (parts.length === 0) return `${name}: []`;
      return /^([\p{L}\p{N} '-]+(\(\w+\))?(, |$))+$/u.test(label) ? `${name}: [${label}]` : [];
    }
    const isFigure = (shape.sort === "number" || shape.sort === "dice") && /^[\w+ -]+$/.test(text);
    return isFigure && (!model || text !== usual?.text) ? `${name}: ${text}` : [];
  });
}

function plain(name: string): string {
  return /^\p{L}[\p{L}\p{N} ()'-]*$/u.test(name) ? name : JSON.stringify(name);
}
