// What the Table draws from: the game's procedures and types, what it says of turns, and who is in play.

import { useMemo } from "preact/hooks";
import type { FormProcedure, Problem, RosterRow, RosterTable, Turns } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { fightEngine, fightWorld } from "../fight/state.ts";
import { placesIn, type Stock } from "../form/stock.ts";
import { sidesOf } from "./sides.ts";

/** How many procedures are offered first in a game that names none. */
const USUAL_FIRST = 5;

export interface Table {
  stock: Stock;
  roster: RosterTable[];
  /** The procedures to offer first. */
  first: FormProcedure[];
  /** The names of procedures and fields that only the game's own rules use. */
  hidden: string[];
  endTurn: FormProcedure | undefined;
  turns: Turns | undefined;
  /** The type of those who act, as a place in the catalogue's records. */
  fighterType: number | undefined;
  fighters: RosterRow[];
  acting: RosterRow | undefined;
}

export function useTable(): { table: Table | undefined; problems: Problem[] } {
  const world = fightWorld.value;
  const game = useAnswer(fightEngine, world, { request: "workbench" }).reply;
  const { order, acting, fallen } = game?.turns ?? {};
  const shown = useAnswer(fightEngine, world, game && { request: "roster", order, acting, fallen });
  const catalogue = useAnswer(fightEngine, world, { request: "catalogue" }).reply?.catalogue;
  const [groups, sideField] = [shown.reply?.roster, game?.side];
  const roster = useMemo(
    () => catalogue && groups?.map((group) => withSides({ catalogue, sideField }, group)),
    [catalogue, sideField, groups],
  );

  const table = useMemo(() => {
    if (!game || !catalogue || !roster) return undefined;
    const called = (name: string | undefined): FormProcedure[] =>
      catalogue.procedures.filter(({ text }) => text === name);
    const turns = game.turns ?? undefined;
    const named = game.first?.flatMap(called) ?? [];
    const ofTurns = [turns?.start, turns?.next, turns?.end].flatMap((name) => name ?? []);
    const others = catalogue.procedures.filter(({ text }) => !ofTurns.includes(text));
    const first = named.length > 0 ? named : others.slice(0, USUAL_FIRST);
    const [fighterType] = [...called(turns?.start), ...first].flatMap(recordsTaken);
    const fighters = roster.filter(({ record }) => record === fighterType).flatMap(({ rows }) => rows);
    const stock = { world, catalogue, places: placesIn(catalogue, roster), sideField };
    const [hidden, [endTurn]] = [[...(game.hidden ?? []), ...ofTurns], called(game.end_turn ?? undefined)];
    return {
      stock,
      roster,
      first,
      hidden,
      endTurn,
      turns,
      fighterType,
      fighters,
      acting: fighters.find((row) => row.acting),
    };
  }, [world, game, catalogue, roster]);
  return { table, problems: shown.isStale ? [] : shown.problems.filter(({ severity }) => severity === "warning") };
}

/** Targets are suggested by side, so it is shown even where the game's view leaves it out. */
function withSides(stock: Pick<Stock, "catalogue" | "sideField">, group: RosterTable): RosterTable {
  const sides = sidesOf(stock, group.record);
  if (!sides || group.columns.some(({ heading, fields }) => heading === sides.label || fields.includes(sides.at))) {
    return group;
  }
  return { ...group, columns: [...group.columns, { heading: sides.label, fields: [sides.at], is_field: true }] };
}

function recordsTaken({ parameters }: FormProcedure): number[] {
  const shapes = parameters.map(({ shape }) => (shape.sort === "list" ? shape.item : shape));
  return shapes.flatMap((shape) => (shape.sort === "record" ? shape.at : []));
}
