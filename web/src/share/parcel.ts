// A project as one line of text, for a link or a shared page: a version, a dot, and its JSON, gzipped, in base64url.
// Released versions must stay readable.

import * as v from "valibot";
import { isSafePath, type Project, ProjectSchema } from "../store/project.ts";
import { Refusal } from "./refusal.ts";

const VERSION = 1;
/** A short link could otherwise unpack to more than a tab can hold. */
export const MOST_BYTES: number = 64 << 20;

const ContentsSchema = v.pipe(
  v.omit(ProjectSchema, ["format", "id", "revision", "changed"]),
  v.check(({ folder, files }) => [folder, ...Object.keys(files)].every(isSafePath)),
);
export type Contents = v.InferOutput<typeof ContentsSchema>;

export async function wrap(project: Project, withFight: boolean): Promise<string> {
  const { format, id, revision, changed, fight, ...contents } = project;
  const json = new Blob([JSON.stringify(withFight ? { ...contents, fight } : contents)]);
  const packed = new Uint8Array(
    await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer(),
  );
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** `what` is "link" or "file". gzip's checksum tells if anything has been cut off or changed. */
export async function unwrap(parcel: string, what: string): Promise<Contents> {
  const [, version, base64 = ""] = /^(\d+)\.([\w-]*)/.exec(parcel) ?? [];
  if (Number(version) > VERSION) {
    throw new Refusal(`This ${what} was made by a newer houserule. Open it with the one that its sender uses.`);
  }
  try {
    const letters = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(atMost(MOST_BYTES));
    return v.parse(ContentsSchema, await new Response(json).json());
  } catch {
    throw new Refusal(
      `This ${what} is damaged, so its rules can't be opened. Chat and mail programs often cut off what is long: ask the sender to send it again, as a file.`,
    );
  }
}

function atMost(bytes: number): TransformStream<Uint8Array, Uint8Array> {
  let left = bytes;
  return new TransformStream({
    transform(chunk, output): void {
      left -= chunk.length;
      if (left < 0) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
}
