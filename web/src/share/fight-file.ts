// A fight as a file, which the command line's `:save` writes and its `:load` opens.

import { lookupEngine } from "../engine/engines.ts";
import { errorsIn } from "../engine/protocol.ts";
import { FIGHT_FILE } from "../engine/session.ts";
import { record } from "../fight/log.ts";
import { project } from "../store/current.ts";
import { pack } from "../store/packed.ts";
import { newId } from "../store/project.ts";
import { changeProject } from "../store/projects.ts";
import { goTo } from "../store/route.ts";
import { download } from "../ui/download.ts";
import { type Arrival, textOf } from "./arrival.ts";
import { Refusal } from "./refusal.ts";

export function downloadFight(saved: string): void {
  download(FIGHT_FILE, saved, "application/json");
}

export async function isFight({ path, blob }: Arrival): Promise<boolean> {
  return /\.json$/i.test(path) && (await blob.text()).replaceAll("\0", "").includes('"houserule_session"');
}

/** It takes the place of the open project's fight, which Undo brings back. */
export async function loadFight(arrival: Arrival): Promise<void> {
  const saved = await textOf(arrival);
  const open = project.peek();
  if (!open) return;
  const { id, folder, files, fight } = open;
  const problems = await lookupEngine.run(
    (session) => session.enter({ folder, files, fight: saved }),
    (problem) => [problem],
  );
  const [error] = errorsIn(problems);
  if (error) throw new Refusal(`${arrival.path} can't be loaded here: ${error.message}. ${error.help ?? ""}`);
  changeProject(id, { fight: { saved, files } });
  const title = `Loaded the fight in ${arrival.path}`;
  record({
    project: id,
    id: newId(),
    line: `:load ${arrival.path}`,
    title,
    isEdit: true,
    summary: [],
    problems,
    before: fight && pack(fight.saved),
  });
  goTo({ project: id, screen: "table" });
}
