// Plays what a button stands for.

import { type Signal, signal } from "@preact/signals";
import type { LogEntry } from "../fight/log.ts";
import { lastChange, play, playing, undo } from "../fight/play.ts";
import { rolledFor } from "./own-dice.ts";
import type { Table } from "./use-table.ts";

/** What the last press of a button came to. */
export const lastResult: Signal<LogEntry | undefined> = signal(undefined);

/** A second press while the first is being played does nothing. */
export async function act(table: Table, line: string, title: string): Promise<void> {
  if (!playing.peek().isBusy) lastResult.value = await play(line, { title, rolledFor: rolledFor(table) });
}

/** Not during a roll, which would lose the fight that it started from. */
export function takeBack(): void {
  if (playing.peek().isBusy) return;
  const entry = lastChange.peek();
  undo();
  lastResult.value = entry && { ...entry, isUndone: true };
}

export function forgetResult(): void {
  lastResult.value = undefined;
}
