// The rules that a record holds, such as its conditions: each can be lost, and others gained for some rounds or for good.

import type { JSX, TargetedSubmitEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { Chip } from "../form/Chip.tsx";
import { type Given, isComplete, ruleText, single } from "../form/given.ts";
import { gist } from "../form/inputs.ts";
import { RuleInput } from "../form/RuleInputs.tsx";
import { useStock } from "../form/stock.ts";
import { Field } from "../ui/Field.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { type Editable, edit } from "./edit.ts";

export function RulesEditor({ field, kind }: { field: Editable; kind: number }): JSX.Element {
  const { holder, owner, label, now } = field;
  const rules = useStock().catalogue.kinds[kind]?.rules ?? [];
  const [picked, setPicked] = useState<Given>();
  const isAdding = useRef(false);
  const rule = rules.find(({ text }) => text === single(picked)?.text);
  const gain = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (!picked || !rule || isAdding.current) return;
    const rounds = Number(new FormData(event.currentTarget).get("rounds"));
    const term = rounds > 0 ? ` for ${rounds} ${rounds === 1 ? "round" : "rounds"}` : "";
    isAdding.current = true;
    const isAdded = await edit(`${holder} gains ${ruleText(picked)}${term}`, `${owner} gains ${rule.label}${term}`);
    isAdding.current = false;
    if (isAdded) setPicked(undefined);
  };
  return (
    <form class={rule ? "rules-editor is-picking" : "rules-editor"} onSubmit={gain}>
      {now.parts.map(({ text, label }) => {
        const held = rules.find((rule) => rule.text === text);
        const lose = () => edit(`${holder} loses ${text}`, `${owner} loses ${held?.label ?? label}`);
        return <Chip key={text} label={label} about={held && gist(held.description)} onRemove={lose} />;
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
          <p class="hint">
            <Quoted text={gist(rule.description)} />
          </p>
          <Field label="For how many rounds">
            <input class="input" name="rounds" type="number" min={1} max={1_000_000} placeholder="Until removed" />
          </Field>
          <button type="submit" class="button primary" disabled={!isComplete(picked)}>
            Add {rule.label}
          </button>
        </>
      )}
    </form>
  );
}
