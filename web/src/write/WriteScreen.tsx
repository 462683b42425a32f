import type { JSX } from "preact";

export function WriteScreen(): JSX.Element {
  return <p class="opening">This screen is not built yet.</p>;
}
