// The input that suits a type.

import type { JSX } from "preact";
import type { Shape } from "../engine/protocol.ts";
import type { InputProps } from "./inputs.ts";
import { ListInput } from "./ListInput.tsx";
import { Picker } from "./Picker.tsx";
import { DiceInput, FlagInput, NumberInput, TextInput } from "./PlainInputs.tsx";
import { RecordInput } from "./RecordInput.tsx";
import { RuleInput, RulesInput } from "./RuleInputs.tsx";
import { useStock } from "./stock.ts";
import "./form.css";

export function ShapeInput({ shape, ...props }: InputProps & { shape: Shape }): JSX.Element {
  const { catalogue } = useStock();
  switch (shape.sort) {
    case "number":
      return <NumberInput {...props} />;
    case "dice":
      return <DiceInput {...props} />;
    case "text":
      return <TextInput {...props} />;
    case "flag":
      return <FlagInput {...props} />;
    case "choice":
      return <Picker {...props} groups={[{ options: catalogue.choices[shape.at]?.members ?? [] }]} />;
    case "rule":
      return <RuleInput {...props} kind={shape.at} />;
    case "rules":
      return <RulesInput {...props} kind={shape.at} />;
    case "record":
      return <RecordInput {...props} record={shape.at} />;
    case "list":
      return <ListInput {...props} item={shape.item} />;
    case "map":
      // One value stands for every member.
      return <ShapeInput {...props} shape={shape.item} />;
    case "other":
      return <p class="note">Only another roll can give this.</p>;
  }
}
