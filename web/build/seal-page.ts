// Finishes the one page that is the whole workbench: puts the engine inside, and forbids everything from outside.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

export function sealPage(wasm: URL): Plugin {
  return {
    name: "seal-page",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle): void {
        const page = bundle["index.html"];
        if (page?.type !== "asset") this.error("index.html was not built");
        const html = String(page.source);
        const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
        if (!script) this.error("the script is not inside index.html");

        const engine = gzipSync(readFileSync(wasm), { level: 9 }).toString("base64");
        const bodyEnd = html.lastIndexOf("</body>");
        page.source =
          html.slice(0, bodyEnd).replace("<title>", `${policyFor(script)}\n    <title>`) +
          `<script id="engine" type="application/gzip">${engine}</script>\n` +
          html.slice(bodyEnd);
        this.emitFile({ type: "asset", fileName: "houserule.html", source: page.source });
      },
    },
  };
}

function policyFor(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const directives = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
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
