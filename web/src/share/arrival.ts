// Files that were dropped on the page or picked, with their paths.

import { lookupEngine } from "../engine/engines.ts";
import { errorsIn } from "../engine/protocol.ts";
import { MOST_BYTES } from "./parcel.ts";
import { Refusal } from "./refusal.ts";

export interface Arrival {
  path: string;
  blob: Blob;
}

export function picked(files: Iterable<File>): Arrival[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

/** What a system or an archiver leaves beside the user's files. */
export function isHidden(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/.test(path);
}

/** In the form that a request carries them. */
export async function bytesOf({ path, blob }: Arrival): Promise<number[]> {
  if (blob.size > MOST_BYTES) throw new Refusal(`${path} is larger than ${MOST_BYTES >> 20} MB, which is too large.`);
  return Array.from(new Uint8Array(await blob.arrayBuffer()));
}

export async function textOf(arrival: Arrival): Promise<string> {
  const request = { request: "decode", file: arrival.path, bytes: await bytesOf(arrival) } as const;
  const { text, problems } = await lookupEngine.ask(undefined, request);
  const [error] = errorsIn(problems);
  if (error) throw new Refusal(`${error.message}. ${error.help ?? ""}`);
  return text;
}

/** The path of cells that came from the clipboard. With ".tsv" after it, they are known to have tabs between. */
export const PASTED = "pasted";

export function isPasted(path: string): boolean {
  return path === PASTED || path === `${PASTED}.tsv`;
}
