// One file that holds the workbench and a project.

import { project } from "../store/current.ts";
import { createProject } from "../store/projects.ts";
import { replaceRoute, screenCalled } from "../store/route.ts";
import { unwrap } from "./parcel.ts";

const ID = "shared";

/** The page as it came, before anything was drawn in it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function pageWith(parcel: string): string {
  const page = pristine.cloneNode(true) as HTMLElement;
  const holder = Object.assign(document.createElement("script"), { id: ID, type: "text/plain", text: parcel });
  page.querySelector(`#${ID}`)?.remove();
  page.querySelector("#engine")?.before(holder);
  return `<!doctype html>\n${page.outerHTML}`;
}

export function parcelIn(page: Document): string | undefined {
  return page.getElementById(ID)?.textContent;
}

/** After a reload the address names the project that was made, so it is not made again. */
export async function openOwnParcel(): Promise<void> {
  const parcel = parcelIn(document);
  if (parcel === undefined || project.peek() || location.hash === "#/") return;
  const { id, sharedFrom } = createProject(await unwrap(parcel, "file"));
  replaceRoute({ project: id, screen: screenCalled(sharedFrom) ?? "write" });
}
