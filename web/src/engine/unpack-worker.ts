// Unpacks the engine while the page draws itself. It answers with nothing if the engine is damaged.

import { XzReadableStream } from "xz-decompress";

async function unpack(base64: string): Promise<ArrayBuffer> {
  const packed = await (await fetch(`data:application/x-xz;base64,${base64}`)).blob();
  return new Response(new XzReadableStream(packed.stream())).arrayBuffer();
}

addEventListener("message", async ({ data }: MessageEvent<string>) => {
  const wasm = await unpack(data).catch(() => new ArrayBuffer(0));
  postMessage(wasm, { transfer: [wasm] });
});
