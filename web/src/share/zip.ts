// A project as a zip that the command line loads: its folder, and its fight beside that.

import { strToU8, unzipSync, zipSync } from "fflate";
import { FIGHT_FILE } from "../engine/session.ts";
import type { Project } from "../store/project.ts";
import { download } from "../ui/download.ts";
import type { Arrival } from "./arrival.ts";
import { MOST_BYTES } from "./parcel.ts";
import { Refusal } from "./refusal.ts";

export function downloadProject({ folder, files, fight }: Project): void {
  const texts = Object.entries(files).map(([name, text]): [string, string] => [`${folder}/${name}`, text]);
  if (fight) texts.push([FIGHT_FILE, fight.saved]);
  const zip = zipSync(Object.fromEntries(texts.map(([path, text]) => [path, strToU8(text)])));
  download(`${folder}.zip`, zip as Uint8Array<ArrayBuffer>, "application/zip");
}

export async function unzip({ path, blob }: Arrival): Promise<Arrival[]> {
  let left = MOST_BYTES;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    left -= originalSize;
    if (left < 0) throw new Refusal(`${path} holds more than ${MOST_BYTES >> 20} MB. Zip only the folder of rules.`);
    return !/[/\\]$/.test(name);
  };
  const bytes = new Uint8Array(await blob.arrayBuffer());
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([name, contents]) => ({
      path: name.replaceAll("\\", "/").replace(/^\.\//, ""),
      blob: new Blob([contents as Uint8Array<ArrayBuffer>]),
    }));
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(`${path} is damaged, or is not a zip. Get a fresh copy of it.`);
  }
}
