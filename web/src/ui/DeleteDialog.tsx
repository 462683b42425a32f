// Asks before something is deleted for good.

import type { ComponentChildren, JSX } from "preact";
import { ConfirmDialog } from "./ConfirmDialog.tsx";

interface Props {
  name: string;
  warning: string;
  onDelete: () => void;
  onClose: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function DeleteDialog({ name, onDelete, ...rest }: Props): JSX.Element {
  return (
    <ConfirmDialog
      {...rest}
      title={`Delete “${name}”?`}
      keepLabel="Keep it"
      confirmLabel="Delete"
      onConfirm={onDelete}
    />
  );
}
