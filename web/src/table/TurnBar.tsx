// Whose turn it is, and the buttons that are always at hand.

import { ChevronsRight, Flag, Hourglass, type LucideIcon, Play, Undo2, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import type { RosterTable } from "../engine/protocol.ts";
import { lastChange, playing } from "../fight/play.ts";
import { prompt } from "../fight/prompt.ts";
import { Working } from "../ui/Working.tsx";
import { act, takeBack } from "./act.ts";
import { NEXT_TURN, turnCall } from "./turns.ts";
import type { Table } from "./use-table.ts";

export function TurnBar({ table, onAdd }: { table: Table; onAdd: (() => void) | undefined }): JSX.Element {
  const { fighters, acting } = table;
  const turns = fighters.length > 0 ? table.turns : undefined;
  const last = lastChange.value;
  const run = (procedure: string, title: string) => (): void => void act(table, turnCall(procedure, table), title);
  const fields = table.stock.catalogue.records[table.fighterType ?? -1]?.fields ?? [];
  const round = acting?.fields[fields.findIndex(({ name }) => name === turns?.round)]?.label;
  // A game that doesn't say who is acting gets every button at all times.
  const isUnderWay = acting !== undefined || !turns?.acting;
  const start = turns && run(turns.start, "Start of the fight");
  return (
    <div class="turn-bar">
      <p class="whose-turn" aria-live="polite">
        {acting && (
          <>
            <strong>{acting.label}</strong> <span class="muted">has the turn{round && ` in round ${round}`}</span>
          </>
        )}
      </p>
      {!prompt.value && <Working work={playing.value} />}
      {onAdd && <Tool icon={UserPlus} label="Add" about="Add combatants" onClick={onAdd} />}
      <Tool
        icon={Undo2}
        label="Undo"
        about={last && `Take back: ${last.title ?? last.line}`}
        onClick={last && takeBack}
      />
      {!table.turns && <PassRound table={table} />}
      {turns && !turns.acting && <Tool icon={Play} label="Start fight" onClick={start} />}
      {turns?.end && isUnderWay && <Tool icon={Flag} label="End fight" onClick={run(turns.end, "End of the fight")} />}
      {turns && (
        <button type="button" class="button primary" onClick={isUnderWay ? run(turns.next, NEXT_TURN) : start}>
          {isUnderWay ? NEXT_TURN : "Start fight"} <ChevronsRight />
        </button>
      )}
    </div>
  );
}

/** For a game with no turns. It leaves out those whose durations the game's own `end_turn` counts down. */
function PassRound({ table }: { table: Table }): JSX.Element | null {
  const { roster, stock, endTurn: own } = table;
  const shape = own?.parameters[0]?.shape;
  const taken = roster.filter(({ record }) => shape?.sort === "record" && shape.at === record);
  const placesOf = (groups: RosterTable[]): string[] => groups.flatMap(({ rows }) => rows.map(({ place }) => place));
  const [all, left] = [placesOf(roster), placesOf(taken)];
  // A round passes for the records inside another too, so those are not named again.
  const places = all.filter((place) => !left.includes(place) && !all.some((whole) => place.startsWith(`${whole}.`)));
  if (places.length === 0) return null;
  const kind = taken[0] && stock.catalogue.records[taken[0].record]?.label;
  const except = kind ? ` (for a ${kind}, use ${own?.label})` : "";
  return (
    <Tool
      icon={Hourglass}
      label="Pass a round"
      about={`Count durations down by one round${except}`}
      onClick={() => act(table, places.map((place) => `pass_round(${place})`).join("; "), `A round passes${except}`)}
    />
  );
}

interface ToolProps {
  icon: LucideIcon;
  label: string;
  about?: string | undefined;
  onClick: (() => void) | undefined;
}

/** On a phone it is only its picture. */
function Tool({ icon: Icon, label, about, onClick }: ToolProps): JSX.Element {
  return (
    <button type="button" class="button quiet" aria-label={label} title={about} disabled={!onClick} onClick={onClick}>
      <Icon /> <span>{label}</span>
    </button>
  );
}
