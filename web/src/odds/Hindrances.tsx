// Why the questions have no answer, above the chart.

import type { JSX } from "preact";
import type { Problem } from "../engine/protocol.ts";
import { Callout } from "../ui/Callout.tsx";
import { Problems } from "../ui/Problems.tsx";

export function Hindrances({ errors, onSide }: { errors: Problem[]; onSide: (side: string) => void }): JSX.Element {
  const sides = errors.flatMap(({ code, retry_with = [] }) => (code === "which-side" ? retry_with : []));
  if (sides.length === 0) return <Problems problems={errors} most={1} />;
  return (
    <Callout>
      <p>Both sides have choices to make here. Whose best play do you want? The other side chooses as usual.</p>
      <div class="row">
        {sides.map(({ value: side }) => (
          <button key={side} type="button" class="button small" onClick={() => onSide(side)}>
            {side}
          </button>
        ))}
      </div>
    </Callout>
  );
}
