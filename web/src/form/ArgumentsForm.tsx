// A procedure's arguments as a form: the main ones in view, and the rest folded away.
//
// Start it with `withSuggestions(stock, procedure, {})`, and read it with `callText(procedure, value)`.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormProcedure, FormSlot, Shape } from "../engine/protocol.ts";
import { type Arguments, type Given, single, withArgument } from "./given.ts";
import type { Usual } from "./inputs.ts";
import { Labelled } from "./Labelled.tsx";
import { Taken } from "./ListInput.tsx";
import { Holder } from "./RecordInput.tsx";
import { ProcedureAt } from "./RuleInputs.tsx";
import { ShapeInput } from "./ShapeInput.tsx";
import { type Place, type Stock, StockContext } from "./stock.ts";

/** So few parameters are not all folded away. */
const FEW = 3;

interface Props {
  stock: Stock;
  procedure: FormProcedure;
  value: Arguments;
  onChange: (value: Arguments) => void;
}

export function ArgumentsForm({ stock, procedure, value, onChange }: Props): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const { parameters } = procedure;
  const placeAt = (at: number): Place | undefined =>
    stock.places.find(({ text }) => text === single(value[parameters[at]?.name ?? ""])?.text);
  const lastRequired = parameters.findLastIndex(({ required }) => required);
  // A record or a single rule, such as a weapon or a way of attacking, is picked nearly every time.
  const picked = parameters.filter(
    ({ required, shape }, at) =>
      required || shape.sort === "rule" || (shape.sort === "record" && at <= lastRequired + 1),
  );
  const main = picked.length === 0 && parameters.length <= FEW ? parameters : picked;
  const rest = parameters.filter((parameter) => !main.includes(parameter));
  const changed = rest.filter(({ name }) => value[name]);
  const taken = Object.values(value).flatMap((given) => single(given)?.text ?? []);
  const draw = (parameter: FormSlot): JSX.Element => {
    const { name, label, shape, description } = parameter;
    const [first, isMain] = [placeAt(0), main.includes(parameter)];
    return (
      <Holder.Provider key={name} value={parameter === parameters[0] || first?.owner ? undefined : first?.text}>
        <Labelled
          label={label}
          hint={ruleAbout(stock, shape, value[name]) ?? (isMain ? undefined : description)}
          about={description}
          isWide={isWide(parameter)}
        >
          <Taken.Provider value={taken}>
            <ShapeInput
              label={label}
              shape={shape}
              value={value[name]}
              usual={usualOf(parameter, placeAt)}
              onChange={(given) => onChange(withArgument(value, name, given))}
            />
          </Taken.Provider>
        </Labelled>
      </Holder.Provider>
    );
  };
  return (
    <StockContext.Provider value={stock}>
      <ProcedureAt.Provider value={stock.catalogue.procedures.findIndex(({ text }) => text === procedure.text)}>
        {main.length > 0 && <div class="arguments">{main.map(draw)}</div>}
        {rest.length > 0 && (
          <details class="more-arguments" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
            <summary class="note">
              {listed(rest)}
              {changed.length > 0 && <span class="badge accent">{listed(changed)} set</span>}
            </summary>
            {isOpen && (
              <div class="arguments">{[...rest.filter((one) => !isWide(one)), ...rest.filter(isWide)].map(draw)}</div>
            )}
          </details>
        )}
      </ProcedureAt.Provider>
    </StockContext.Provider>
  );
}

/** What the rule that has been picked does. */
function ruleAbout({ catalogue }: Stock, shape: Shape, given: Given | undefined): string | undefined {
  const rules = shape.sort === "rule" ? catalogue.kinds[shape.at]?.rules : undefined;
  return rules?.find(({ text }) => text === single(given)?.text)?.description;
}

function isWide({ shape }: FormSlot): boolean {
  return shape.sort === "list" || shape.sort === "rules";
}

function usualOf(parameter: FormSlot, placeAt: (at: number) => Place | undefined): Usual | undefined {
  if (parameter.required) return undefined;
  const [whose, field] = parameter.default_from ?? [-1, -1];
  const usual = parameter.default ?? placeAt(whose)?.fields[field];
  if (!usual) return { label: "As usual", text: null };
  const holder = parameter.shape.sort === "record" ? placeAt(whose) : undefined;
  if (holder) return { label: usual.label, text: holder.text + usual.path };
  // Another record's field may change, so its present value can still be picked for good.
  return { label: usual.text === "none" ? "None" : usual.label, text: parameter.default?.text ?? null };
}

function listed(parameters: FormSlot[]): string {
  const MOST = 4;
  const labels = parameters.slice(0, MOST).map(({ label }) => label);
  return labels.join(", ") + (parameters.length > MOST ? "…" : "");
}
