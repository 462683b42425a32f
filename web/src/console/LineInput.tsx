// Where a line is typed. Up and Down bring back earlier ones, and Tab completes.

import { CornerDownLeft } from "lucide-preact";
import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { IsShown } from "../engine/use-answer.ts";
import { log } from "../fight/log.ts";
import { enterLine } from "./commands.ts";
import { useCompletion } from "./use-completion.ts";

export function LineInput(): JSX.Element {
  const [text, setText] = useState("");
  const input = useRef<HTMLTextAreaElement>(null);
  const recalled = useRef({ stepsBack: 0, draft: "" });
  const completion = useCompletion(input, text, setText);
  const isShown = useContext(IsShown);
  useEffect(() => {
    if (isShown) input.current?.focus();
  }, [isShown]);

  const send = (event: Event): void => {
    event.preventDefault();
    if (text.trim() === "") return;
    recalled.current.stepsBack = 0;
    setText("");
    void enterLine(text);
  };

  const recall = (event: Event, step: number): void => {
    const lines = [
      ...new Set(
        log
          .peek()
          .map(({ line }) => line)
          .toReversed(),
      ),
    ];
    const { stepsBack, draft } = recalled.current;
    const typed = stepsBack === 0 ? text : draft;
    const line = [typed, ...lines][stepsBack + step];
    if (line === undefined) return;
    event.preventDefault();
    recalled.current = { stepsBack: stepsBack + step, draft: typed };
    setText(line);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const at = input.current?.selectionStart ?? 0;
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) send(event);
    if (event.key === "ArrowUp" && !text.slice(0, at).includes("\n")) recall(event, 1);
    if (event.key === "ArrowDown" && !text.slice(at).includes("\n")) recall(event, -1);
    // On an empty line Tab moves on, as it does elsewhere.
    if (event.key === "Tab" && !event.shiftKey && at > 0) {
      event.preventDefault();
      void completion.complete();
    }
  };

  return (
    <form class="console-input" onSubmit={send}>
      <div class="completions chips" role="status">
        {completion.words.map((word) => (
          <button
            key={word}
            type="button"
            class={word === completion.taken ? "chip is-new" : "chip"}
            onClick={() => completion.take(word)}
          >
            {word}
          </button>
        ))}
      </div>
      <textarea
        ref={input}
        class="input code"
        aria-label="Line"
        placeholder="Type a line. Tab completes, and Shift+Enter starts another."
        rows={Math.min(text.split("\n").length, 12)}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="submit" class="button primary">
        <CornerDownLeft />
        Run
      </button>
    </form>
  );
}
