// The editor that suits a field's type.

import type { JSX } from "preact";
import { ruleText, single } from "../form/given.ts";
import { Labelled } from "../form/Labelled.tsx";
import { Picker } from "../form/Picker.tsx";
import { useStock } from "../form/stock.ts";
import { pickedRule } from "../form/suggest.ts";
import { type Editable, edit, nameOf } from "./edit.ts";
import { ListEditor, MapEditor, RecordEditor } from "./NestedEditors.tsx";
import { RulesEditor } from "./RulesEditor.tsx";
import { NumberEditor, TypedEditor } from "./TypedEditors.tsx";

const NONE = { label: "None", text: "none" };

/** Rules and gear come first, then what fits in a small box. With `hasHints`, those boxes have their descriptions. */
export function Fields({ fields, hasHints }: { fields: Editable[]; hasHints?: boolean }): JSX.Element {
  const ofSorts = (...sorts: string[]): Editable[] =>
    sorts.flatMap((sort) => fields.filter(({ shape }) => shape.sort === sort));
  const [large, maps] = [ofSorts("rules", "record", "list"), ofSorts("map")];
  const small = fields.filter((field) => !large.includes(field) && !maps.includes(field));
  const draw = (group: Editable[]): JSX.Element | false =>
    group.length > 0 && (
      <div class={group === small ? "arguments" : "arguments large"}>
        {group.map((field) => (
          <Labelled
            key={field.place}
            label={field.label}
            hint={hasHints && group === small ? field.description : undefined}
            about={field.description}
          >
            <FieldEditor field={field} />
          </Labelled>
        ))}
      </div>
    );
  return <div class="stack">{[large, small, maps].map(draw)}</div>;
}

export function FieldEditor({ field, isCompact }: { field: Editable; isCompact?: boolean }): JSX.Element {
  const { catalogue } = useStock();
  const { shape, now, place } = field;
  const name = nameOf(field);
  switch (shape.sort) {
    case "number":
      return <NumberEditor field={field} hasSteps={!isCompact} />;
    case "dice":
    case "text":
      return <TypedEditor field={field} />;
    case "flag":
      return (
        <input
          class="flag-editor"
          type="checkbox"
          aria-label={name}
          checked={now.text === "true"}
          onChange={({ currentTarget: { checked } }) =>
            edit(`${place} = ${checked}`, `${name}: ${checked ? "yes" : "no"}`)
          }
        />
      );
    case "choice":
    case "rule": {
      const offers = shape.sort === "rule" ? catalogue.kinds[shape.at]?.rules : catalogue.choices[shape.at]?.members;
      const options = [NONE, ...(offers ?? [])];
      const labelOf = (text: string | undefined): string | undefined =>
        options.find((option) => option.text === text)?.label;
      return (
        <Picker
          label={name}
          groups={[{ options }]}
          value={{ text: now.text ?? "" }}
          pick={shape.sort === "rule" ? (text) => pickedRule(catalogue, shape.at, text) : undefined}
          onChange={(given) =>
            given && edit(`${place} = ${ruleText(given)}`, `${name}: ${labelOf(single(given)?.text)}`)
          }
        />
      );
    }
    case "rules":
      return <RulesEditor field={field} kind={shape.at} />;
    case "record":
      return <RecordEditor field={field} record={shape.at} />;
    case "list":
      return <ListEditor field={field} item={shape.item} />;
    case "map":
      return <MapEditor field={field} choice={shape.at} item={shape.item} />;
    case "other":
      return <p>{now.label}</p>;
  }
}
