// Runs one session of the engine away from the page, so that typing never waits for it.

import { initSync, Session } from "../../engine/pkg/houserule.js";

export type ToWorker = { module: WebAssembly.Module } | { request: string };
export type FromWorker = { reply: string } | { progress: string } | { crash: string };

const PROGRESS_EVERY_MS = 100;

let session: Session | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function answer(request: string): string {
  session ??= new Session(crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
  let reported = performance.now();
  let progress: string | undefined;
  return session.answerWithProgress(request, (latest) => {
    // Between two counts come many reports that say only that it is running.
    if (!progress || JSON.parse(latest).kind !== "running") progress = latest;
    if (performance.now() - reported < PROGRESS_EVERY_MS) return;
    reported = performance.now();
    send({ progress });
  });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) initSync({ module: data.module });
    else send({ reply: answer(data.request) });
  } catch (error) {
    send({ crash: String(error) });
  }
});
