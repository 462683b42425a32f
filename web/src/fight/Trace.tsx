// A roll in full, folded away until it is wanted.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Markup as Pieces } from "../engine/protocol.ts";
import { Markup } from "../ui/Markup.tsx";

export function Trace({ pieces }: { pieces: Pieces }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="note">How it came about</summary>
      {isOpen && <Markup pieces={pieces} />}
    </details>
  );
}
