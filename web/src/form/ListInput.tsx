// An input for a list. Records that are in play are ticked, and anything else is added item by item.

import { Plus, X } from "lucide-preact";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Shape } from "../engine/protocol.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { BLANK, type Given, itemsOf, single } from "./given.ts";
import type { InputProps } from "./inputs.ts";
import { Holder, placeGroups } from "./RecordInput.tsx";
import { ShapeInput } from "./ShapeInput.tsx";
import { useStock } from "./stock.ts";
import { firstOf } from "./suggest.ts";

/** The places that the form's other inputs have picked, such as who attacks whom. A list doesn't offer them again. */
export const Taken = createContext<string[]>([]);

export function ListInput({ item, label, value, usual, onChange }: InputProps & { item: Shape }): JSX.Element {
  const { catalogue, places } = useStock();
  const holder = useContext(Holder);
  const inPlay = item.sort === "record" ? placeGroups(places, item.at, holder).flatMap(({ options }) => options) : [];
  const items = itemsOf(value);
  const taken = useContext(Taken).filter((text) => !items.some((given) => single(given)?.text === text));
  const offered = inPlay.filter(({ text }) => !taken.includes(text));
  const set = (next: Given[]): void => onChange(next.length === 0 && usual ? undefined : { items: next });
  const isTicked = (given: Given): boolean => inPlay.some(({ text }) => text === single(given)?.text);
  return (
    <fieldset class="list-input stack tight" aria-label={label}>
      {offered.length > 0 && (
        <div class="chips">
          {offered.map(({ label, text }) => {
            const at = items.findIndex((given) => single(given)?.text === text);
            return (
              <label key={text} class="chip tick">
                <input
                  type="checkbox"
                  checked={at !== -1}
                  onChange={() => set(at === -1 ? [...items, { text }] : items.toSpliced(at, 1))}
                />
                {label}
              </label>
            );
          })}
        </div>
      )}
      {items.map(
        (given, at) =>
          !isTicked(given) && (
            <div key={at} class="with-button">
              <ShapeInput
                label={`${label} ${at + 1}`}
                shape={item}
                value={given}
                onChange={(next) => set(items.with(at, next ?? BLANK))}
              />
              <IconButton icon={X} label={`Remove ${label} ${at + 1}`} onClick={() => set(items.toSpliced(at, 1))} />
            </div>
          ),
      )}
      {offered.length === 0 && (
        <button
          type="button"
          class="button small"
          aria-label={`Add to ${label}`}
          onClick={() => set([...items, items.at(-1) ?? firstOf(catalogue, item)])}
        >
          <Plus /> Add
        </button>
      )}
    </fieldset>
  );
}
