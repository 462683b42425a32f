// A project as a zip that the command line loads: its folder, and its fight beside that.

import { strToU8, zipSync } from "fflate";
import { FIGHT_FILE } from "../engine/session.ts";
import type { Project } from "../store/project.ts";
import { download } from "../ui/download.ts";

export function downloadProject({ folder, files, fight }: Project): void {
  const texts = Object.entries(files).map(([name, text]): [string, string] => [`${folder}/${name}`, text]);
  if (fight) texts.push([FIGHT_FILE, fight.saved]);
  const zip = zipSync(Object.fromEntries(texts.map(([path, text]) => [path, strToU8(text)])));
  download(`${folder}.zip`, zip as Uint8Array<ArrayBuffer>, "application/zip");
}
