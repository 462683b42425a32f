// Asks for colours and for the examples' verdicts after each change, without holding up its problems.

import { effect, type ReadonlySignal } from "@preact/signals";
import { kindOf } from "../files/kinds.ts";
import { colour } from "./colours.ts";
import { runExamples } from "./examples.ts";
import type { OpenFile } from "./open-file.ts";
import type { ProjectWorkspace } from "./workspace.ts";

/** The server hears nothing while an example runs, so they wait for a pause in the typing. */
const PAUSE_MS = 300;

/** Goes on until the function that it gives is called. */
export function keepFresh(workspace: ProjectWorkspace, shown: ReadonlySignal<OpenFile | undefined>): () => void {
  const hasRules = (file: OpenFile | undefined): file is OpenFile => kindOf(file?.name ?? "") === "rules";
  let queue = Promise.resolve();
  return effect(() => {
    const [file, revision] = [shown.value, workspace.revision.value];
    const after = (delay: number, work: (file: OpenFile) => Promise<void>, files: (OpenFile | undefined)[]) =>
      setTimeout(() => {
        for (const next of new Set(files.filter(hasRules))) {
          const isWanted = (): boolean => workspace.revision.peek() === revision && shown.peek() === file;
          queue = queue.then(() => (isWanted() ? work(next) : undefined)).catch(reportError);
        }
      }, delay);
    const timers = [
      after(0, (file) => colour(workspace, file), [file]),
      after(PAUSE_MS, (file) => runExamples(workspace, file), [file, ...workspace.own.peek()]),
    ];
    return () => timers.forEach(clearTimeout);
  });
}
