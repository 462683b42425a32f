// How dice and the rules' questions are handled.

import type { JSX } from "preact";
import { change, project } from "../store/current.ts";
import { Switch } from "../ui/Switch.tsx";
import { rollersAt, setOwnDice } from "./own-dice.ts";
import type { Table } from "./use-table.ts";

export function PlaySwitches({ table }: { table: Table }): JSX.Element {
  const { usesRealDice = false, asksQuestions = true } = project.value ?? {};
  const rollers = usesRealDice ? rollersAt(table) : [];
  return (
    <section class="play-switches" aria-label="Dice and choices">
      <Switch label="Ask for choices" isOn={asksQuestions} onChange={(asksQuestions) => change({ asksQuestions })} />
      <Switch label="Real dice" isOn={usesRealDice} onChange={(usesRealDice) => change({ usesRealDice })} />
      {rollers.length > 0 && (
        <fieldset class="list-input chips" aria-label="Who rolls real dice">
          <span class="note">for</span>
          {rollers.map(({ place, label, rollsOwn }) => (
            <label key={place} class="chip tick">
              <input type="checkbox" checked={rollsOwn} onChange={() => setOwnDice(place, !rollsOwn)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
    </section>
  );
}
