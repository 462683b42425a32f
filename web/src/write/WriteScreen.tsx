import type { JSX } from "preact";
import { Worth } from "./worth/Worth.tsx";

export function WriteScreen(): JSX.Element {
  return (
    <div class="card" style={{ maxWidth: "30rem", margin: "var(--margin) auto" }}>
      <Worth />
    </div>
  );
}
