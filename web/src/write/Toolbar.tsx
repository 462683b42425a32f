// The name of the file that is showing, and a button for each thing that the editor's keys do.

import { startCompletion } from "@codemirror/autocomplete";
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import {
  ArrowLeft,
  CircleHelp,
  ListTree,
  Lock,
  Redo2,
  Search,
  SquareArrowOutUpRight,
  TextCursorInput,
  Undo2,
  WandSparkles,
} from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/IconButton.tsx";
import type { Editor } from "./editor/editor.ts";
import { explain } from "./editor/hover.ts";
import { goToDefinition, listUses, startRename } from "./editor/names.ts";

export function Toolbar({ editor }: { editor: Editor }): JSX.Element {
  const file = editor.shown.value;
  if (!file) return <p class="editor-bar note">This project has no files. Add one to start.</p>;
  const state = file.state.value;
  const inText = (command: (view: EditorView) => unknown) => (): void => {
    editor.view.focus();
    command(editor.view);
  };
  return (
    <header class="editor-bar">
      {editor.trail.value.length > 0 && (
        <button type="button" class="button small" title="Back to where you were" onClick={() => editor.goBack()}>
          <ArrowLeft /> Back
        </button>
      )}
      <h2 title={file.name}>{file.name}</h2>
      {file.isShipped && (
        <span class="badge" title="To change something here, replace it in a file of your own.">
          <Lock /> Read only
        </span>
      )}
      <div class="editor-tools">
        {!file.isShipped && (
          <div>
            <IconButton isSmall icon={Undo2} label="Undo" disabled={!undoDepth(state)} onClick={inText(undo)} />
            <IconButton isSmall icon={Redo2} label="Redo" disabled={!redoDepth(state)} onClick={inText(redo)} />
            <IconButton isSmall icon={WandSparkles} label="Suggest (Ctrl+Space)" onClick={inText(startCompletion)} />
          </div>
        )}
        <div>
          <IconButton isSmall icon={Search} label="Find and replace" onClick={inText(openSearchPanel)} />
          <IconButton isSmall icon={CircleHelp} label="Explain this name" onClick={inText(() => explain(editor))} />
          <IconButton isSmall icon={ListTree} label="Find its uses (Shift+F12)" onClick={() => listUses(editor)} />
          {!file.isShipped && (
            <IconButton isSmall icon={TextCursorInput} label="Rename it (F2)" onClick={() => startRename(editor)} />
          )}
        </div>
        <button
          type="button"
          class="button quiet small"
          title="Go to where the name at the cursor is defined (F12, or Ctrl and a click)"
          onClick={() => goToDefinition(editor)}
        >
          <SquareArrowOutUpRight /> Definition
        </button>
      </div>
    </header>
  );
}
