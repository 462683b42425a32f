// One thing that happened: its summary, which opens into its steps, and from there into every rule that was tried.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Markup as Pieces } from "../engine/protocol.ts";
import type { LogEntry } from "../fight/log.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Markup } from "../ui/Markup.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { summaryLines } from "./summary.ts";

export function Entry({ entry }: { entry: LogEntry }): JSX.Element {
  const { title, line, trace, steps, isUndone, isEdit } = entry;
  return (
    <article class={`log-entry stack tight ${isEdit ? "is-edit" : ""} ${isUndone ? "is-undone" : ""}`}>
      <div class="row apart">
        <h3>{title ?? <code>{line}</code>}</h3>
        {isUndone && <span class="badge warning">Taken back</span>}
      </div>
      {!isUndone && <Summary entry={entry} />}
      {!isUndone && !isEdit && trace && <Steps title={title ?? line} steps={steps ?? trace} trace={trace} />}
    </article>
  );
}

export function Summary({ entry: { summary, problems, isEdit } }: { entry: LogEntry }): JSX.Element {
  const lines = isEdit ? [] : summaryLines(summary);
  return (
    <>
      {lines.length > 0 && (
        <div class="summary">
          {lines.map(({ pieces, isDetail }, at) => (
            <div key={at} class={isDetail ? "is-detail" : undefined}>
              <Markup pieces={pieces} isProse />
            </div>
          ))}
        </div>
      )}
      <Problems problems={problems} most={1} />
    </>
  );
}

function Steps({ title, steps, trace }: { title: string; steps: Pieces; trace: Pieces }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="note">How it came about</summary>
      {isOpen && (
        <>
          <Scroller label={`Steps of ${title}`} class="steps">
            <Markup pieces={steps} />
          </Scroller>
          <button type="button" class="link note" onClick={() => setShowsAll(true)}>
            Why didn't a rule apply?
          </button>
        </>
      )}
      {showsAll && (
        <Dialog title={title} isWide onClose={() => setShowsAll(false)}>
          <Scroller label="Every rule that was tried" class="steps">
            <Markup pieces={trace} />
          </Scroller>
        </Dialog>
      )}
    </details>
  );
}
