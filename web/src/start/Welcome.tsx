// What houserule is, in a few words and a picture.

import type { JSX } from "preact";

export function Welcome(): JSX.Element {
  return (
    <header class="welcome">
      <div class="stack">
        <h1>Change a rule. See what it’s worth.</h1>
        <p class="muted">
          Write a house rule and watch its odds move as you type, then run a fight with it tonight. Your work stays in
          this browser.
        </p>
      </div>
      <Hills />
    </header>
  );
}

/** The odds of three dice, and of the same with 3 added. */
function Hills(): JSX.Element {
  const WAYS = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1];
  const hill = (start: number, colour: string): JSX.Element[] =>
    WAYS.map((ways, at) => (
      <rect x={start + at * 16} y={110 - ways * 4} width={6} height={ways * 4} rx={2} fill={colour} />
    ));
  return (
    <svg viewBox="0 0 302 110" aria-hidden="true">
      {hill(0, "var(--line-strong)")}
      {hill(3 * 16 + 7, "var(--series-1)")}
    </svg>
  );
}
