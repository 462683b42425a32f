// Words above an input that may have several controls, each of which carries its own name.

import type { ComponentChildren, JSX } from "preact";
import { Hint, tooltip } from "./Hint.tsx";

interface Props {
  label: string;
  hint?: string | undefined;
  /** For hovering. */
  about?: string;
  isWide?: boolean;
  children: ComponentChildren;
}

export function Labelled({ label, hint, about, isWide, children }: Props): JSX.Element {
  return (
    <div class={isWide ? "field is-wide" : "field"}>
      <span class="label" aria-hidden="true" title={about && tooltip(about)}>
        {label}
      </span>
      {children}
      <Hint text={hint} />
    </div>
  );
}
