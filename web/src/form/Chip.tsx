// One of a list of things, with a way to take it out.

import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  /** What it does, for hovering. */
  about?: string | undefined;
  isNew?: boolean;
  onRemove: () => void;
  children?: ComponentChildren;
}

export function Chip({ label, about, isNew, onRemove, children }: Props): JSX.Element {
  return (
    <span class={isNew ? "chip is-new" : "chip"}>
      <span title={about}>{label}</span>
      {children}
      <button type="button" aria-label={`Remove ${label}`} onClick={onRemove}>
        <X />
      </button>
    </span>
  );
}
