// Inputs for one rule of a kind, and for several, with their ratings.

import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { FormRule } from "../engine/protocol.ts";
import { Chip } from "./Chip.tsx";
import { BLANK, type Given, itemsOf, single } from "./given.ts";
import { tooltip } from "./Hint.tsx";
import type { InputProps } from "./inputs.ts";
import { type Group, houseFirst, Picker } from "./Picker.tsx";
import { ShapeInput } from "./ShapeInput.tsx";
import { useStock } from "./stock.ts";
import { pickedRule } from "./suggest.ts";

/** The place in the catalogue of the procedure that is being filled in. The rules that act on it are offered first. */
export const ProcedureAt = createContext(-1);

type Props = InputProps & { kind: number };

function useRules(kind: number): FormRule[] {
  return useStock().catalogue.kinds[kind]?.rules ?? [];
}

function useGroups(rules: FormRule[]): Group[] {
  const procedure = useContext(ProcedureAt);
  const near = rules.filter(({ acts_on, house }) => house || acts_on.includes(procedure));
  const far = rules.filter((rule) => !near.includes(rule));
  if (procedure === -1 || near.length === 0) return houseFirst(rules);
  return [...houseFirst(near), ...houseFirst(far, "Others")];
}

export function RuleInput({ kind, ...props }: Props): JSX.Element {
  const { catalogue } = useStock();
  const groups = useGroups(useRules(kind));
  return (
    <div class="with-ratings">
      <Picker {...props} groups={groups} pick={(text) => pickedRule(catalogue, kind, text)} />
      <Ratings kind={kind} value={props.value} onChange={props.onChange} />
    </div>
  );
}

/** `children` are chips that stand before those of `value`. */
export function RulesInput({
  kind,
  label,
  value,
  usual,
  onChange,
  children,
}: Props & { children?: JSX.Element[] }): JSX.Element {
  const { catalogue } = useStock();
  const [rules, items] = [useRules(kind), itemsOf(value)];
  const set = (next: Given[]): void => onChange(next.length === 0 && usual ? undefined : { items: next });
  const isTaken = (rule: FormRule): boolean => items.some((item) => single(item)?.text === rule.text);
  return (
    <div class="chips">
      {children}
      {items.map((item, at) => {
        const text = single(item)?.text ?? "";
        const rule = rules.find((rule) => rule.text === text);
        return (
          <Chip
            key={text}
            label={rule?.label ?? text}
            about={rule && tooltip(rule.description)}
            isNew
            onRemove={() => set(items.toSpliced(at, 1))}
          >
            <Ratings kind={kind} value={item} onChange={(rated) => set(items.with(at, rated))} />
          </Chip>
        );
      })}
      <Picker
        label={`Add to ${label}`}
        isMenu
        value={undefined}
        usual={{ label: "Add…", text: null }}
        groups={useGroups(rules.filter((rule) => !isTaken(rule)))}
        pick={(text) => pickedRule(catalogue, kind, text)}
        onChange={(rule) => rule && set([...items, rule])}
      />
    </div>
  );
}

interface RatingsProps {
  kind: number;
  value: Given | undefined;
  onChange: (value: Given) => void;
}

function Ratings({ kind, value, onChange }: RatingsProps): JSX.Element | null {
  const given = single(value);
  const rule = useRules(kind).find(({ text }) => text === given?.text);
  if (!given || !rule) return null;
  const ratings = rule.ratings.map((_, at) => given.ratings?.[at] ?? BLANK);
  return (
    <>
      {rule.ratings.map(({ name, label, shape }, at) => (
        <ShapeInput
          key={name}
          label={`${rule.label}: ${ratings.length > 1 ? label : "rating"}`}
          shape={shape}
          value={ratings[at]}
          onChange={(rating) => onChange({ ...given, ratings: ratings.with(at, rating ?? BLANK) })}
        />
      ))}
    </>
  );
}
