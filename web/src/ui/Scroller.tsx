// A box that scrolls, by keyboard too.

import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  class?: string;
  children: ComponentChildren;
}

export function Scroller({ label, class: more = "", children }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box must take the focus for the arrow keys to scroll it
    <section class={`scroller ${more}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
