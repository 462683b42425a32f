// The engine's code, which the page carries packed with xz. It is compiled once, for all workers.

import { XzReadableStream } from "xz-decompress";

async function compile(): Promise<WebAssembly.Module> {
  const base64 = document.getElementById("engine")?.textContent ?? "";
  const packed = await (await fetch(`data:application/x-xz;base64,${base64}`)).blob();
  const wasm = new XzReadableStream(packed.stream());
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "content-type": "application/wasm" } }));
}

export const engineModule: Promise<WebAssembly.Module> = compile();
