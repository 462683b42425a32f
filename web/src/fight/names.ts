// What those in the fight are called. A variable's name can't hold "Sister O'Neil", so the project does.

import { computed, type ReadonlySignal } from "@preact/signals";
import { change, project } from "../store/current.ts";

export const LONGEST_NAME = 60;

const stored = computed(() => project.value?.names);

/** By place. One who has left keeps a name, for the log and for Undo. */
export const names: ReadonlySignal<Map<string, string>> = computed(() => new Map(Object.entries(stored.value ?? {})));

export function giveNames(given: [place: string, name: string][]): void {
  change({ names: Object.fromEntries([...names.peek(), ...given]) });
}
