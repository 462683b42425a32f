// Runs a typed line. The page answers a few commands itself, since it keeps the files and the history.

import { record } from "../fight/log.ts";
import { lastChange, play, undo } from "../fight/play.ts";
import { downloadFight } from "../share/fight-file.ts";
import { project } from "../store/current.ts";
import { newId } from "../store/project.ts";

const PAGE_COMMANDS = new Map<string, () => string>([
  [":undo", takeBack],
  [":save", save],
  [":load", () => "drop a saved fight on this page to load it"],
  [":quit", () => "just close the tab"],
]);

export async function enterLine(line: string): Promise<void> {
  const [word = ""] = line.trim().toLowerCase().split(/\s/);
  const command = PAGE_COMMANDS.get(word);
  const id = project.peek()?.id;
  if (!command || !id) return void (await play(line));
  record({ project: id, id: newId(), line, summary: [{ tone: "faint", text: command() }], problems: [] });
}

function takeBack(): string {
  const line = lastChange.peek()?.line;
  undo();
  return line ? `took back: ${line}` : "there is nothing to take back";
}

function save(): string {
  const fight = project.peek()?.fight;
  if (fight) downloadFight(fight.saved);
  return fight ? "downloaded the fight" : "there is nothing to save yet";
}
