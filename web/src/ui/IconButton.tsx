// A button that is only a picture, with a name for screen readers and for hovering.

import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  isSmall?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon: Icon, label, isSmall, ...rest }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button quiet icon ${isSmall ? "small" : ""}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon />
    </button>
  );
}
