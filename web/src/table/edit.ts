// A part of a record in play, and changing it.

import { type Signal, signal } from "@preact/signals";
import type { FormCatalogue, Present, Problem, RosterRow, Shape } from "../engine/protocol.ts";
import { errorsIn } from "../engine/protocol.ts";
import { type FromForm, play } from "../fight/play.ts";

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
  /** Whether the roster shows it, which marks what comes and goes in a fight. */
  isInRoster?: boolean;
}

export const LONGEST_NAME = 60;

/** Why the last change was not made. */
export const refusal: Signal<Problem[]> = signal([]);

/** Gives whether it worked. */
export async function edit(line: string, title: string, labels?: FromForm["labels"]): Promise<boolean> {
  const entry = await play(line, { title, isEdit: true, labels });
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
