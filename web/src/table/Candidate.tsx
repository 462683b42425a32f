// One entry that can be brought to the table, with how many and under what name.

import { Minus, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FormRecord } from "../engine/protocol.ts";
import { Adjustments } from "../form/Adjustments.tsx";
import type { Single } from "../form/given.ts";
import { Hint } from "../form/Hint.tsx";
import { houseFirst } from "../form/Picker.tsx";
import { useStock } from "../form/stock.ts";
import { pickedRecord } from "../form/suggest.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { LONGEST_NAME } from "./edit.ts";
import { SidePicker } from "./SidePicker.tsx";
import { sidesOf } from "./sides.ts";

export interface Candidate {
  record: number;
  label: string;
  text: string;
  description: string;
}

export interface Arrival {
  record: number;
  given: Single;
  /** Of its entry. */
  label: string;
  name: string;
  count: number;
  /** As rule text, if the GM has picked one. */
  side?: string | undefined;
}

/** The type itself, and then its entries. */
export function candidatesOf(records: FormRecord[], record: number): Candidate[] {
  const type = records[record];
  if (!type) return [];
  const entries = houseFirst(type.entries).flatMap(({ options }) => options);
  const plain = { ...type, description: "One of your own, to fill in yourself." };
  return [plain, ...entries].map(({ label, text, description }) => ({ record, label, text, description }));
}

interface Props {
  candidate: Candidate;
  arrival: Arrival | undefined;
  onChange: (arrival: Arrival | undefined) => void;
}

export function CandidateRow({
  candidate: { record, label, text, description },
  arrival,
  onChange,
}: Props): JSX.Element {
  const stock = useStock();
  const { catalogue } = stock;
  const now = arrival ?? { record, given: pickedRecord(catalogue, record, text), label, name: "", count: 0 };
  const step = (by: number): void => onChange(now.count + by > 0 ? { ...now, count: now.count + by } : undefined);
  const sides = sidesOf(stock, record);
  const item = useRef<HTMLLIElement>(null);
  const isPicked = arrival !== undefined;
  useLayoutEffect(() => {
    if (isPicked) item.current?.querySelector("input")?.scrollIntoView({ block: "nearest" });
  }, [isPicked]);
  return (
    <li ref={item} class={arrival ? "candidate is-picked" : "candidate"}>
      <div class="candidate-head">
        <button type="button" class="candidate-name" onClick={() => step(1)}>
          <strong>{label}</strong>
          <Hint text={description} />
        </button>
        {arrival && <IconButton icon={Minus} label={`One ${label} fewer`} onClick={() => step(-1)} />}
        {arrival && <output>{arrival.count}</output>}
        <IconButton icon={Plus} label={`One more ${label}`} onClick={() => step(1)} />
      </div>
      {arrival && (
        <div class="row arrival">
          <input
            class="input"
            aria-label={`Name for ${label}`}
            placeholder="A name, if you like"
            maxLength={LONGEST_NAME}
            value={arrival.name}
            onInput={(event) => onChange({ ...arrival, name: event.currentTarget.value })}
          />
          {sides && <SidePicker sides={sides} arrival={arrival} onChange={onChange} />}
        </div>
      )}
      {arrival?.given.fields && (
        <Adjustments
          label={label}
          record={record}
          value={arrival.given}
          onChange={(given) => onChange({ ...arrival, given })}
        />
      )}
    </li>
  );
}
