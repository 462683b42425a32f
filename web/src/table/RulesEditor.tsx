// The rules that a record holds, such as its conditions: each can be lost, and others gained for some rounds or for good.

import type { JSX, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chip } from "../form/Chip.tsx";
import { type Given, isComplete, ruleText, single } from "../form/given.ts";
import { Hint, tooltip } from "../form/Hint.tsx";
import { RuleInput } from "../form/RuleInputs.tsx";
import { useStock } from "../form/stock.ts";
import { Field } from "../ui/Field.tsx";
import { type Editable, edit } from "./edit.ts";

export function RulesEditor({ field, kind }: { field: Editable; kind: number }): JSX.Element {
  const { holder, owner, label, now } = field;
  const rules = useStock().catalogue.kinds[kind]?.rules ?? [];
  const [picked, setPicked] = useState<Given>();
  const [isTimed, setIsTimed] = useState(false);
  const [isAdding, rounds] = [useRef(false), useRef<HTMLInputElement>(null)];
  useLayoutEffect(() => rounds.current?.focus(), [isTimed]);
  const rule = rules.find(({ text }) => text === single(picked)?.text);
  const gain = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (!picked || !rule || isAdding.current) return;
    const count = Number(rounds.current?.value);
    const term = count > 0 ? ` for ${count} ${count === 1 ? "round" : "rounds"}` : "";
    const picker = event.currentTarget.querySelector("select");
    isAdding.current = true;
    const isAdded = await edit(`${holder} gains ${ruleText(picked)}${term}`, `${owner} gains ${rule.label}${term}`);
    isAdding.current = false;
    if (!isAdded) return;
    setPicked(undefined);
    setIsTimed(false);
    picker?.focus();
  };
  return (
    <form class={rule ? "rules-editor is-picking" : "rules-editor"} onSubmit={gain}>
      {now.parts.map(({ text, label }) => {
        const held = rules.find((rule) => rule.text === text);
        const lose = () => edit(`${holder} loses ${text}`, `${owner} loses ${held?.label ?? label}`);
        return <Chip key={text} label={label} about={held && tooltip(held.description)} onRemove={lose} />;
      })}
      <RuleInput
        label={`Add to ${label}`}
        kind={kind}
        usual={{ label: "Add…", text: null }}
        value={picked}
        onChange={setPicked}
      />
      {picked && rule && (
        <>
          <Hint text={rule.description} />
          {(field.isInRoster || isTimed) && (
            <Field label="For how many rounds">
              <input ref={rounds} class="input" type="number" min={1} max={1_000_000} placeholder="Until removed" />
            </Field>
          )}
          <button type="submit" class="button primary" disabled={!isComplete(picked)}>
            Add {rule.label}
          </button>
          {!field.isInRoster && !isTimed && (
            <button type="button" class="button quiet" onClick={() => setIsTimed(true)}>
              Only for a while…
            </button>
          )}
        </>
      )}
    </form>
  );
}
