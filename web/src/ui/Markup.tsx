// The engine's text, each piece in the colour of its tone.

import type { JSX } from "preact";
import type { Markup as Pieces } from "../engine/protocol.ts";

/** `isProse` is for sentences, which need no columns lined up. */
export function Markup({ pieces, isProse }: { pieces: Pieces; isProse?: boolean }): JSX.Element {
  return (
    <pre class={isProse ? "markup prose" : "markup"}>
      {pieces.map(({ tone, text }) => (tone === "plain" ? text : <span class={`tone-${tone}`}>{text}</span>))}
    </pre>
  );
}
