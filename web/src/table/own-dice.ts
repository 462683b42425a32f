// Whose dice are real, when real dice are on.

import type { RosterRow } from "../engine/protocol.ts";
import { change, project } from "../store/current.ts";
import { sidesOf } from "./sides.ts";
import type { Table } from "./use-table.ts";

export interface Roller extends Pick<RosterRow, "place" | "label"> {
  rollsOwn: boolean;
}

/** Until the GM says otherwise, only those on a side other than the first are rolled for. */
export function rollersAt({ stock, roster }: Table): Roller[] {
  const said = new Map(Object.entries(project.value?.rollsOwnDice ?? {}));
  return roster.flatMap(({ record, rows }) => {
    const { at = -1, members = [] } = sidesOf(stock, record) ?? {};
    return rows.map(({ place, label, fields }) => {
      const isFoe = members.slice(1).some(({ text }) => text === fields[at]?.text);
      return { place, label, rollsOwn: said.get(place) ?? !isFoe };
    });
  });
}

export function rolledFor(table: Table): string[] {
  return rollersAt(table).flatMap(({ place, rollsOwn }) => (rollsOwn ? [] : place));
}

export function setOwnDice(place: string, rollsOwn: boolean): void {
  change({ rollsOwnDice: { ...project.peek()?.rollsOwnDice, [place]: rollsOwn } });
}
