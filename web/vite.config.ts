import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { sealPage } from "./build/seal-page.ts";

export default defineConfig({
  base: "./",
  build: {
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    license: { fileName: "licences.md" },
    reportCompressedSize: false,
  },
  plugins: [viteSingleFile(), sealPage(new URL("engine/pkg/houserule_bg.wasm", import.meta.url))],
});
