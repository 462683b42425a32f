// Brings a spreadsheet into the project: takes it, shows how it is read, and adds the result as a file.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Arrival, bytesOf, isPasted, PASTED, picked } from "../share/arrival.ts";
import { toImport } from "../share/receive.ts";
import { showingRefusal } from "../share/refusal.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Field } from "../ui/Field.tsx";
import { focusOn } from "../ui/focus.ts";
import { Reading } from "./Reading.tsx";
import "./import.css";

function close(): void {
  toImport.value = undefined;
}

export function ImportDialog(): JSX.Element {
  const arrival = toImport.value;
  const [read, setRead] = useState<{ arrival: Arrival; bytes: number[] } | undefined>(undefined);
  const [draft, setDraft] = useState("");
  const edit = (bytes: number[]): void => {
    setDraft(new TextDecoder().decode(new Uint8Array(bytes)));
    toImport.value = "ask";
    focusOn("dialog textarea");
  };
  useEffect(() => {
    if (typeof arrival === "object")
      void showingRefusal(async () => setRead({ arrival, bytes: await bytesOf(arrival) }));
  }, [arrival]);
  useEffect(() => read && focusOn("dialog .import-reading"), [read]);
  return (
    <Dialog
      title={typeof arrival === "object" && !isPasted(arrival.path) ? `Import ${arrival.path}` : "Import a spreadsheet"}
      onClose={close}
      isWide
    >
      {arrival === "ask" && <Source text={draft} setText={setDraft} />}
      {read && read.arrival === arrival && (
        <Reading
          file={arrival.path}
          bytes={read.bytes}
          onDone={close}
          onEdit={isPasted(arrival.path) ? () => edit(read.bytes) : undefined}
        />
      )}
    </Dialog>
  );
}

function Source({ text, setText }: { text: string; setText: (text: string) => void }): JSX.Element {
  return (
    <>
      <p class="muted">
        A list of weapons, gear or characters, with a heading over each column, or a table to roll on.
      </p>
      <Field label="From a file: Excel, LibreOffice, CSV, Markdown or Foundry VTT">
        <input
          type="file"
          onChange={(event) => (toImport.value = picked(event.currentTarget.files ?? [])[0] ?? "ask")}
        />
      </Field>
      <Field label="Or paste its cells">
        <textarea
          class="input code"
          rows={7}
          autofocus
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <div class="row end">
        <button
          type="button"
          class="button primary"
          disabled={text.trim() === ""}
          onClick={() => (toImport.value = { path: PASTED, blob: new Blob([text]) })}
        >
          Read it
        </button>
      </div>
    </>
  );
}
