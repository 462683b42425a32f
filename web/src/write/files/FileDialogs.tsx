// Adding, renaming and deleting a file.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { change, files, writeFile } from "../../store/current.ts";
import type { Files } from "../../store/project.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/Field.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { endingOf, faultOf, fullName, type Kind } from "./kinds.ts";

const KINDS: Record<Kind, string> = { rules: "Rules", yaml: "Entries (YAML)", rhai: "Script (Rhai)" };
const ABOUT: Record<Kind, string> = {
  rules: "For rules, procedures and tables. All your files are read together, so each can use what is in the others.",
  yaml: "For lists of weapons, creatures and the like, each with its numbers. “Add an entry” writes the first one for you.",
  rhai: "For the rare calculation that rules can't say well.",
};

interface Props {
  onDone: (name: string) => void;
  onClose: () => void;
}

function without(name: string): Files {
  return Object.fromEntries(Object.entries(files.value).filter(([other]) => other !== name));
}

export function AddFileDialog({ onDone, onClose }: Props): JSX.Element {
  const [kind, setKind] = useState<Kind>("rules");
  const add = (name: string): void => {
    writeFile(name, "");
    onDone(name);
  };
  return (
    <Dialog title="Add a file" onClose={onClose}>
      <NameForm verb="Add" first="" ending={`.${kind}`} others={files.value} onDone={add} onClose={onClose}>
        <div class="stack tight">
          <Segmented label="Kind of file" options={KINDS} value={kind} onChange={setKind} />
          <p class="note">{ABOUT[kind]}</p>
        </div>
      </NameForm>
    </Dialog>
  );
}

export function RenameFileDialog({ name, onDone, onClose }: Props & { name: string }): JSX.Element {
  const rename = (newName: string): void => {
    const text = files.value[name];
    if (text !== undefined && newName !== name) change({ files: { ...without(name), [newName]: text } });
    onDone(newName);
  };
  const ending = endingOf(name);
  const first = name.slice(0, name.length - ending.length);
  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      <NameForm verb="Rename" first={first} ending={ending} others={without(name)} onDone={rename} onClose={onClose} />
    </Dialog>
  );
}

export function DeleteFileDialog({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const remove = (): void => {
    change({ files: without(name) });
    onClose();
  };
  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose}>
      <p>Everything in it will be gone, and can't be brought back.</p>
      <div class="row end">
        <button type="button" class="button" autofocus onClick={onClose}>
          Keep it
        </button>
        <button type="button" class="button danger" onClick={remove}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}

interface FormProps extends Props {
  verb: string;
  first: string;
  ending: string;
  others: Files;
  children?: ComponentChildren;
}

function NameForm({ verb, first, ending, others, onDone, onClose, children }: FormProps): JSX.Element {
  const [typed, setTyped] = useState(first);
  const [fault, setFault] = useState<string>();
  const name = fullName(typed, ending);
  const submit = (event: Event): void => {
    event.preventDefault();
    const why = typed.trim() ? faultOf(name, others) : "Give it a name.";
    setFault(why);
    if (!why) onDone(name);
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <div class="file-name-field">
        <Field label="Name">
          <input
            class="input"
            autofocus
            autocapitalize="off"
            spellcheck={false}
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <span class="muted">{name.slice(typed.trim().length)}</span>
      </div>
      {fault && <Callout isError>{fault}</Callout>}
      <div class="row end">
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button type="submit" class="button primary">
          {verb}
        </button>
      </div>
    </form>
  );
}
