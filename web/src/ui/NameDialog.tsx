// Asks for a name, and stays open to say why one won't do.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Callout } from "./Callout.tsx";
import { Dialog } from "./Dialog.tsx";
import { Field } from "./Field.tsx";
import { Quoted } from "./Quoted.tsx";
import { capitalised } from "./words.ts";

type Refusal = string | undefined;

export interface NameProps {
  title: string;
  /** On the button. */
  verb: string;
  first?: string;
  /** Shown after what has been typed, such as a file's ending. */
  after?: (typed: string) => string;
  /** Gives the reason if it refuses the name. Otherwise the dialog closes. */
  onName: (name: string) => Refusal | Promise<Refusal>;
  onClose: () => void;
  children?: ComponentChildren;
}

export function NameDialog({ title, verb, first = "", after, onName, onClose, children }: NameProps): JSX.Element {
  const [typed, setTyped] = useState(first);
  const [refusal, setRefusal] = useState<Refusal>();
  const [isBusy, setIsBusy] = useState(false);
  const name = typed.trim();
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isBusy) return;
    setIsBusy(true);
    const why = name ? await onName(name) : "Give it a name.";
    setIsBusy(false);
    setRefusal(why);
    if (!why) onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        <div class="name-field">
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
          {after && <span class="muted">{after(name)}</span>}
        </div>
        {refusal && (
          <Callout isError>
            <Quoted text={capitalised(refusal)} />
          </Callout>
        )}
        <div class="row end">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="button primary">
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
