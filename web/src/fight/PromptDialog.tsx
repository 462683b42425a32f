// Asks for a real die's face, or puts one of the rules' questions.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Needs } from "../engine/protocol.ts";
import { Callout } from "../ui/Callout.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Field } from "../ui/Field.tsx";
import { Markup } from "../ui/Markup.tsx";
import { capitalised } from "../ui/words.ts";
import { type Prompt, prompt } from "./prompt.ts";

export function PromptDialog(): JSX.Element | null {
  const asked = prompt.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.querySelector("form")?.reset();
    box.current?.querySelector<HTMLElement>("[autofocus]")?.focus();
  }, [asked]);
  if (!asked) return null;
  const { needs, story, give } = asked;
  return (
    <Dialog
      title={"die" in needs ? `Roll a ${needs.die}` : needs.side ? `${needs.side} to choose` : "Your choice"}
      onClose={() => give(undefined)}
    >
      {story.length > 0 && <Markup pieces={story} isProse />}
      <div ref={box}>
        {"die" in needs ? <FaceForm {...asked} needs={needs} /> : <Options {...asked} needs={needs} />}
      </div>
    </Dialog>
  );
}

function FaceForm({ needs, refusal, give }: Prompt & { needs: Extract<Needs, { die: unknown }> }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = input.current?.value.trim() ?? "";
    // A percentile die shows 100 as 00.
    give({ face: typed === "" ? needs.rolled : typed === "00" ? 100 : Number(typed) });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p>{needs.text}</p>
      <Field label="It shows">
        <input ref={input} class="input" inputMode="numeric" pattern="\s*-?\d{1,15}\s*" autocomplete="off" autofocus />
      </Field>
      {refusal && <Callout isError>{refusal}</Callout>}
      <div class="row end">
        <button type="button" class="button quiet" onClick={() => give("roll the rest")}>
          Roll the rest for me
        </button>
        <button type="button" class="button" onClick={() => give({ face: needs.rolled })}>
          Roll it for me
        </button>
        <button type="submit" class="button primary">
          OK
        </button>
      </div>
    </form>
  );
}

function Options({ needs, give }: Prompt & { needs: Extract<Needs, { question: unknown }> }): JSX.Element {
  return (
    <div class="stack">
      <p>{needs.question}</p>
      <div class="row">
        {needs.options.map((option, at) => {
          const answer = `option ${at + 1}`;
          const isUsual = needs.usual === answer || needs.usual === option;
          return (
            <button
              key={answer}
              type="button"
              class={isUsual ? "button primary" : "button"}
              autofocus={isUsual}
              onClick={() => give({ answer })}
            >
              {capitalised(option)}
            </button>
          );
        })}
      </div>
    </div>
  );
}
