// All the projects. Each change is stored at once, and reaches the other tabs.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import type { LogEntry } from "../fight/log.ts";
import { notify } from "../ui/notices.tsx";
import { logOf, storageFault, withDatabase } from "./database.ts";
import { FORMAT, folderFor, newId, type Project, ProjectSchema } from "./project.ts";
import { onOtherTabs, tellOtherTabs } from "./tabs.ts";

/** The latest changed comes first. */
export const projects: Signal<Project[]> = signal([]);

/** Revisions that this tab has made or read. Any other in the storage is another tab's work. */
const known = new Set<string>();
/** Projects whose latest change is not in the storage, yet or at all. */
export const unstored: Set<string> = new Set();

export function createProject(contents: Pick<Project, "name" | "files"> & Partial<Project>): Project {
  const folder = contents.folder ?? folderFor(contents.name);
  return put({ ...contents, format: FORMAT, id: newId(), revision: "", changed: 0, folder });
}

/** `entry` tells of the change in the log. Both are stored or neither, or else undo would go back too far. */
export function changeProject(id: string, change: Partial<Project>, entry?: LogEntry): void {
  const project = find(id);
  if (project) put({ ...project, ...change }, entry);
}

export async function deleteProject(id: string): Promise<void> {
  projects.value = projects.peek().filter((project) => project.id !== id);
  unstored.delete(id);
  await withDatabase((database) => Promise.all([database.delete("projects", id), database.delete("log", logOf(id))]));
  tellOtherTabs("projects");
}

export async function readProjects(): Promise<void> {
  const before = projects.peek();
  const records = await withDatabase((database) => database.getAll("projects"));
  if (!records) return;
  if (projects.peek() !== before) return readProjects();
  const stored = records.filter((record) => v.is(ProjectSchema, record) && !unstored.has(record.id));
  for (const { revision } of stored) known.add(revision);
  // An unchanged project stays the same object, so that nothing is worked out again for it.
  const kept = stored.map((record) => before.find(({ revision }) => revision === record.revision) ?? record);
  const all = [...kept, ...before.filter(({ id }) => unstored.has(id))];
  projects.value = all.sort((one, other) => other.changed - one.changed);
}

onOtherTabs("projects", () => void readProjects());

function find(id: string): Project | undefined {
  return projects.peek().find((project) => project.id === id);
}

function put(contents: Project, entry?: LogEntry): Project {
  const project = { ...contents, revision: newId(), changed: Date.now() };
  known.add(project.revision);
  unstored.add(project.id);
  projects.value = [project, ...projects.peek().filter(({ id }) => id !== project.id)];
  void store(project, entry);
  return project;
}

async function store(project: Project, entry?: LogEntry): Promise<void> {
  const written = await withDatabase((database) => {
    const writing = database.transaction(["projects", "log"], "readwrite");
    const all = writing.objectStore("projects");
    const logged = entry && writing.objectStore("log").put(entry);
    const steps = Promise.all([all.get(project.id), all.put(project), logged, writing.done]);
    // Committing without waiting for the read lets the write outlive a page that is closing.
    writing.commit();
    return steps;
  });
  if (!written) return;
  if (find(project.id) === project) unstored.delete(project.id);
  if (unstored.size === 0) storageFault.value = undefined;
  const [replaced] = written;
  if (replaced && !known.has(replaced.revision)) keepBoth(replaced);
  if (entry) tellOtherTabs("log");
  tellOtherTabs("projects");
}

function keepBoth(theirs: Project): void {
  const { name } = createProject({ ...theirs, name: `${theirs.name} (from another tab)` });
  notify(`Another tab changed this project at the same time. Its version is kept as “${name}”.`);
}
