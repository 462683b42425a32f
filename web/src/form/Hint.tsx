// A description, for someone who fills in a form. The names that it quotes are written as the form's labels are.

import type { JSX } from "preact";
import { Quoted } from "../ui/Quoted.tsx";
import { asTitle } from "../ui/words.ts";
import { gist } from "./inputs.ts";

export function Hint({
  text,
  class: style = "hint",
}: {
  text: string | undefined;
  class?: string;
}): JSX.Element | null {
  return text ? (
    <span class={style}>
      <Quoted text={withLabels(text)} />
    </span>
  ) : null;
}

export function tooltip(description: string): string {
  return withLabels(description).replaceAll("`", "");
}

function withLabels(description: string): string {
  return gist(description).replace(/`([^`]+)`/g, (quoted, text) =>
    /^[\p{L}_]+$/u.test(text) ? asTitle(text) : quoted,
  );
}
