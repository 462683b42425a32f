// A fight as a file, which the command line's `:load` opens.

import { FIGHT_FILE } from "../engine/session.ts";
import { download } from "../ui/download.ts";

export function downloadFight(saved: string): void {
  download(FIGHT_FILE, saved, "application/json");
}
