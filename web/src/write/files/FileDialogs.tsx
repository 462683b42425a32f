// Adding, renaming and deleting a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change, files, writeFile } from "../../store/current.ts";
import type { Files } from "../../store/project.ts";
import { DeleteDialog } from "../../ui/DeleteDialog.tsx";
import { NameDialog, type NameProps } from "../../ui/NameDialog.tsx";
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

/** What a name dialog needs for the name of a file that is to stand beside `others`. */
function naming(ending: string, others: Files, take: (name: string) => void): Pick<NameProps, "after" | "onName"> {
  return {
    after: (typed: string): string => fullName(typed, ending).slice(typed.length),
    onName(typed: string): string | undefined {
      const name = fullName(typed, ending);
      const fault = faultOf(name, others);
      if (!fault) take(name);
      return fault;
    },
  };
}

export function AddFileDialog({ onDone, onClose }: Props): JSX.Element {
  const [kind, setKind] = useState<Kind>("rules");
  const add = (name: string): void => {
    writeFile(name, "");
    onDone(name);
  };
  return (
    <NameDialog title="Add a file" verb="Add" {...naming(`.${kind}`, files.value, add)} onClose={onClose}>
      <div class="stack tight">
        <Segmented label="Kind of file" options={KINDS} value={kind} onChange={setKind} />
        <p class="note">{ABOUT[kind]}</p>
      </div>
    </NameDialog>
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
    <NameDialog
      title={`Rename ${name}`}
      verb="Rename"
      first={first}
      {...naming(ending, without(name), rename)}
      onClose={onClose}
    />
  );
}

export function DeleteFileDialog({ name, onDone, onClose }: Props & { name: string }): JSX.Element {
  const remove = (): void => {
    change({ files: without(name) });
    onDone(name);
  };
  return (
    <DeleteDialog
      name={name}
      warning="Everything in it will be gone, and can't be brought back."
      onDelete={remove}
      onClose={onClose}
    />
  );
}
