// Errors and warnings: what is wrong, what to try, and a way to the place.

import type { JSX } from "preact";
import type { Problem } from "../engine/protocol.ts";
import { ownFile, showInEditor } from "../store/current.ts";
import { Callout } from "./Callout.tsx";
import { Quoted } from "./Quoted.tsx";

export function Problems({ problems, most = 3 }: { problems: Problem[]; most?: number }): JSX.Element | null {
  if (problems.length === 0) return null;
  const errorsFirst = problems.toSorted((one, other) => one.severity.localeCompare(other.severity));
  const rest = errorsFirst.slice(most);
  return (
    <div class="stack tight">
      {errorsFirst.slice(0, most).map(drawProblem)}
      {rest.length > 0 && (
        <details>
          <summary class="note">{rest.length} more</summary>
          <div class="stack tight">{rest.map(drawProblem)}</div>
        </details>
      )}
    </div>
  );
}

function drawProblem({ severity, message, help, file, line }: Problem): JSX.Element {
  const own = file && ownFile(file);
  return (
    <Callout isError={severity === "error"}>
      <p>
        <Quoted text={message.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase())} />
      </p>
      {help && (
        <p class="muted">
          <Quoted text={help} />
        </p>
      )}
      {own && line && (
        <button type="button" class="link" onClick={() => showInEditor(file, line)}>
          {own}, line {line}
        </button>
      )}
    </Callout>
  );
}
