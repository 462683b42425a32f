// Finishes the one page that is the whole workbench: puts the engine inside, and forbids everything from outside.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import lzma from "lzma-native";
import type { Plugin } from "vite";

/** Unpacks the page's script and runs it. It leaves the page as it was, since Share copies that. */
const LOADER = `
const packed = await fetch("data:application/gzip;base64," + document.getElementById("script").textContent);
const text = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text();
document.head.appendChild(Object.assign(document.createElement("script"), { type: "module", text })).remove();
`;

/** `preset` is xz's, from 0 (quickest) to 9. Past 7 it only takes more memory to unpack. */
export function sealPage(wasm: URL, preset: lzma.Preset): Plugin {
  return {
    name: "seal-page",
    enforce: "post",
    generateBundle: {
      order: "post",
      async handler(_, bundle): Promise<void> {
        const page = bundle["index.html"];
        if (page?.type !== "asset") this.error("index.html was not built");
        const html = String(page.source);
        const [element, script] = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html) ?? [];
        if (!element || !script) this.error("the script is not inside index.html");

        const packedScript = carried("script", "application/gzip", gzipSync(script, { level: 9 }));
        const engine = await buffer(lzma.createCompressor({ preset }).end(readFileSync(wasm)));
        page.source = html
          .replace(element, `${packedScript}\n    <script type="module">${LOADER}</script>`)
          .replace("<title>", `${policyFor([LOADER, script])}\n    <title>`)
          .replace("</body>", `${carried("engine", "application/x-xz", engine)}\n</body>`);
        this.emitFile({ type: "asset", fileName: "houserule.html", source: page.source });
      },
    },
  };
}

function carried(id: string, type: string, bytes: Buffer): string {
  return `<script id="${id}" type="${type}">${bytes.toString("base64")}</script>`;
}

function policyFor(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
  const directives = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    // The editor and the charts write styles of their own. A style can fetch nothing, given the rest.
    "style-src 'unsafe-inline'",
    "connect-src data:",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}" />`;
}
