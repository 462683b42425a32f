// Rolls on a table. It is part of the fight, so it goes into the log and can use real dice.

import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Slot } from "../engine/protocol.ts";
import type { LogEntry } from "../fight/log.ts";
import { play, playing } from "../fight/play.ts";
import { unpack } from "../store/packed.ts";
import { Field } from "../ui/Field.tsx";
import { Markup } from "../ui/Markup.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Working } from "../ui/Working.tsx";
import { asTitle } from "../ui/words.ts";

export function TableRoll({ table, die, parameters }: { table: string; die: string; parameters: Slot[] }): JSX.Element {
  const [rolled, setRolled] = useState<LogEntry | undefined>(undefined);
  const roll = async (event: Event): Promise<void> => {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget as HTMLFormElement)].filter(([, text]) => text !== "");
    const call = parameters.length > 0 ? `(${given.map(([name, text]) => `${name}: ${text}`).join(", ")})` : "";
    setRolled(await play(`roll ${table}${call}`, { title: asTitle(table) }));
  };
  return (
    <form class="table-roll" onSubmit={roll}>
      {parameters.map(({ name, type, default: usual }) => (
        <Field key={name} label={asTitle(name)}>
          <input class="input" name={name} placeholder={usual ?? type} required={usual === undefined} size={12} />
        </Field>
      ))}
      <button type="submit" class="button primary">
        <Dices />
        Roll {die}
      </button>
      <Working work={playing.value} />
      <output>
        {rolled && <Markup pieces={(rolled.traces && unpack(rolled.traces).working) ?? rolled.summary} isProse />}
        {rolled && <Problems problems={rolled.problems} />}
      </output>
    </form>
  );
}
