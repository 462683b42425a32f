// The project that is open.

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { World } from "../engine/session.ts";
import type { Files, Project } from "./project.ts";
import { changeProject, projects } from "./projects.ts";
import { goTo, route } from "./route.ts";

export const project: ReadonlySignal<Project | undefined> = computed(() =>
  projects.value.find(({ id }) => id === route.value?.project),
);

export const projectId: ReadonlySignal<string | undefined> = computed(() => project.value?.id);
export const files: ReadonlySignal<Files> = computed(() => project.value?.files ?? {});
const folder = computed(() => project.value?.folder ?? "");

/** The project's rules as they are now, with no fight. */
export const rules: ReadonlySignal<World> = computed(() => ({ folder: folder.value, files: files.value }));

export function change(fields: Partial<Project>): void {
  const id = projectId.peek();
  if (id) changeProject(id, fields);
}

export function writeFile(name: string, text: string): void {
  if (files.peek()[name] !== text) change({ files: { ...files.peek(), [name]: text } });
}

/** Where the editor's cursor is: a file of the project, and how many UTF-16 units into its text. */
export const cursor: Signal<{ file: string; offset: number } | undefined> = signal(undefined);

/** A place that the editor has been asked to show. The file is named as the engine names it, shipped or not. */
export const wantedPlace: Signal<{ file: string; line: number } | undefined> = signal(undefined);

export function showInEditor(file: string, line: number): void {
  const id = projectId.peek();
  wantedPlace.value = { file, line };
  if (id) goTo({ project: id, screen: "write" });
}

/** A file's name inside the project, from the engine's name for it. `undefined` if it is not the project's. */
export function ownFile(engineName: string): string | undefined {
  const name = engineName.replace(/^\.\//, "");
  const start = `${folder.value}/`;
  return name.startsWith(start) ? name.slice(start.length) : undefined;
}
