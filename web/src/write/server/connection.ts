// Carries messages to the language server's worker, and replaces a worker that crashes or hangs.

import type { Transport } from "@codemirror/lsp-client";
import { type Signal, signal } from "@preact/signals";
import { engineModule } from "../../engine/module.ts";
import type { FromServer, ToServer } from "./worker.ts";
import ServerWorker from "./worker.ts?worker&inline";

const HUNG_MS = 30_000;
const RESTART_MS = 1000;
const EDITS = ["textDocument/didChange", "textDocument/didClose"];

interface Message {
  id?: number;
  method?: string;
}

export class Connection implements Transport {
  /** The same text has brought down two workers, so the next waits for an edit. */
  readonly isPaused: Signal<boolean> = signal(false);
  private worker?: Worker;
  private isBusy = false;
  /** While there is a worker, this ends it if it hangs. While there is none, this starts the next. */
  private timer?: ReturnType<typeof setTimeout>;
  private hasFailedOnThisText = false;
  private greeting?: Message;
  private waiting: Message[] = [];
  private readonly unanswered = new Set<number>();
  private readonly listeners = new Set<(message: string) => void>();

  /** A new worker knows no files, so `onRestart` must open them again. */
  constructor(private readonly onRestart: () => void) {
    this.start();
  }

  subscribe(listener: (message: string) => void): void {
    this.listeners.add(listener);
  }

  unsubscribe(listener: (message: string) => void): void {
    this.listeners.delete(listener);
  }

  send(text: string): void {
    const message: Message = JSON.parse(text);
    if (message.method === "initialize") this.greeting = message;
    if (message.id !== undefined) this.unanswered.add(message.id);
    if (EDITS.includes(message.method ?? "")) {
      this.hasFailedOnThisText = false;
      if (this.isPaused.peek()) this.restartSoon();
    }
    if (this.worker) this.waiting.push(message);
    queueMicrotask(() => (this.worker ? this.flush() : this.answerWithNothing()));
  }

  close(): void {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = undefined;
    this.isPaused.value = false;
  }

  private start(): void {
    const worker = new ServerWorker();
    const fail = (): void => {
      if (this.worker === worker) this.fail();
    };
    this.worker = worker;
    this.isBusy = true;
    this.waiting = this.greeting ? [this.greeting] : [];
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<FromServer>): void => {
      if ("crash" in data) fail();
      else if (this.worker === worker) this.receive(data.messages);
    };
    engineModule.then((module) => worker.postMessage({ module } satisfies ToServer), fail);
  }

  /** All that came while the worker was busy goes as one burst, which is checked once. */
  private flush(): void {
    if (!this.worker || this.isBusy || this.waiting.length === 0) return;
    this.isBusy = true;
    this.timer = setTimeout(() => this.fail(), HUNG_MS);
    this.worker.postMessage({ burst: JSON.stringify(this.waiting.splice(0)) } satisfies ToServer);
  }

  private receive(messages: string[]): void {
    clearTimeout(this.timer);
    this.isBusy = false;
    this.flush();
    for (const message of messages) this.deliver(message);
  }

  private deliver(text: string): void {
    const { id, method }: Message = JSON.parse(text);
    const isWanted = method !== undefined || (id !== undefined && this.unanswered.delete(id));
    if (isWanted) for (const listener of this.listeners) listener(text);
  }

  /** The greeting is left for the next worker to answer. */
  private answerWithNothing(): void {
    for (const id of this.unanswered) {
      if (id !== this.greeting?.id) this.deliver(JSON.stringify({ jsonrpc: "2.0", id, result: null }));
    }
  }

  private fail(): void {
    this.close();
    this.answerWithNothing();
    if (this.hasFailedOnThisText) this.isPaused.value = true;
    else this.restartSoon();
    this.hasFailedOnThisText = true;
  }

  private restartSoon(): void {
    this.isPaused.value = false;
    this.timer = setTimeout(() => {
      this.start();
      this.onRestart();
    }, RESTART_MS);
  }
}
