import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { sealPage } from "./build/seal-page.ts";

// `web/run` passes the engine's Cargo profile as the mode. Only the engine that ships is worth slow packing.
export default defineConfig(({ mode }) => ({
  base: "./",
  build: {
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    license: { fileName: "licences.md" },
    reportCompressedSize: false,
  },
  plugins: [
    viteSingleFile(),
    sealPage(new URL("engine/pkg/houserule_bg.wasm", import.meta.url), mode === "wasm" ? 7 : 0),
  ],
}));
