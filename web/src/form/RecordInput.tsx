// An input for a record: one that is in play, or an entry, which can be adjusted.

import { SlidersHorizontal } from "lucide-preact";
import { createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { Adjustments } from "./Adjustments.tsx";
import { single } from "./given.ts";
import type { InputProps } from "./inputs.ts";
import { type Group, houseFirst, Picker } from "./Picker.tsx";
import { type Place, type Stock, useStock } from "./stock.ts";
import { pickedRecord } from "./suggest.ts";

/** The place of the record that acts. What it holds is offered first, and what others hold is not. */
export const Holder = createContext<string | undefined>(undefined);

export function RecordInput({ record, ...props }: InputProps & { record: number }): JSX.Element {
  const stock = useStock();
  const given = single(props.value);
  const holder = useContext(Holder);
  // A fresh copy of what the one who acts already has would be a second item of the same name.
  const held = stock.places.filter(({ owner }) => owner && owner.text === holder).map(({ entry }) => entry);
  const fresh = entryGroups(stock, record).map((group) => ({
    ...group,
    options: group.options.filter(({ label, text }) => !held.includes(label) || text === given?.text),
  }));
  const groups = [...placeGroups(stock.places, record, holder), ...fresh];
  const canAdjust = given !== undefined && !stock.places.some(({ text }) => text === given.text);
  const [wantsOpen, setWantsOpen] = useState<boolean>();
  const changes = Object.keys(given?.fields ?? {}).length + (given?.added?.length ?? 0) + (given?.removed?.length ?? 0);
  const isOpen = canAdjust && (changes > 0 || wantsOpen === true);
  return (
    <div class="stack tight">
      <div class="with-button">
        <Picker {...props} groups={groups} pick={(text) => pickedRecord(stock.catalogue, record, text)} />
        {canAdjust && changes === 0 && (
          <button
            type="button"
            class="button quiet icon"
            aria-label={`Adjust ${props.label}`}
            title="Change its numbers or rules"
            aria-expanded={isOpen}
            onClick={() => setWantsOpen(!isOpen)}
          >
            <SlidersHorizontal />
          </button>
        )}
      </div>
      {isOpen && <Adjustments label={props.label} record={record} value={given} onChange={props.onChange} />}
    </div>
  );
}

export function placeGroups(places: Place[], record: number, holder: string | undefined): Group[] {
  const all = places.filter((place) => place.record === record);
  const held = all.filter(({ owner }) => owner && (holder === undefined || owner.text === holder));
  const byOwner = [...Map.groupBy(held, ({ owner }) => owner?.label)];
  const rows = all.filter(({ owner }) => !owner);
  const named = ({ label, text, isFallen }: Place) => ({ label: isFallen ? `${label} (fallen)` : label, text });
  return [
    { title: "At the table", options: rows.map(named) },
    ...byOwner.map(([owner, options]) => ({ title: `${owner} has`, options })),
  ];
}

export function entryGroups({ catalogue, places }: Stock, at: number): Group[] {
  const record = catalogue.records[at];
  if (!record) return [];
  return [
    ...houseFirst(record.entries, places.length > 0 ? "A fresh one, just for this" : undefined),
    { options: [{ label: `A plain ${record.label}`, text: record.text }] },
  ];
}
