// Rolls on a table. It is part of the fight, so it goes into the log and can use real dice.

import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Markup as Pieces, Slot } from "../engine/protocol.ts";
import type { LogEntry } from "../fight/log.ts";
import { play, playing } from "../fight/play.ts";
import { Field } from "../ui/Field.tsx";
import { linesOf, textOf } from "../ui/lines.ts";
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
    setRolled(await play(`roll ${table}${call}`, asTitle(table)));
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
        {rolled && <Markup pieces={told(rolled.trace ?? rolled.summary, table)} isProse />}
        {rolled && <Problems problems={rolled.problems} />}
      </output>
    </form>
  );
}

/** Without the seed, and the bare value that repeats the result. */
function told(trace: Pieces, table: string): Pieces {
  const lines = linesOf(trace).filter((line, at) => at === 0 || !/^(= |seed \d+$)/.test(textOf(line)));
  return lines.flatMap((line) => [
    ...line.map(({ tone, text }) => ({
      tone,
      text: text.trim() === table ? text.replace(table, asTitle(table)) : text,
    })),
    { tone: "plain", text: "\n" },
  ]);
}
