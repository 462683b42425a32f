// Decides what to make of files: a new project, more files for the open one, a fight, or a spreadsheet to import.

import { type Signal, signal } from "@preact/signals";
import { change, project } from "../store/current.ts";
import { type Files, folderFor, isSafePath } from "../store/project.ts";
import { createProject } from "../store/projects.ts";
import { goTo } from "../store/route.ts";
import { notify } from "../ui/notices.tsx";
import { type Arrival, isHidden, textOf } from "./arrival.ts";
import { isFight, loadFight } from "./fight-file.ts";
import { parcelIn } from "./page.ts";
import { type Contents, unwrap } from "./parcel.ts";
import { Refusal } from "./refusal.ts";
import { unzip } from "./zip.ts";

const RULES = /\.(rules|ya?ml|rhai|sheet\.md|workbench)(\.txt)?$/i;
/** These go with a pack, and are kept so that it can go back whole. */
const COMPANIONS = /\.(snap|md|txt|csv|tsv)$/i;

/** A spreadsheet that waits for its preview. `"ask"` has the user paste or pick one. */
export const toImport: Signal<Arrival | "ask" | undefined> = signal(undefined);

/** Files that would take the place of the project's own, and wait for a yes. */
export const toReplace: Signal<Files | undefined> = signal(undefined);

export async function receive(arrivals: Arrival[]): Promise<void> {
  const shown = arrivals.filter(({ path }) => !isHidden(path));
  const [first] = shown;
  if (!first) throw new Refusal("There are no files in that.");
  if (shown.length === 1 && /\.zip$/i.test(first.path)) return openFolder(await unzip(first), first.path);
  if (shown.some(({ path }) => path.includes("/"))) return openFolder(shown, first.path.split("/")[0] ?? "");
  if (shown.length === 1 && !RULES.test(first.path)) return receiveOther(first);
  if (!project.peek()) return openFolder(shown, first.path);
  const files = await read(shown.filter(({ path }) => RULES.test(path)));
  const own = project.peek()?.files ?? {};
  if (Object.entries(files).some(([name, text]) => name in own && own[name] !== text)) toReplace.value = files;
  else addFiles(files);
  tellOfLeftOut(shown.filter(({ path }) => !RULES.test(path)));
}

export function addFiles(files: Files): void {
  change({ files: { ...project.peek()?.files, ...files } });
  notify(`Added ${Object.keys(files).join(", ")}.`);
}

async function receiveOther(arrival: Arrival): Promise<void> {
  if (/\.html?$/i.test(arrival.path)) {
    const parcel = parcelIn(new DOMParser().parseFromString(await arrival.blob.text(), "text/html"));
    if (parcel !== undefined) return open(await unwrap(parcel, "file"));
  }
  if (!project.peek()) {
    throw new Refusal(
      `${arrival.path} needs a project to go into. Open one or pick a game, and then bring it in again.`,
    );
  }
  if (await isFight(arrival)) return loadFight(arrival);
  toImport.value = arrival;
}

async function openFolder(all: Arrival[], name: string): Promise<void> {
  const arrivals = all.filter(({ path }) => !isHidden(path));
  const root = sharedFolder(arrivals.filter(({ path }) => RULES.test(path)).map(({ path }) => path));
  const own = arrivals.filter(({ path }) => path.startsWith(root) && (RULES.test(path) || COMPANIONS.test(path)));
  const files = await read(own.map(({ path, blob }) => ({ path: path.slice(root.length), blob })));
  const others = arrivals.filter((arrival) => !own.includes(arrival));
  const areFights = await Promise.all(others.map(isFight));
  const saved = others.find((_, at) => areFights[at]);
  const fight = saved && { saved: await textOf(saved), files };
  const folder = root.split("/").at(-2);
  const title = folder ?? name.replace(/\.\w+$/, "");
  open({ name: title, folder: folder && isSafePath(folder) ? folder : folderFor(title), files, fight });
  tellOfLeftOut(others.filter((arrival) => arrival !== saved));
}

/** With its last slash, or empty. */
function sharedFolder(paths: string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

async function read(arrivals: Arrival[]): Promise<Files> {
  if (!arrivals.some(({ path }) => RULES.test(path))) {
    throw new Refusal(
      "There are no .rules or .yaml files in that. To import spreadsheets, bring them in one at a time.",
    );
  }
  const odd = arrivals.find(({ path }) => !isSafePath(path));
  if (odd) throw new Refusal(`A project can't hold a file called ${odd.path}. Rename it, and try again.`);
  return Object.fromEntries(await Promise.all(arrivals.map(async (file) => [file.path, await textOf(file)])));
}

function open(contents: Contents): void {
  goTo({ project: createProject(contents).id, screen: "write" });
}

function tellOfLeftOut(arrivals: Arrival[]): void {
  const names = arrivals.slice(0, 5).map(({ path }) => path);
  const more = arrivals.length > names.length ? ` and ${arrivals.length - names.length} more` : "";
  if (names.length > 0) notify(`These are not rules, and were left out: ${names.join(", ")}${more}.`);
}
