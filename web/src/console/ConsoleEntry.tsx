// One line, and what came of it.

import type { JSX } from "preact";
import type { LogEntry } from "../fight/log.ts";
import { Trace } from "../fight/Trace.tsx";
import { Markup } from "../ui/Markup.tsx";
import { Problems } from "../ui/Problems.tsx";

export function ConsoleEntry({ entry }: { entry: LogEntry }): JSX.Element {
  const { line, title, summary, traces, problems, isUndone } = entry;
  return (
    <article class="console-entry stack tight">
      <div class="row">
        <pre class="console-line">{line}</pre>
        {title && <span class="badge">From a form</span>}
        {isUndone && <span class="badge warning">Taken back</span>}
      </div>
      {summary.length > 0 && <Markup pieces={summary} />}
      <Problems problems={problems} />
      {traces && <Trace traces={traces} />}
    </article>
  );
}
