// The fields of a fighter that the Table knows by their names. A game needs none of them.

import type { FormCatalogue } from "../engine/protocol.ts";

export const SIDE = "side";
export const ROUND = "fight_round";

/** The game's own procedures keep these up, and the turn bar shows what they come to. */
export const TURN_KEEPING = [ROUND, "turn_state", "tie_place"];

export interface Sides {
  /** Its place among the record's fields. */
  at: number;
  label: string;
  members: { label: string; text: string }[];
}

export function sidesOf({ records, choices }: FormCatalogue, record: number): Sides | undefined {
  const fields = records[record]?.fields ?? [];
  const at = fields.findIndex(({ name }) => name === SIDE);
  const field = fields[at];
  if (field?.shape.sort !== "choice") return undefined;
  return { at, label: field.label, members: choices[field.shape.at]?.members ?? [] };
}
