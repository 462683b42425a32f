// A link with a project in its fragment, which a browser sends to no server.

import { createProject } from "../store/projects.ts";
import { replaceRoute, screenCalled } from "../store/route.ts";
import { unwrap } from "./parcel.ts";

const MARK = "#share=";

export function linkWith(parcel: string): string {
  return new URL(MARK + parcel, location.href).href;
}

export async function openSharedLink(): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  const parcel = location.hash.slice(MARK.length);
  // A reload would otherwise make the project a second time.
  replaceRoute(undefined);
  const { id, sharedFrom } = createProject(await unwrap(parcel, "link"));
  replaceRoute({ project: id, screen: screenCalled(sharedFrom) ?? "write" });
}
