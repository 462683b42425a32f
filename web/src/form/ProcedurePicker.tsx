// Picks one of the catalogue's procedures.

import type { JSX } from "preact";
import type { FormProcedure } from "../engine/protocol.ts";
import { single } from "./given.ts";
import { houseFirst, Picker } from "./Picker.tsx";

interface Props {
  label: string;
  procedures: FormProcedure[];
  /** A procedure's `text`. */
  value: string | undefined;
  /** What it says while nothing is picked. */
  prompt?: string;
  onChange: (text: string) => void;
}

export function ProcedurePicker({ label, procedures, value, prompt = "Pick one…", onChange }: Props): JSX.Element {
  return (
    <Picker
      label={label}
      groups={houseFirst(procedures)}
      value={value === undefined ? undefined : { text: value }}
      usual={value === undefined ? { label: prompt, text: null } : undefined}
      onChange={(given) => given && onChange(single(given)?.text ?? "")}
    />
  );
}
