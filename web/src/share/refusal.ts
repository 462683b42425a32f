// Why something that was handed to the page can't be opened.

import { type Signal, signal } from "@preact/signals";

/** Its message is for the user. */
export class Refusal extends Error {}

export const refusal: Signal<string | undefined> = signal(undefined);

export async function showingRefusal(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const isUnreadable = error instanceof DOMException;
    if (!(error instanceof Refusal) && !isUnreadable) throw error;
    refusal.value = isUnreadable ? `The browser could not read it: ${error.message}` : error.message;
  }
}
