// A fight, run without typing rule text. All that it does is a line, which the Console shows.

import { Swords, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { hasErrors } from "../engine/protocol.ts";
import { FightProblems } from "../fight/FightProblems.tsx";
import { fightProblems } from "../fight/state.ts";
import { StockContext } from "../form/stock.ts";
import { Empty } from "../ui/Empty.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Actions } from "./Actions.tsx";
import { AddDialog } from "./AddDialog.tsx";
import { Latest } from "./Latest.tsx";
import { Log } from "./Log.tsx";
import { PlaySwitches } from "./PlaySwitches.tsx";
import { Roster } from "./Roster.tsx";
import { TurnBar } from "./TurnBar.tsx";
import { TurnProblems } from "./TurnProblems.tsx";
import { useTable } from "./use-table.ts";
import "./editors.css";
import "./table.css";

export function TableScreen(): JSX.Element {
  const { table, problems } = useTable();
  const [isAdding, setIsAdding] = useState(false);
  const wantsFocus = useRef(false);
  const hasAnyone = Boolean(table?.roster.length);
  // The first arrivals take the place of the button that had the focus.
  useEffect(() => {
    if (hasAnyone && wantsFocus.current && !isAdding) {
      wantsFocus.current = false;
      document.querySelector<HTMLElement>(".turn-bar > button:enabled:last-child")?.focus();
    }
  }, [hasAnyone, isAdding]);
  if (!table) {
    return (
      <div class="table-main stack">
        <FightProblems />
        {!hasErrors(fightProblems.value) && <p class="opening">Setting the table…</p>}
      </div>
    );
  }
  const add = table.stock.catalogue.records.length > 0 ? () => setIsAdding(true) : undefined;
  const addFirst = (): void => {
    wantsFocus.current = true;
    setIsAdding(true);
  };
  return (
    <StockContext.Provider value={table.stock}>
      <div class="table-screen">
        <TurnBar table={table} onAdd={add} />
        <div class="table-main stack">
          <FightProblems />
          <TurnProblems table={table} />
          {table.acting && (
            <Skip to=".actions form :is(select, input, button)" class="button small skip to-action">
              Skip to the action
            </Skip>
          )}
          {table.roster.length > 0 ? <Roster table={table} /> : add && <NobodyYet onAdd={addFirst} />}
          <Problems problems={problems} most={1} />
          <Actions key={table.acting?.place} table={table} />
          <PlaySwitches table={table} />
          {table.turns && table.fighters.length > 0 && (
            <Skip to=".turn-bar > .primary" class="button small skip">
              Back to the turn buttons
            </Skip>
          )}
          {!add && (
            <p class="note">
              To keep track of combatants, give your game a record on the Write screen, such as{" "}
              <code>{"record Hero { wounds = 10 }"}</code>.
            </p>
          )}
        </div>
        <Log />
        <Latest />
      </div>
      {isAdding && <AddDialog fighterType={table.fighterType} onClose={() => setIsAdding(false)} />}
    </StockContext.Provider>
  );
}

/** The roster is dozens of presses of Tab long, and on a phone some screens high. */
function Skip({ to, ...rest }: { to: string; class: string; children: string }): JSX.Element {
  return <button type="button" {...rest} onClick={() => document.querySelector<HTMLElement>(to)?.focus()} />;
}

function NobodyYet({ onAdd }: { onAdd: () => void }): JSX.Element {
  return (
    <div class="card nobody-yet">
      <Empty icon={Swords} title="Who is in this fight?">
        <p class="muted">
          Add both sides, and the Table keeps track of what happens to them. For a quick roll, there is no need to add
          anyone.
        </p>
        <button type="button" class="button primary" onClick={onAdd}>
          <UserPlus /> Add combatants
        </button>
      </Empty>
    </div>
  );
}
