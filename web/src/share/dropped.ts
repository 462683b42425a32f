// The files of a drop, with those inside its folders.

import { type Arrival, isHidden, picked } from "./arrival.ts";

/** It must be called during the drop's event, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Arrival[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(transfer.files);
  // Only Chrome has handles, and it can't read entries in a page that was opened from a file.
  const found = items.map((item, at) =>
    item.getAsFileSystemHandle
      ? item.getAsFileSystemHandle().then((it) => underHandle(it, ""))
      : underEntry(entries[at]),
  );
  return (await Promise.all(found)).flat();
}

async function underHandle(handle: FileSystemHandle | null, folder: string): Promise<Arrival[]> {
  if (!handle || isHidden(handle.name)) return [];
  const path = folder + handle.name;
  if (handle instanceof FileSystemFileHandle) return [{ path, blob: await handle.getFile() }];
  const children = await Array.fromAsync((handle as FileSystemDirectoryHandle).values());
  return (await Promise.all(children.map((child) => underHandle(child, `${path}/`)))).flat();
}

async function underEntry(entry: FileSystemEntry | undefined): Promise<Arrival[]> {
  if (!entry || isHidden(entry.name)) return [];
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Arrival[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(underEntry))).flat());
  }
}
