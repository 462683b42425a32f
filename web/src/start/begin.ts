// Makes a project from an example, and opens it.

import type { GalleryExample } from "../engine/protocol.ts";
import { createProject, projects } from "../store/projects.ts";
import { goTo } from "../store/route.ts";
import { focusOn } from "../ui/focus.ts";
import { asChoice } from "../write/worth/choice.ts";

export function begin(name: string, { rules, match_up }: GalleryExample): void {
  const matchUp = match_up ? asChoice(match_up) : undefined;
  const { id } = createProject({ name: unused(name), files: { "house.rules": rules }, matchUp });
  goTo({ project: id, screen: "write" });
  focusOn("main");
}

function unused(wanted: string): string {
  const taken = new Set(projects.peek().map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`;
  return name;
}
