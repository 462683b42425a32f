// Progress and Stop, for work that is not done at once.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../engine/protocol.ts";
import type { Work } from "../engine/use-answer.ts";

/** Quicker work shows nothing, so that the page does not flicker as one types. */
const SLOW_MS = 350;

export function Working({ work: { isBusy, progress, stop } }: { work: Work }): JSX.Element | null {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    setIsSlow(false);
    const timer = isBusy ? setTimeout(() => setIsSlow(true), SLOW_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);
  if (!isBusy || !isSlow) return null;
  return (
    <div class="working row" role="status">
      <progress aria-label="Progress" />
      <span>{wording(progress)}</span>
      <button type="button" class="button small" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

function wording(progress: Progress | undefined): string {
  switch (progress?.kind) {
    case "solving":
      return `Weighing ${progress.states.toLocaleString("en")} cases…`;
    case "sampling":
      return `Rolled ${progress.done.toLocaleString("en")} times…`;
    default:
      return "Working…";
  }
}
