// Which side an arrival is on.

import type { JSX } from "preact";
import { lookupEngine } from "../engine/engines.ts";
import type { Present } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { ruleText } from "../form/given.ts";
import { useStock } from "../form/stock.ts";
import { Segmented } from "../ui/Segmented.tsx";
import type { Arrival } from "./Candidate.tsx";
import type { Sides } from "./sides.ts";

interface Props {
  sides: Sides;
  arrival: Arrival;
  onChange: (arrival: Arrival) => void;
}

/** If neither the GM nor its entry says: the first side for one's own or a named one, and the last for a nameless extra. */
export function sideOf(
  { side, name, given }: Arrival,
  { at, members }: Sides,
  entry: Present | undefined,
): string | undefined {
  const own = entry?.parts[at]?.text;
  if (side || own !== "none") return side ?? own ?? undefined;
  return members.at(name.trim() || given.fields ? 0 : -1)?.text;
}

export function SidePicker({ sides, arrival, onChange }: Props): JSX.Element {
  const { reply } = useAnswer(lookupEngine, useStock().world, { request: "inspect", text: ruleText(arrival.given) });
  return (
    <Segmented
      label={`${sides.label} of ${arrival.label}`}
      options={Object.fromEntries(sides.members.map(({ text, label }) => [text, label]))}
      value={sideOf(arrival, sides, reply?.present) ?? ""}
      onChange={(side) => onChange({ ...arrival, side })}
    />
  );
}
