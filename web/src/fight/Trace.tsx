// A roll in full, folded away until it is wanted.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Packed, unpack } from "../store/packed.ts";
import { Markup } from "../ui/Markup.tsx";
import type { Traces } from "./log.ts";

export function Trace({ traces }: { traces: Packed<Traces> }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="note">How it came about</summary>
      {isOpen && <Markup pieces={unpack(traces).full} />}
    </details>
  );
}
