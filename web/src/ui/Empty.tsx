// What a part of the page says while it has nothing to show.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, children }: Props): JSX.Element {
  return (
    <div class="empty stack">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
