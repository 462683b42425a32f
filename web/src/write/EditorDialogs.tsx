// The editor's dialogs: an example's trace, a name's uses, and a new name for it.

import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog.tsx";
import { Markup } from "../ui/Markup.tsx";
import { NameDialog } from "../ui/NameDialog.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { capitalised } from "../ui/words.ts";
import type { Editor } from "./editor/editor.ts";
import { type Example, verdictOf } from "./editor/examples.ts";
import { rename, type Use } from "./editor/names.ts";

interface Props {
  editor: Editor;
  onClose: () => void;
}

export function EditorDialogs({ editor }: { editor: Editor }): JSX.Element | null {
  const dialog = editor.dialog.value;
  const close = (): void => {
    editor.dialog.value = undefined;
  };
  switch (dialog?.kind) {
    case "example":
      return <ExampleDialog example={dialog.example} onClose={close} />;
    case "uses":
      return <UsesDialog editor={editor} uses={dialog.uses} onClose={close} />;
    case "rename":
      return (
        <NameDialog
          title={`Rename ${dialog.name}`}
          verb="Rename"
          first={dialog.name}
          onName={(name) => (name === dialog.name ? undefined : rename(editor, name))}
          onClose={close}
        >
          <p class="note">It changes wherever it is used, in all your files.</p>
        </NameDialog>
      );
    default:
      return null;
  }
}

function ExampleDialog({ example, onClose }: { example: Example; onClose: () => void }): JSX.Element {
  const { words, tone } = verdictOf(example);
  return (
    <Dialog title={`Example: ${example.title}`} isWide onClose={onClose}>
      <p>
        <span class={`badge ${tone}`}>{capitalised(words)}</span> <Quoted text={capitalised(example.reason ?? "")} />
      </p>
      {example.passed !== null && (
        <Scroller label="How it came about" class="example-trace">
          <Markup pieces={example.trace} />
        </Scroller>
      )}
    </Dialog>
  );
}

function UsesDialog({ editor, uses, onClose }: Props & { uses: Use[] }): JSX.Element {
  const go = ({ location }: Use): void => {
    onClose();
    // The text can take the focus only when the dialog has gone.
    setTimeout(() => editor.visit(location.uri, location.range));
  };
  return (
    <Dialog
      title={uses.length === 1 ? "Written in 1 place" : `Written in ${uses.length} places`}
      isWide
      onClose={onClose}
    >
      <ul class="uses">
        {uses.map((use) => (
          <li>
            <button type="button" onClick={() => go(use)}>
              <code>{use.line}</code>
              <span class="note">
                {use.file}, line {use.location.range.start.line + 1}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
