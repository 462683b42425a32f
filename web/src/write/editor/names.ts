// What can be done with a name in the text: go to its definition, list its uses, or rename it everywhere.

import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Location, WorkspaceEdit } from "vscode-languageserver-protocol";
import { notify } from "../../ui/notices.tsx";
import type { Editor } from "./editor.ts";
import type { OpenFile } from "./open-file.ts";

export interface Use {
  location: Location;
  file: string;
  line: string;
}

export const NO_NAME = "Put the cursor on a name first, such as that of a rule, a step or a weapon.";

/** Asks the server about a place in the file that is showing: by default, the cursor. */
export function ask<Result>(editor: Editor, method: string, offset?: number, more?: object): Promise<Result | null> {
  const place = editor.shown.peek()?.at(offset ?? editor.view.state.selection.main.head);
  return place
    ? editor.workspace.client.request(`textDocument/${method}`, { ...place, ...more })
    : Promise.resolve(null);
}

export async function goToDefinition(editor: Editor, offset?: number): Promise<void> {
  const location = await ask<Location>(editor, "definition", offset);
  notify(location ? undefined : `${NO_NAME} What is built in has no definition to go to.`);
  if (location) await editor.visit(location.uri, location.range);
}

export async function listUses(editor: Editor): Promise<void> {
  const locations = await ask<Location[]>(editor, "references", undefined, { context: { includeDeclaration: true } });
  if (!locations?.length) return notify(NO_NAME);
  await Promise.all([...new Set(locations.map(({ uri }) => uri))].map((uri) => editor.workspace.requestFile(uri)));
  const found = locations.map((location) => ({ location, file: editor.workspace.getFile(location.uri) }));
  const ownFirst = found.toSorted((one, other) => Number(one.file?.isShipped) - Number(other.file?.isShipped));
  const uses = ownFirst.flatMap(({ location, file }) => (file ? [useIn(file, location)] : []));
  editor.dialog.value = { kind: "uses", uses };
}

function useIn({ name, doc }: OpenFile, location: Location): Use {
  return { location, file: name, line: doc.line(Math.min(location.range.start.line + 1, doc.lines)).text.trim() };
}

export async function startRename(editor: Editor): Promise<void> {
  try {
    const found = await ask<{ placeholder: string }>(editor, "prepareRename");
    if (found) editor.dialog.value = { kind: "rename", name: found.placeholder };
  } catch (refusal) {
    notify(reasonFor(refusal));
  }
}

/** Renames what is at the cursor. Gives the reason, if it can't. */
export async function rename(editor: Editor, newName: string): Promise<string | undefined> {
  const { workspace } = editor;
  const revision = workspace.revision.peek();
  try {
    const edit = await ask<WorkspaceEdit>(editor, "rename", undefined, { newName });
    if (!edit || workspace.revision.peek() !== revision) return "Nothing was renamed. Try again.";
    workspace.applyEdit(edit);
    return undefined;
  } catch (refusal) {
    return reasonFor(refusal);
  }
}

function reasonFor(refusal: unknown): string {
  return (refusal as { message: string }).message;
}

export function namesIn(editor: Editor): Extension {
  const command = (work: (editor: Editor) => Promise<void>) => (): boolean => {
    void work(editor);
    return true;
  };
  return [
    keymap.of([
      { key: "F12", run: command(goToDefinition), shift: command(listUses) },
      { key: "F2", run: command(startRename) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view): boolean {
        const offset = event.button === 0 && (event.ctrlKey || event.metaKey) ? view.posAtCoords(event) : null;
        if (offset === null) return false;
        view.dispatch({ selection: { anchor: offset } });
        void goToDefinition(editor, offset);
        return true;
      },
    }),
  ];
}
