// A file as the editor holds it, showing or not: its text, its undo, and what the server has said of it.

import type { WorkspaceFile } from "@codemirror/lsp-client";
import { ChangeSet, type EditorState, type StateEffect, type Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { type Signal, signal } from "@preact/signals";
import type { Position, Range } from "vscode-languageserver-protocol";
import { isShipped, nameIn } from "../server/uris.ts";
import type { Example } from "./examples.ts";
import type { Trouble } from "./problems.ts";

export class OpenFile implements WorkspaceFile {
  readonly name: string;
  readonly isShipped: boolean;
  readonly languageId = "houserule";
  readonly state: Signal<EditorState>;
  readonly problems: Signal<Trouble[]> = signal([]);
  readonly examples: Signal<Example[]> = signal([]);
  /** The text that the server has, and the changes made out of sight that it is still to hear of. */
  doc: Text;
  unsent: ChangeSet;
  version = 0;
  /** Set while it is showing. */
  view: EditorView | null = null;
  scroll?: StateEffect<unknown>;

  /** `stored` is the text as the project has it, whose lines may end in other ways than the editor's. */
  constructor(
    readonly uri: string,
    public stored: string,
    state: EditorState,
  ) {
    this.name = nameIn(uri);
    this.isShipped = isShipped(uri);
    this.state = signal(state);
    this.doc = state.doc;
    this.unsent = ChangeSet.empty(state.doc.length);
  }

  getView(): EditorView | null {
    return this.view;
  }

  /** The parameters of a request about the whole of it. */
  get whole(): { textDocument: { uri: string } } {
    return { textDocument: { uri: this.uri } };
  }

  /** The parameters of a request about a place in it. */
  at(offset: number): { textDocument: { uri: string }; position: Position } {
    const { number, from } = this.doc.lineAt(offset);
    return { ...this.whole, position: { line: number - 1, character: offset - from } };
  }
}

/** The nearest offset, if the text has no such place any more. */
export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 0) + 1);
  return Math.min(from + character, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}
