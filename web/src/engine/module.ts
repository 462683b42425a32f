// The engine's code, which the page carries packed with xz. It is compiled once, for all workers.

import UnpackWorker from "./unpack-worker.ts?worker&inline";

async function compile(): Promise<WebAssembly.Module> {
  const worker: Worker = new UnpackWorker();
  const { data } = await new Promise<MessageEvent<ArrayBuffer>>((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
    worker.postMessage(document.getElementById("engine")?.textContent ?? "");
  }).finally(() => worker.terminate());
  return WebAssembly.compile(data);
}

export const engineModule: Promise<WebAssembly.Module> = compile();
