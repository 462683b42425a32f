// The project's files, and those of the game that have been looked into.

import {
  BookLock,
  FileCode,
  FileText,
  type LucideIcon,
  Pencil,
  Plus,
  ScrollText,
  Sheet,
  Swords,
  TableProperties,
  Trash2,
  X,
} from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { toImport } from "../../share/receive.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import type { Editor } from "../editor/editor.ts";
import type { OpenFile } from "../editor/open-file.ts";
import { ownUri } from "../server/uris.ts";
import { EntryDialog } from "./EntryDialog.tsx";
import { AddFileDialog, DeleteFileDialog, RenameFileDialog } from "./FileDialogs.tsx";
import { type Kind, kindOf } from "./kinds.ts";

const ICONS: Record<Kind, LucideIcon> = { rules: ScrollText, yaml: TableProperties, rhai: FileCode };

type Asking = { to: "add" | "enter" } | { to: "rename" | "delete"; name: string };

export function FileList({ editor }: { editor: Editor }): JSX.Element {
  const [asking, setAsking] = useState<Asking>();
  const own = editor.workspace.own.value;
  const consulted = editor.consulted.value;
  const close = (): void => setAsking(undefined);
  const open = (name: string): void => {
    close();
    const file = editor.workspace.getFile(ownUri(name));
    // The text can take the focus only when the dialog has gone.
    if (file) setTimeout(() => editor.select(file, file.doc.length));
  };
  const leave = (): void => {
    close();
    setTimeout(() => editor.view.focus());
  };
  const askToImport = (): void => {
    toImport.value = "ask";
  };
  return (
    <nav class="file-list" aria-label="Files">
      <h2 class="label">Your files</h2>
      <ul>
        {own.map((file) => (
          <FileRow key={file.uri} editor={editor} file={file}>
            <IconButton
              isSmall
              icon={Pencil}
              label={`Rename ${file.name}`}
              onClick={() => setAsking({ to: "rename", name: file.name })}
            />
            {own.length > 1 && (
              <IconButton
                isSmall
                icon={Trash2}
                label={`Delete ${file.name}`}
                onClick={() => setAsking({ to: "delete", name: file.name })}
              />
            )}
          </FileRow>
        ))}
      </ul>
      <div class="file-list-actions">
        <button type="button" class="button quiet small" onClick={() => setAsking({ to: "enter" })}>
          <Swords /> Add an entry
        </button>
        <button type="button" class="button quiet small" onClick={() => setAsking({ to: "add" })}>
          <Plus /> Add a file
        </button>
        <button type="button" class="button quiet small" onClick={askToImport}>
          <Sheet /> Import a spreadsheet
        </button>
      </div>
      {consulted.length > 0 && (
        <>
          <h2 class="label">From the game</h2>
          <ul>
            {consulted.map((file) => (
              <FileRow key={file.uri} editor={editor} file={file}>
                <IconButton isSmall icon={X} label={`Close ${file.name}`} onClick={() => editor.putAway(file)} />
              </FileRow>
            ))}
          </ul>
        </>
      )}
      {asking?.to === "add" && <AddFileDialog onDone={open} onClose={close} />}
      {asking?.to === "enter" && <EntryDialog onDone={open} onClose={close} />}
      {asking?.to === "rename" && <RenameFileDialog name={asking.name} onDone={open} onClose={close} />}
      {asking?.to === "delete" && <DeleteFileDialog name={asking.name} onDone={leave} onClose={close} />}
    </nav>
  );
}

interface RowProps {
  editor: Editor;
  file: OpenFile;
  children: ComponentChildren;
}

function FileRow({ editor, file, children }: RowProps): JSX.Element {
  const kind = kindOf(file.name);
  const Icon = file.isShipped ? BookLock : kind ? ICONS[kind] : FileText;
  const problems = file.problems.value;
  const failures = file.examples.value.filter(({ passed }) => passed === false).length;
  const count = problems.length + failures;
  const tone = failures > 0 || problems.some(({ isError }) => isError) ? "bad" : "warning";
  const start = file.name.lastIndexOf("/") + 1;
  return (
    <li>
      <button
        type="button"
        class="file-name"
        title={file.name}
        aria-current={file === editor.shown.value}
        onClick={() => editor.show(file)}
      >
        <Icon />
        <span>
          {start > 0 && <small>{file.name.slice(0, start)}</small>}
          {file.name.slice(start)}
        </span>
        {count > 0 && (
          <span class={`badge ${tone}`}>
            {count}
            <span class="for-screen-readers">{count === 1 ? " problem" : " problems"}</span>
          </span>
        )}
      </button>
      <div class="file-actions">{children}</div>
    </li>
  );
}
