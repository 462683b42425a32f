// Editors for numbers, dice and texts. What is typed counts on Enter, or on leaving the box.

import { Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { typedText } from "../form/given.ts";
import { useStock } from "../form/stock.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { type Editable, edit, nameOf } from "./edit.ts";

export function NumberEditor({ field, hasSteps }: { field: Editable; hasSteps: boolean }): JSX.Element {
  const name = nameOf(field);
  if (!hasSteps) return <TypedEditor field={field} />;
  return (
    <div class="stepper">
      <IconButton icon={Minus} label={`Lower ${name}`} onClick={() => edit(`${field.place} -= 1`, `${name}: −1`)} />
      <TypedEditor field={field} />
      <IconButton icon={Plus} label={`Raise ${name}`} onClick={() => edit(`${field.place} += 1`, `${name}: +1`)} />
    </div>
  );
}

export function TypedEditor({ field }: { field: Editable }): JSX.Element {
  const { catalogue } = useStock();
  const { shape, now, place } = field;
  const present = shape.sort === "text" ? now.label : (now.text ?? "");
  // What was typed stays until the new value arrives, so that the old one doesn't flash up between.
  const [draft, setDraft] = useState<string>();
  useEffect(() => setDraft(undefined), [present]);
  const commit = async (typed: string): Promise<void> => {
    const text = shape.sort === "text" ? typedText(catalogue, typed).text : typed.trim();
    const isUsable = shape.sort === "number" ? /^-?\d+$/.test(text) : text !== "";
    const isSet = isUsable && typed !== present && (await edit(`${place} = ${text}`, `${nameOf(field)}: ${typed}`));
    if (!isSet) setDraft(undefined);
  };
  return (
    <input
      class="input"
      {...(shape.sort === "number" ? { type: "number" } : { type: "text" })}
      aria-label={nameOf(field)}
      value={draft ?? present}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}
