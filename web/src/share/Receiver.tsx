// Takes files dropped anywhere on the page and spreadsheets pasted into it, and asks what must be asked about them.

import { FileDown } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ImportDialog } from "../import/ImportDialog.tsx";
import { project } from "../store/current.ts";
import type { Files } from "../store/project.ts";
import { ConfirmDialog } from "../ui/ConfirmDialog.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { dropped } from "./dropped.ts";
import { addFiles, receive, toImport, toReplace } from "./receive.ts";
import { refusal, showingRefusal } from "./refusal.ts";
import "./share.css";

export function Receiver(): JSX.Element {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Before the editor, which would paste a dropped file's text into the open one.
    const options = { capture: true, signal: listening.signal };
    const onDrag = (event: DragEvent): void => {
      const transfer = event.dataTransfer;
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setIsOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void showingRefusal(async () => receive(await dropped(transfer)));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, []);
  return (
    <>
      {isOver && (
        <div class="drop-hint">
          <Empty icon={FileDown} title="Drop it anywhere">
            <p class="muted">Rules, a folder, a zip, a spreadsheet or a saved fight.</p>
          </Empty>
        </div>
      )}
      {toImport.value && project.value && <ImportDialog />}
      {toReplace.value && <ReplaceDialog files={toReplace.value} />}
      {refusal.value && (
        <Dialog title="That can't be opened" onClose={() => (refusal.value = undefined)}>
          <p>
            <Quoted text={refusal.value} />
          </p>
        </Dialog>
      )}
    </>
  );
}

/** Cells copied from a spreadsheet come as lines with tabs between them. Rule text has tabs only before its words. */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isCells =
    /^[^\n]*\S\t[^\n]*\n[^\n]*\S\t/.test(text) && event.clipboardData?.getData("text/html").includes("<table");
  const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (!isCells || isInField || !project.peek()) return;
  event.preventDefault();
  event.stopPropagation();
  toImport.value = { path: "pasted.tsv", blob: new Blob([text]) };
}

function ReplaceDialog({ files }: { files: Files }): JSX.Element {
  const close = (): void => {
    toReplace.value = undefined;
  };
  const replace = (): void => {
    addFiles(files);
    close();
  };
  const names = Object.keys(files).filter((name) => project.value?.files[name] !== undefined);
  return (
    <ConfirmDialog
      title="Replace your files?"
      warning={`This project already has ${names.join(", ")}. If you replace them, what they hold now is gone.`}
      keepLabel="Keep mine"
      confirmLabel="Replace"
      onConfirm={replace}
      onClose={close}
    />
  );
}
