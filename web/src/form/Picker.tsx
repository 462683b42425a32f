// One of many things, in groups.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { type Given, ruleText, single } from "./given.ts";
import type { InputProps } from "./inputs.ts";

interface Option {
  label: string;
  text: string;
  house?: boolean;
}

export interface Group<Item = Option> {
  title?: string;
  options: Item[];
}

interface Props extends InputProps {
  groups: Group[];
  /** Fills in what goes with the pick, such as a rule's ratings. */
  pick?: (text: string) => Given;
  /** A pick acts at once, so a key opens the list instead of picking its first item. */
  isMenu?: boolean;
}

export function Picker({
  label,
  value,
  usual,
  onChange,
  groups,
  isMenu,
  pick = (text) => ({ text }),
}: Props): JSX.Element {
  const text = value ? (single(value)?.text ?? ruleText(value)) : "";
  const isOffered = text === "" || groups.some(({ options }) => options.some((option) => option.text === text));
  const draw = (options: Option[]): JSX.Element[] =>
    options
      .filter((option) => option.text !== usual?.text || option.text === text)
      .map((option) => (
        <option key={option.text} value={option.text}>
          {option.label}
        </option>
      ));
  return (
    <select
      class="input"
      aria-label={label}
      value={text}
      onKeyDown={isMenu ? openList : undefined}
      onChange={({ currentTarget: { value: picked } }) => onChange(picked === "" ? undefined : pick(picked))}
    >
      {(usual || text === "") && <option value="">{usual?.label}</option>}
      {!isOffered && <option value={text}>{text}</option>}
      {groups
        .filter(({ options }) => options.length > 0)
        .map(({ title, options }) =>
          title ? (
            <optgroup key={title} label={title}>
              {draw(options)}
            </optgroup>
          ) : (
            draw(options)
          ),
        )}
    </select>
  );
}

function openList(event: TargetedKeyboardEvent<HTMLSelectElement>): void {
  const wouldPick = /^(Arrow.*|Page.*|Home|End|\S)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  // Safari can't be told to open it, and does so by itself.
  if (!wouldPick || !event.currentTarget.showPicker) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

export function byLabel<Item extends { label: string }>(items: Item[]): Item[] {
  return items.toSorted((one, other) => one.label.localeCompare(other.label, "en", { numeric: true }));
}

/** The user's own come first, where they are not all that there is. */
export function houseFirst<Item extends Option>(offers: Item[], title?: string): Group<Item>[] {
  const own = byLabel(offers.filter(({ house }) => house));
  const others = byLabel(offers.filter(({ house }) => !house));
  if (own.length === 0 || others.length === 0) return [{ title, options: [...own, ...others] }];
  return [
    { title: "Your own", options: own },
    { title: title ?? "From the game", options: others },
  ];
}
