// Keeps the project's files, the editor's and the language server's the same.

import { type LSPClient, LSPPlugin, Workspace } from "@codemirror/lsp-client";
import { ChangeSet, type ChangeSpec, type EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import { batch, type Signal, signal } from "@preact/signals";
import type { WorkspaceEdit } from "vscode-languageserver-protocol";
import { writeFile } from "../../store/current.ts";
import type { Files } from "../../store/project.ts";
import { isSnapshot } from "../files/kinds.ts";
import { isSameUri, isShipped, ownUri } from "../server/uris.ts";
import { OpenFile, spanOf } from "./open-file.ts";

export class ProjectWorkspace extends Workspace {
  files: OpenFile[] = [];
  /** The project's files, by name. */
  readonly own: Signal<OpenFile[]> = signal([]);
  /** Goes up whenever any of their texts changes. */
  readonly revision: Signal<number> = signal(0);

  constructor(
    client: LSPClient,
    private readonly stateFor: (uri: string, text: string) => EditorState,
  ) {
    super(client);
  }

  /** Takes in what has changed elsewhere: in another tab, by an import, or in the list of files. */
  follow(files: Files): void {
    const before = this.own.peek();
    const gone = before.filter(({ name }) => !Object.hasOwn(files, name));
    for (const { uri } of gone) this.client.didClose(uri);
    this.files = this.files.filter((file) => !gone.includes(file));
    const names = Object.keys(files).filter((name) => !isSnapshot(name));
    const known = new Map(before.map((file) => [file.name, file]));
    for (const name of names) {
      const [file, text = ""] = [known.get(name), files[name]];
      if (!file) this.client.didOpen(this.add(ownUri(name), text));
      else if (file.stored !== text) this.replaceText(file, text);
    }
    if (gone.length === 0 && names.length === before.length) return;
    this.own.value = this.files.filter((file) => !file.isShipped).sort(inOrder);
    this.revision.value = this.revision.peek() + 1;
  }

  /** Tells a new server of every file, and has everything worked out again. */
  reopen(): void {
    this.connected();
    this.revision.value = this.revision.peek() + 1;
  }

  update(file: OpenFile, spec: TransactionSpec): void {
    if (file.view) file.view.dispatch(spec);
    else this.record(file, [file.state.peek().update(spec)]);
  }

  /** Every change to a file's state ends here, and goes on to the server and the project. */
  record(file: OpenFile, transactions: readonly Transaction[]): void {
    file.state.value = transactions.at(-1)?.state ?? file.state.peek();
    const edits = transactions.filter(({ docChanged }) => docChanged);
    if (edits.length === 0) return;
    if (!file.view) for (const { changes } of edits) file.unsent = file.unsent.compose(changes);
    this.client.sync();
    if (!edits.every((edit) => edit.annotation(Transaction.remote))) {
      file.stored = file.doc.toString();
      writeFile(file.name, file.stored);
    }
    this.revision.value = this.revision.peek() + 1;
  }

  /** The edit must be for the texts as they are now. */
  applyEdit({ changes = {} }: WorkspaceEdit): void {
    batch(() => {
      for (const [uri, edits] of Object.entries(changes)) {
        const file = this.getFile(uri);
        if (!file || file.isShipped) continue;
        const changes = edits.map(({ range, newText }) => ({ ...spanOf(file.doc, range), insert: newText }));
        this.update(file, { changes, userEvent: "mend" });
      }
    });
  }

  override getFile(uri: string): OpenFile | null {
    return this.files.find((file) => isSameUri(file.uri, uri)) ?? null;
  }

  override async requestFile(uri: string): Promise<OpenFile | null> {
    if (this.getFile(uri) || !isShipped(uri)) return this.getFile(uri);
    const asking = this.client.request<object, { text: string } | null>("houserule/source", { uri });
    const source = await asking.catch(() => null);
    return this.getFile(uri) ?? (source && this.add(uri, source.text));
  }

  /** The client may call this in the middle of an update, so the showing file's changes come from its view. */
  syncFiles(): ReturnType<Workspace["syncFiles"]> {
    return this.files.flatMap((file) => {
      const plugin = file.view && LSPPlugin.get(file.view);
      const update = { file, prevDoc: file.doc, changes: plugin?.unsyncedChanges ?? file.unsent };
      if (update.changes.empty) return [];
      file.doc = (file.view?.state ?? file.state.peek()).doc;
      file.unsent = ChangeSet.empty(file.doc.length);
      file.version++;
      plugin?.clear();
      return [update];
    });
  }

  /** The server needs every file, showing or not. */
  openFile(): void {}
  closeFile(): void {}

  private add(uri: string, text: string): OpenFile {
    const file = new OpenFile(uri, text, this.stateFor(uri, text));
    this.files.push(file);
    return file;
  }

  private replaceText(file: OpenFile, text: string): void {
    file.stored = text;
    const changes = difference(file.doc.toString(), file.state.peek().toText(text).toString());
    this.update(file, { changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }
}

/** Files at the top come before those in folders. */
function inOrder({ name: one }: OpenFile, { name: other }: OpenFile): number {
  return Number(one.includes("/")) - Number(other.includes("/")) || one.localeCompare(other, "en", { numeric: true });
}

/** Leaves alone what is the same at both ends, so that the cursor, the colours and the undo stay. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
