// Asks before something is deleted for good.

import type { ComponentChildren, JSX } from "preact";
import { Dialog } from "./Dialog.tsx";

interface Props {
  name: string;
  warning: string;
  onDelete: () => void;
  onClose: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function DeleteDialog({ name, warning, onDelete, onClose, children }: Props): JSX.Element {
  return (
    <Dialog title={`Delete “${name}”?`} onClose={onClose}>
      <p>{warning}</p>
      <div class="row end">
        {children}
        <button type="button" class="button" autofocus onClick={onClose}>
          Keep it
        </button>
        <button type="button" class="button danger" onClick={onDelete}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}
