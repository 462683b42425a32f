// Moving the fight on by the game's own procedures, and leaving it.

import type { RosterRow } from "../engine/protocol.ts";
import { log } from "../fight/log.ts";
import { play } from "../fight/play.ts";
import { edit } from "./edit.ts";
import { rolledFor } from "./own-dice.ts";
import type { Table } from "./use-table.ts";

export const NEXT_TURN = "Next turn";
export const CLEARING_LINE = ":reset";

export function turnCall(procedure: string, { fighters }: Table): string {
  return `${procedure}([${fighters.map(({ place }) => place).join(", ")}])`;
}

/** Whether someone has been removed from that place since the table was last cleared. */
export function hasLeft(place: string): boolean {
  const lines = log.peek().flatMap(({ line, isUndone }) => (isUndone ? [] : line));
  return lines.lastIndexOf(leavingLine(place)) > lines.lastIndexOf(CLEARING_LINE);
}

function leavingLine(place: string): string {
  return `:forget ${place}`;
}

/** Whoever has the turn hands it on first, or nobody would have it. */
export async function remove(table: Table, { place, label, acting }: RosterRow): Promise<void> {
  const isCalledOff =
    acting &&
    table.turns &&
    !(await play(turnCall(table.turns.next, table), { title: NEXT_TURN, rolledFor: rolledFor(table) }));
  if (!isCalledOff) await edit(leavingLine(place), `Removed ${label}`);
}
