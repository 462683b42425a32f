// The die or the question that a line is waiting for.

import { type Signal, signal } from "@preact/signals";
import type { Markup, Needs } from "../engine/protocol.ts";

/** A face, an answer, "roll the rest for me", or `undefined` to call the line off. */
export type Given = { face: number } | { answer: string } | "roll the rest" | undefined;

export interface Prompt {
  needs: Needs;
  /** What has happened so far. */
  story: Markup;
  /** Why the last face was not taken. */
  refusal?: string | undefined;
  give: (given: Given) => void;
}

export const prompt: Signal<Prompt | undefined> = signal(undefined);

/** The prompt stays up until the next one or the end of the line, so that its dialog does not flicker. */
export function askUser(asked: Omit<Prompt, "give">): Promise<Given> {
  return new Promise((give) => {
    prompt.value = { ...asked, give };
  });
}
