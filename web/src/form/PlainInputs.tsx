// Inputs for what is typed or switched: numbers, dice, texts and flags.

import type { JSX } from "preact";
import { single, typedText } from "./given.ts";
import type { InputProps } from "./inputs.ts";
import { Picker } from "./Picker.tsx";
import { useStock } from "./stock.ts";

export function NumberInput({ label, value, usual, onChange }: InputProps): JSX.Element {
  const given = single(value);
  const read = ({ value: typed, validity }: HTMLInputElement): void => {
    if (typed === "" && !validity.badInput) onChange(usual ? undefined : { text: "" });
    else onChange(/^-?\d+$/.test(typed) ? { text: typed } : { text: "", typed });
  };
  return (
    <input
      class="input number-input"
      type="number"
      aria-label={label}
      placeholder={usual?.label}
      value={given?.typed ?? given?.text ?? ""}
      onInput={(event) => read(event.currentTarget)}
    />
  );
}

export function DiceInput({ label, value, usual, onChange }: InputProps): JSX.Element {
  return (
    <input
      class="input"
      aria-label={label}
      placeholder={usual?.label ?? "Such as 2d6+1"}
      autocapitalize="off"
      autocomplete="off"
      value={single(value)?.text ?? ""}
      onInput={({ currentTarget }) => {
        const text = currentTarget.value.trimStart();
        onChange(text === "" && usual ? undefined : { text });
      }}
    />
  );
}

export function TextInput({ label, value, usual, onChange }: InputProps): JSX.Element {
  const { catalogue } = useStock();
  return (
    <input
      class="input"
      aria-label={label}
      placeholder={usual?.label}
      value={single(value)?.typed ?? ""}
      onInput={({ currentTarget: { value: typed } }) =>
        onChange(typed === "" && usual ? undefined : typedText(catalogue, typed))
      }
    />
  );
}

const FLAGS = [
  { label: "no", text: "false" },
  { label: "yes", text: "true" },
];

export function FlagInput(props: InputProps): JSX.Element {
  return <Picker {...props} groups={[{ options: FLAGS }]} />;
}
