// The REPL, on the Table's fight.

import { SquareTerminal } from "lucide-preact";
import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { IsShown } from "../engine/use-answer.ts";
import { FightProblems } from "../fight/FightProblems.tsx";
import { log } from "../fight/log.ts";
import { playing } from "../fight/play.ts";
import { Empty } from "../ui/Empty.tsx";
import { Working } from "../ui/Working.tsx";
import { ConsoleEntry } from "./ConsoleEntry.tsx";
import { LineInput } from "./LineInput.tsx";
import "./console.css";

export function ConsoleScreen(): JSX.Element {
  const entries = log.value;
  const box = useRef<HTMLDivElement>(null);
  const isShown = useContext(IsShown);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [entries.length, isShown]);
  return (
    <div class="console">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must take the focus for the arrow keys to scroll it */}
      <div ref={box} class="console-log scroller" role="log" aria-label="Console" tabIndex={0}>
        {entries.length === 0 && (
          <Empty icon={SquareTerminal} title="Try a line">
            <p class="muted">
              Roll <code>4d6kh3</code>, ask for <code>:odds 2d6 vs 1d12</code>, or see the commands with{" "}
              <code>:help</code>. Whatever you do at the Table shows here as the line that does it.
            </p>
          </Empty>
        )}
        {entries.map((entry) => (
          <ConsoleEntry key={entry.id} entry={entry} />
        ))}
      </div>
      <div class="console-foot stack tight">
        <FightProblems />
        <Working work={playing.value} />
        <LineInput />
      </div>
    </div>
  );
}
