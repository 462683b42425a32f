// The command line, to compare the page with. `web/run test` builds it.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

const target = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");

/** Types lines into the REPL, and gives what it prints. */
export function repl(lines, { cwd = "." } = {}) {
  return execFileSync(`${target}/debug/houserule`, { cwd, input: lines.join("\n"), encoding: "utf8" });
}
