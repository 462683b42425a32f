// Which side an arrival is on.

import type { JSX } from "preact";
import { lookupEngine } from "../engine/engines.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { ruleText } from "../form/given.ts";
import { useStock } from "../form/stock.ts";
import { Segmented } from "../ui/Segmented.tsx";
import type { Arrival } from "./Candidate.tsx";
import type { Sides } from "./known-fields.ts";

interface Props {
  sides: Sides;
  arrival: Arrival;
  onChange: (arrival: Arrival) => void;
}

export function SidePicker({ sides, arrival, onChange }: Props): JSX.Element {
  const { reply } = useAnswer(lookupEngine, useStock().world, { request: "inspect", text: ruleText(arrival.given) });
  const own = reply?.present?.parts[sides.at]?.text;
  return (
    <Segmented
      label={`${sides.label} of ${arrival.label}`}
      options={Object.fromEntries(sides.members.map(({ text, label }) => [text, label]))}
      value={arrival.side ?? own ?? ""}
      onChange={(side) => onChange({ ...arrival, side })}
    />
  );
}
