// The engine's code, which the page carries gzipped. It is compiled once, for all workers.

async function compile(): Promise<WebAssembly.Module> {
  const base64 = document.getElementById("engine")?.textContent ?? "";
  const packed = await fetch(`data:application/gzip;base64,${base64}`);
  const wasm = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "content-type": "application/wasm" } }));
}

export const engineModule: Promise<WebAssembly.Module> = compile();
