// A warning or an error, set off from what is around it.

import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

export function Callout({ isError, children }: { isError?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div class={isError ? "callout error" : "callout"} role={isError ? "alert" : undefined}>
      {isError ? <CircleAlert /> : <TriangleAlert />}
      <div>{children}</div>
    </div>
  );
}
