import type { JSX } from "preact";

export function OddsScreen(): JSX.Element {
  return <p class="opening">This screen is not built yet.</p>;
}
