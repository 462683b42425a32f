// The sides that a fighter can be on, in a game that has them.

import type { Stock } from "../form/stock.ts";

export interface Sides {
  /** Its place among the record's fields. */
  at: number;
  name: string;
  label: string;
  members: { label: string; text: string }[];
}

export function sidesOf(
  { catalogue: { records, choices }, sideField }: Pick<Stock, "catalogue" | "sideField">,
  record: number,
): Sides | undefined {
  const fields = records[record]?.fields ?? [];
  const at = fields.findIndex(({ name }) => name === sideField);
  const field = fields[at];
  if (field?.shape.sort !== "choice") return undefined;
  return { at, name: field.name, label: field.label, members: choices[field.shape.at]?.members ?? [] };
}
