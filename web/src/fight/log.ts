// What has been done in the open project's fight, at the Table and at the Console.

import { effect, type Signal, signal } from "@preact/signals";
import type { Markup, Problem } from "../engine/protocol.ts";
import { projectId } from "../store/current.ts";
import { logOf, withDatabase } from "../store/database.ts";
import type { Packed } from "../store/packed.ts";
import type { Project } from "../store/project.ts";
import { changeProject } from "../store/projects.ts";
import { onOtherTabs, tellOtherTabs } from "../store/tabs.ts";

/** Part of the stored format: see `store/project.ts`. */
export interface LogEntry {
  project: string;
  id: string;
  /** The rule text or command that did it. */
  line: string;
  /** What a form did, in the game's words. A typed line has none. */
  title?: string | undefined;
  /** The title says it all: the GM set something, and nothing was rolled. */
  isEdit?: boolean | undefined;
  summary: Markup;
  problems: Problem[];
  traces?: Packed<Traces> | undefined;
  /** The saved fight from before, if the line changed it. */
  before?: Packed<string> | undefined;
  isUndone?: boolean;
}

export interface Traces {
  /** With every rule that was tried. */
  full: Markup;
  /** In plain words, and without the rules that did not fire. A typed line has none. */
  working?: Markup | undefined;
}

/** Oldest first. */
export const log: Signal<LogEntry[]> = signal([]);

/** `fight` is how things stand after it, if it may have changed them. */
export function record(entry: LogEntry, fight?: Project["fight"]): void {
  if (entry.project === projectId.peek()) log.value = merged(log.peek(), [entry]);
  if (fight) changeProject(entry.project, { fight }, entry);
  else void withDatabase((database) => database.put("log", entry)).then(() => tellOtherTabs("log"));
}

async function read(): Promise<void> {
  const [id, before] = [projectId.peek(), log.peek()];
  const stored = id && (await withDatabase((database) => database.getAll("log", logOf(id))));
  if (!stored || id !== projectId.peek()) return;
  const meanwhile = log.peek().filter((entry) => !before.includes(entry));
  log.value = merged(stored, meanwhile);
}

function merged(old: LogEntry[], newer: LogEntry[]): LogEntry[] {
  return [...new Map([...old, ...newer].map((entry) => [entry.id, entry])).values()];
}

effect(() => {
  log.value = [];
  if (projectId.value) void read();
});
onOtherTabs("log", () => void read());
