// A part of a record in play, and changing it.

import { type Signal, signal } from "@preact/signals";
import type { FormCatalogue, Present, Problem, RosterRow, Shape } from "../engine/protocol.ts";
import { errorsIn } from "../engine/protocol.ts";
import { play } from "../fight/play.ts";

export interface Editable {
  /** As rule text: `dask.armour[Head]`. */
  place: string;
  /** The record whose field it is, which is what gains and loses rules. */
  holder: string;
  /** Whose it is, and what it is: "Dask" and "Armour". */
  owner: string;
  label: string;
  description: string;
  shape: Shape;
  now: Present;
}

/** Why the last change was not made. */
export const refusal: Signal<Problem[]> = signal([]);

/** Gives whether it worked. */
export async function edit(line: string, title: string): Promise<boolean> {
  const entry = await play(line, title, true);
  refusal.value = errorsIn(entry?.problems ?? []);
  return entry !== undefined && refusal.peek().length === 0;
}

export function nameOf({ owner, label }: Editable): string {
  return `${owner}, ${label}`;
}

export function fieldOf(
  catalogue: FormCatalogue,
  record: number,
  whole: Pick<RosterRow, "place" | "label" | "fields">,
  at: number,
): Editable | undefined {
  const [slot, now] = [catalogue.records[record]?.fields[at], whole.fields[at]];
  if (!slot || !now) return undefined;
  const { label, description, shape } = slot;
  return { place: whole.place + now.path, holder: whole.place, owner: whole.label, label, description, shape, now };
}

/** An item of a list, or the value for one member of a choice. */
export function itemOf(whole: Editable, shape: Shape, now: Present, label: string): Editable {
  return { ...whole, place: whole.place + now.path, owner: nameOf(whole), label, description: "", shape, now };
}
