// The kinds of file that a project holds, and what may be a file's name.

import { type Files, isSafePath } from "../../store/project.ts";

export type Kind = "rules" | "yaml" | "rhai";

export function kindOf(name: string): Kind | undefined {
  if (/\.rules$/i.test(name)) return "rules";
  if (/\.(ya?ml|workbench)$/i.test(name)) return "yaml";
  return /\.rhai$/i.test(name) ? "rhai" : undefined;
}

/** Snapshots are the command line's. They stay in the project, out of sight. */
export function isSnapshot(name: string): boolean {
  return /\.snap(\.new)?$/i.test(name);
}

/** With its dot, or empty. */
export function endingOf(name: string): string {
  return /(\.sheet)?\.[^./]+$/i.exec(name)?.[0] ?? "";
}

/** What was typed, with this ending unless it has one that rules are read from. */
export function fullName(typed: string, ending: string): string {
  const name = typed.trim();
  return kindOf(name) || name.endsWith(ending) ? name : name + ending;
}

/** Why a file can't have this name beside these others, if it can't. */
export function faultOf(name: string, others: Files): string | undefined {
  const parts = name.split("/");
  if (parts.some((part) => /^(\.|~\$|#.*#$|__MACOSX$)|~$/.test(part))) {
    return "A file with such a name would be hidden, and never read. Start it with a letter.";
  }
  if (!isSafePath(name) || /[<>"|?*]/.test(name)) {
    return "A name can't have any of \\ : < > \" | ? * in it, and a / needs a folder's name before it.";
  }
  // Many computers take names that differ only in case for the same, and a download must unpack on them.
  const path = `${name.toLowerCase()}/`;
  const taken = Object.keys(others).find((other) => {
    const otherPath = `${other.toLowerCase()}/`;
    return otherPath.startsWith(path) || path.startsWith(otherPath);
  });
  return taken && `There is already a file called ${taken}.`;
}
