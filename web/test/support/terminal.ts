// The command line, to compare the page with.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const manifest = fileURLToPath(new URL("../../../Cargo.toml", import.meta.url));

/** Types lines into the REPL, and gives what it prints. HOUSERULE names a built binary, to save building one. */
export function repl(lines, { cwd = ".", args = [] } = {}) {
  const [program, ...first] = process.env.HOUSERULE
    ? [process.env.HOUSERULE]
    : ["cargo", "run", "--quiet", "--manifest-path", manifest, "--"];
  return execFileSync(program, [...first, ...args], { cwd, input: lines.join("\n"), encoding: "utf8" });
}
