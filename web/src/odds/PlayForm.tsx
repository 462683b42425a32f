// How the choices that the rules offer are made: as usual, or as well as they can be.

import type { JSX } from "preact";
import type { Odds } from "../store/odds.ts";
import { Field } from "../ui/Field.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { LABELS } from "./questions.ts";

const PLAYS = { usual: "As usual", highest: "For the highest", lowest: "For the lowest" };

export function PlayForm({
  odds: { play, side },
  onChange,
}: {
  odds: Odds;
  onChange: (fields: Partial<Odds>) => void;
}): JSX.Element {
  return (
    <section class="odds-option stack tight" aria-label="Best play">
      <h3>Best play</h3>
      <p class="note">Where a rule says “you may”, find the choices that do best.</p>
      <div>
        <Segmented label="Choices are made" options={PLAYS} value={play} onChange={(play) => onChange({ play })} />
      </div>
      {play !== "usual" && (
        <Field label={LABELS.highest}>
          <input
            class="input"
            placeholder="Whoever is asked"
            value={side}
            onInput={(event) => onChange({ side: event.currentTarget.value })}
          />
        </Field>
      )}
    </section>
  );
}
