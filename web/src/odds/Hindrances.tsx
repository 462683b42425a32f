// Why the questions have no answer, above the chart and in the screen's own words.

import type { JSX } from "preact";
import type { Problem } from "../engine/protocol.ts";
import { Callout } from "../ui/Callout.tsx";
import { withControls } from "../ui/flags.ts";
import { Problems } from "../ui/Problems.tsx";
import { LABELS } from "./questions.ts";

export function Hindrances({ errors, onSide }: { errors: Problem[]; onSide: (side: string) => void }): JSX.Element {
  const sides = errors.flatMap(sidesIn);
  if (sides.length === 0) return <Problems problems={errors.map(forTheScreen)} most={1} />;
  return (
    <Callout>
      <p>Both sides have choices to make here. Whose best play do you want? The other side chooses as usual.</p>
      <div class="row">
        {[...new Set(sides)].map((side) => (
          <button key={side} type="button" class="button small" onClick={() => onSide(side)}>
            {side}
          </button>
        ))}
      </div>
    </Callout>
  );
}

function sidesIn({ message }: Problem): string[] {
  if (!message.startsWith("questions of two sides")) return [];
  return [...message.matchAll(/`([^`]+)`/g)].map(([, side = ""]) => side);
}

export function forTheScreen(problem: Problem): Problem {
  const [, name] = /^`--for` sweeps `(.+)`, but no program/.exec(problem.message) ?? [];
  if (!name) return withControls(problem, LABELS);
  return {
    ...problem,
    message: `No question has \`${name}\` in it, and the game has no such setting`,
    help: `Write \`${name}\` in a question where its values should go, or vary something else.`,
  };
}
