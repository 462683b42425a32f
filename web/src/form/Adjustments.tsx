// How a record differs from its entry: the rules that it gains and goes without, and fields with other values.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { lookupEngine } from "../engine/engines.ts";
import type { FormSlot, Present } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Chip } from "./Chip.tsx";
import { type Given, itemsOf, type Single, single, typedText, withArgument } from "./given.ts";
import { Labelled } from "./Labelled.tsx";
import { byLabel, Picker } from "./Picker.tsx";
import { RulesInput } from "./RuleInputs.tsx";
import { ShapeInput } from "./ShapeInput.tsx";
import { useStock } from "./stock.ts";
import { firstOf } from "./suggest.ts";

interface Props {
  label: string;
  record: number;
  value: Single;
  onChange: (value: Single) => void;
}

export function Adjustments({ label, record: at, value, onChange }: Props): JSX.Element {
  const { catalogue, world } = useStock();
  const record = catalogue.records[at];
  const [slots, fields] = [record?.fields ?? [], value.fields ?? {}];
  const isNew = value.text === record?.text;
  const entry = useAnswer(lookupEngine, world, isNew ? undefined : { request: "inspect", text: value.text });
  const startOf = (slot: FormSlot): Present | undefined =>
    (isNew ? slot.default : entry.reply?.present?.parts[slots.indexOf(slot)]) ?? undefined;
  const setField = (name: string, given: Given | undefined): void => {
    const next = withArgument(fields, name, given);
    onChange({ ...value, fields: isNew || Object.keys(next).length > 0 ? next : undefined });
  };
  const startChanging = (slot: FormSlot): void => {
    const start = startOf(slot);
    if (slot.shape.sort === "text") setField(slot.name, typedText(catalogue, start?.label ?? ""));
    else setField(slot.name, start?.text ? { text: start.text } : firstOf(catalogue, slot.shape));
  };
  const unchanged = slots.filter(
    ({ name, shape }) => !fields[name] && shape.sort !== "rules" && shape.sort !== "other",
  );
  return (
    <fieldset class="adjustments stack tight" aria-label={`Changes to ${label}`}>
      {slots.map((slot) =>
        fields[slot.name] ? (
          <Labelled key={slot.name} label={slot.label} hint={slot.description}>
            <div class="with-button">
              <ShapeInput
                label={slot.label}
                shape={slot.shape}
                value={fields[slot.name]}
                onChange={(given) => setField(slot.name, given)}
              />
              {!(isNew && slot.required) && (
                <IconButton
                  icon={X}
                  label={`Leave ${slot.label} as it was`}
                  onClick={() => setField(slot.name, undefined)}
                />
              )}
            </div>
          </Labelled>
        ) : (
          slot.shape.sort === "rules" && (
            <RuleChanges
              key={slot.name}
              label={slot.label}
              kind={slot.shape.at}
              held={startOf(slot)?.parts ?? []}
              value={value}
              onChange={onChange}
            />
          )
        ),
      )}
      {unchanged.length > 0 && (
        <Picker
          label={`Change something of ${label}`}
          isMenu
          value={undefined}
          usual={{ label: "Other changes…", text: null }}
          groups={[{ options: byLabel(unchanged).map(({ label, name }) => ({ label, text: name })) }]}
          onChange={(picked) => unchanged.filter(({ name }) => name === single(picked)?.text).forEach(startChanging)}
        />
      )}
    </fieldset>
  );
}

function RuleChanges({
  label,
  kind,
  held,
  value,
  onChange,
}: Omit<Props, "record"> & { kind: number; held: Present[] }): JSX.Element {
  const rules = useStock().catalogue.kinds[kind]?.rules ?? [];
  const { added = [], removed = [] } = value;
  const own = added.filter((given) => rules.some(({ text }) => text === single(given)?.text));
  const others = added.filter((given) => !own.includes(given));
  const chip = ({ label, text }: Present): JSX.Element =>
    removed.includes(text ?? "") ? (
      <button
        key={text}
        type="button"
        class="chip is-removed"
        aria-label={`Put back ${label}`}
        onClick={() => onChange({ ...value, removed: removed.filter((other) => other !== text) })}
      >
        {label}
      </button>
    ) : (
      <Chip key={text} label={label} onRemove={() => onChange({ ...value, removed: [...removed, text ?? ""] })} />
    );
  return (
    <Labelled label={label}>
      <RulesInput
        label={label}
        kind={kind}
        value={{ items: own }}
        onChange={(next) => onChange({ ...value, added: [...others, ...itemsOf(next)] })}
      >
        {held.map(chip)}
      </RulesInput>
    </Labelled>
  );
}
