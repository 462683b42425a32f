// One thing that happened: its summary, which opens into its steps, and from there into every rule that was tried.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { LogEntry, Traces } from "../fight/log.ts";
import { type Packed, unpack } from "../store/packed.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { linesOf } from "../ui/lines.ts";
import { Markup } from "../ui/Markup.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Scroller } from "../ui/Scroller.tsx";

export function Entry({ entry }: { entry: LogEntry }): JSX.Element {
  const { title, line, traces, isUndone, isEdit } = entry;
  return (
    <article class={`log-entry stack tight ${isEdit ? "is-edit" : ""} ${isUndone ? "is-undone" : ""}`}>
      <div class="row apart">
        <h3>{title ?? <code>{line}</code>}</h3>
        {isUndone && <span class="badge warning">Taken back</span>}
      </div>
      {!isUndone && <Summary entry={entry} />}
      {!isUndone && traces && <Steps title={title ?? line} traces={traces} />}
    </article>
  );
}

export function Summary({ entry: { summary, problems, isEdit } }: { entry: LogEntry }): JSX.Element {
  const lines = isEdit ? [] : linesOf(summary);
  return (
    <>
      {lines.length > 0 && (
        <div class="summary">
          {lines.map((pieces, at) => (
            <div key={at} class={pieces[0]?.text.startsWith(" ") ? "is-detail" : undefined}>
              <Markup pieces={pieces} isProse />
            </div>
          ))}
        </div>
      )}
      <Problems problems={problems} most={1} />
    </>
  );
}

function Steps({ title, traces }: { title: string; traces: Packed<Traces> }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const opened = useMemo(() => (isOpen ? unpack(traces) : undefined), [isOpen, traces]);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="note">How it came about</summary>
      {opened && (
        <>
          <Scroller label={`Steps of ${title}`} class="steps">
            <Markup pieces={opened.working ?? opened.full} />
          </Scroller>
          <button type="button" class="link note" onClick={() => setShowsAll(true)}>
            Why didn't a rule apply?
          </button>
        </>
      )}
      {opened && showsAll && (
        <Dialog title={title} isWide onClose={() => setShowsAll(false)}>
          <Scroller label="Every rule that was tried" class="steps">
            <Markup pieces={opened.full} />
          </Scroller>
        </Dialog>
      )}
    </details>
  );
}
