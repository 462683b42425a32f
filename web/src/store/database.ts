// The browser's storage. Everything works without it, but then the page says that nothing is kept.

import { type Signal, signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { LogEntry } from "../fight/log.ts";
import type { Project } from "./project.ts";

interface Stores extends DBSchema {
  projects: { key: string; value: Project };
  log: { key: [project: string, id: string]; value: LogEntry };
  preferences: { key: "theme"; value: string };
}

export type Database = IDBPDatabase<Stores>;

/** Why work is not being kept, if it isn't. */
export const storageFault: Signal<"refused" | "full" | "newer" | undefined> = signal(undefined);

async function open(): Promise<Database> {
  return openDB<Stores>("houserule", 1, {
    upgrade(database): void {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("log", { keyPath: ["project", "id"] });
      database.createObjectStore("preferences");
    },
    // A later version in another tab can't upgrade the database while this tab holds it open.
    blocking(_old, _new, event): void {
      (event.target as IDBDatabase).close();
      storageFault.value = "newer";
    },
  });
}

const opening: Promise<Database> = open();

/** Gives `undefined`, and sets `storageFault`, if the storage fails. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await opening);
  } catch (error) {
    const name = error instanceof DOMException ? error.name : "";
    storageFault.value ??= name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "refused";
    return undefined;
  }
}

export function logOf(project: string): IDBKeyRange {
  return IDBKeyRange.bound([project], [project, []]);
}
