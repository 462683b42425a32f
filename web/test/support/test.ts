// Every test runs against the site and the single file, and fails if the page throws or asks for anything outside itself.

import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { preview } from "vite";

const dist = new URL("../../dist/", import.meta.url);

export const test = base.extend({
  address: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, worker) => {
      if (worker.project.name === "file") return use(new URL("houserule.html", dist).href);
      const server = await preview({
        configFile: false,
        base: "/some/folder/",
        build: { outDir: fileURLToPath(dist) },
        preview: { host: "127.0.0.1", port: 0 },
      });
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: "worker" },
  ],

  context: async ({ context, address }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = /^(data|blob):/.test(url) || url === address;
      const isSharedFile = url.startsWith("file:") && request.isNavigationRequest();
      if (!isOwn && !isSharedFile) faults.push(`asked for ${url}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export { expect };
