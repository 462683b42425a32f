// On a narrow screen the log is out of sight, so each new result also pops up. A touch anywhere else puts it away.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/IconButton.tsx";
import { forgetResult, lastResult } from "./act.ts";
import { Summary } from "./Entry.tsx";

export function Latest(): JSX.Element {
  const entry = lastResult.value;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const hasNews = entry && (entry.isUndone || entry.summary.length + entry.problems.length > 0);
    if (hasNews && matchMedia("(width < 1000px)").matches) box.current?.showPopover();
  }, [entry]);
  // It belongs to this project.
  useEffect(() => forgetResult, []);
  return (
    <div ref={box} class="latest card" popover="auto">
      <IconButton icon={X} label="Dismiss" isSmall onClick={() => box.current?.hidePopover()} />
      {entry && (entry.isUndone ? <p>Taken back: {entry.title ?? entry.line}</p> : <Summary entry={entry} />)}
    </div>
  );
}
