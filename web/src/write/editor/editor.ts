// One project's editor: a view that shows one file at a time, and the language server behind it.

import { LSPClient, serverCompletion } from "@codemirror/lsp-client";
import { EditorState, type Transaction } from "@codemirror/state";
import { closeHoverTooltips, EditorView } from "@codemirror/view";
import { batch, type Signal, signal } from "@preact/signals";
import type { Range } from "vscode-languageserver-protocol";
import { cursor, files, projectId } from "../../store/current.ts";
import { notify } from "../../ui/notices.tsx";
import { kindOf } from "../files/kinds.ts";
import { Connection } from "../server/connection.ts";
import { sanitise } from "../server/sanitise.ts";
import { isShipped, nameIn } from "../server/uris.ts";
import { colours } from "./colours.ts";
import { editing } from "./editing.ts";
import { type Example, onOpenExample, verdicts } from "./examples.ts";
import { hoverIn } from "./hover.ts";
import { languageOf } from "./languages.ts";
import { namesIn, type Use } from "./names.ts";
import { type OpenFile, spanOf } from "./open-file.ts";
import { showProblems } from "./problems.ts";
import { keepFresh } from "./refresh.ts";
import { ProjectWorkspace } from "./workspace.ts";

/** The longest that a timer can be set for. It is the connection that gives up on a server. */
const NEVER_MS = 2 ** 31 - 1;

export type EditorDialog =
  { kind: "example"; example: Example } | { kind: "uses"; uses: Use[] } | { kind: "rename"; name: string };

export class Editor {
  readonly view: EditorView = new EditorView({ dispatchTransactions: (transactions) => this.apply(transactions) });
  readonly workspace: ProjectWorkspace;
  readonly connection: Connection;
  readonly shown: Signal<OpenFile | undefined> = signal(undefined);
  /** The game's own files that have been shown. */
  readonly consulted: Signal<OpenFile[]> = signal([]);
  /** The places that `visit` has left, the latest last. */
  readonly trail: Signal<{ file: OpenFile; offset: number }[]> = signal([]);
  readonly dialog: Signal<EditorDialog | undefined> = signal(undefined);
  readonly isChecked: Signal<boolean> = signal(false);
  private readonly stops: (() => void)[];

  constructor() {
    const client = new LSPClient({
      workspace: (client) => new ProjectWorkspace(client, (uri, text) => this.stateFor(uri, text)),
      timeout: NEVER_MS,
      sanitizeHTML: sanitise,
      extensions: [serverCompletion({ override: true })],
      notificationHandlers: {
        "textDocument/publishDiagnostics": (_, published) => {
          this.isChecked.value = true;
          void showProblems(this.workspace, published);
          return true;
        },
      },
    });
    this.workspace = client.workspace as ProjectWorkspace;
    this.connection = new Connection(() => this.workspace.reopen());
    client.connect(this.connection);
    const id = projectId.peek();
    const stopFollowing = files.subscribe((files) => {
      // Another project's files arrive just before this editor is taken off the page.
      if (projectId.peek() !== id) return;
      this.workspace.follow(files);
      this.leaveDeletedFiles();
    });
    this.stops = [stopFollowing, keepFresh(this.workspace, this.shown)];
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.connection.close();
    this.view.destroy();
  }

  show(file: OpenFile): void {
    const old = this.shown.peek();
    if (old === file) return;
    if (old) {
      old.scroll = this.view.scrollSnapshot();
      old.view = null;
    }
    file.view = this.view;
    this.view.setState(file.state.peek());
    this.shown.value = file;
    this.view.dispatch({ effects: [file.scroll ?? EditorView.scrollIntoView(0), closeHoverTooltips] });
    if (file.isShipped && !this.consulted.peek().includes(file))
      this.consulted.value = [...this.consulted.peek(), file];
  }

  /** Goes to a place in any file, the game's own too, and leaves a way back. */
  async visit(uri: string, range?: Range): Promise<void> {
    const file = await this.workspace.requestFile(uri);
    if (!file) return notify(`${nameIn(uri)} can't be shown.`);
    const left = this.shown.peek();
    if (left) this.trail.value = [...this.trail.peek(), { file: left, offset: this.view.state.selection.main.head }];
    const { from, to } = range ? spanOf(file.doc, range) : { from: 0, to: 0 };
    this.select(file, from, to);
  }

  goBack(): void {
    const place = this.trail.peek().at(-1);
    this.trail.value = this.trail.peek().slice(0, -1);
    if (place) this.select(place.file, Math.min(place.offset, place.file.doc.length));
  }

  select(file: OpenFile, from: number, to = from): void {
    this.show(file);
    const effects = [EditorView.scrollIntoView(from, { y: "center" }), closeHoverTooltips];
    // The cursor goes at the start, since what is worked out for it should be about this place.
    this.view.dispatch({ selection: { anchor: to, head: from }, effects });
    this.view.focus();
  }

  /** Takes one of the game's files off the list. */
  putAway(file: OpenFile): void {
    this.consulted.value = this.consulted.peek().filter((other) => other !== file);
    this.leaveDeletedFiles();
  }

  private leaveDeletedFiles(): void {
    const own = this.workspace.own.peek();
    const listed = new Set<OpenFile | undefined>([...own, ...this.consulted.peek()]);
    const trail = this.trail.peek().filter(({ file }) => listed.has(file));
    if (trail.length < this.trail.peek().length) this.trail.value = trail;
    if (listed.has(this.shown.peek())) return;
    const next = trail.at(-1)?.file ?? own.find(({ name }) => kindOf(name) === "rules") ?? own[0];
    if (next) this.show(next);
    else this.shown.value = undefined;
  }

  private apply(transactions: readonly Transaction[]): void {
    this.view.update(transactions);
    const file = this.shown.peek();
    if (!file) return;
    batch(() => {
      this.workspace.record(file, transactions);
      if (!file.isShipped) tellCursor(file);
    });
  }

  private stateFor(uri: string, doc: string): EditorState {
    const name = nameIn(uri);
    const extensions = [
      this.workspace.client.plugin(uri, "houserule"),
      namesIn(this),
      hoverIn(this),
      editing,
      languageOf(name),
      colours.field,
      verdicts.field,
      onOpenExample.of((example) => {
        this.dialog.value = { kind: "example", example };
      }),
      EditorState.readOnly.of(isShipped(uri)),
      EditorState.changeFilter.of(() => !isShipped(uri)),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${name}`, tabindex: "0" }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

/** The offset is into the stored text, where a line may end in two characters. */
function tellCursor({ name, stored, state }: OpenFile): void {
  const { doc, selection } = state.peek();
  let offset = selection.main.head;
  if (stored.length !== doc.length) {
    for (const { index } of stored.matchAll(/\r\n/g)) if (index < offset) offset++;
  }
  const old = cursor.peek();
  if (old?.file !== name || old.offset !== offset) cursor.value = { file: name, offset };
}
