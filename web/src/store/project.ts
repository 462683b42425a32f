// A project as it is stored. A released format must stay readable: a new field is optional, and any other change
// raises FORMAT and migrates the old records.

import * as v from "valibot";
import { ChosenMatchUpSchema } from "./match-up.ts";
import { OddsSchema } from "./odds.ts";

export const FORMAT = 1;

/** Whether a path stays inside its folder when a zip of the project is unpacked. */
export function isSafePath(path: string): boolean {
  return path.split("/").every((part) => /^(?!\.*$)[^\\:\p{Cc}]+$/u.test(part));
}

/** Texts by their path inside the project's folder. */
export const FilesSchema = v.record(v.string(), v.string());
export type Files = v.InferOutput<typeof FilesSchema>;

const FightSchema = v.looseObject({
  /** A saved session, as `:save` writes it. */
  saved: v.string(),
  /** The rules that it was last played by. It goes on with these while the project's own have errors. */
  files: FilesSchema,
});

export const ProjectSchema = v.looseObject({
  format: v.literal(FORMAT),
  id: v.string(),
  /** New at each change, so that a tab can tell when another has written. */
  revision: v.string(),
  /** In milliseconds since 1970. */
  changed: v.number(),
  name: v.string(),
  /** The pack's name for the engine, and its folder in a zip. A saved fight names it, so it never changes. */
  folder: v.string(),
  files: FilesSchema,
  fight: v.optional(FightSchema),
  matchUp: v.optional(ChosenMatchUpSchema),
  odds: v.optional(OddsSchema),
  /** The screen that was showing when it was shared, which is where its copies open. */
  sharedFrom: v.optional(v.string()),
  usesRealDice: v.optional(v.boolean()),
  /** By place, where the GM has said whether someone's dice are real. */
  rollsOwnDice: v.optional(v.record(v.string(), v.boolean())),
  /** Unless it is false, they are asked. */
  asksQuestions: v.optional(v.boolean()),
});
export type Project = v.InferOutput<typeof ProjectSchema>;

/** Later ones sort after earlier ones. */
export function newId(): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return Date.now().toString(36) + random.toString(36);
}

/** A name that any file system takes. Its ending keeps it apart from the shipped packs' names. */
export function folderFor(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["house"];
  return [...words.filter((word) => word !== "rules").slice(0, 6), "rules"].join("-");
}
