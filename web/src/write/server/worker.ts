// Runs the language server away from the page, so that typing never waits for it.

import { initSync, LanguageServer } from "../../../engine/pkg/houserule.js";

export type ToServer = { module: WebAssembly.Module } | { burst: string };
export type FromServer = { messages: string[] } | { crash: string };

let server: LanguageServer | undefined;

function send(message: FromServer): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<ToServer>) => {
  try {
    if ("module" in data) initSync({ module: data.module });
    server ??= new LanguageServer();
    send({ messages: "burst" in data ? server.handle(data.burst) : [] });
  } catch (error) {
    send({ crash: String(error) });
  }
});
