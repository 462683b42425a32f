// Asks before a step that can't be undone. The safe answer has the focus.

import type { ComponentChildren, JSX } from "preact";
import { Dialog } from "./Dialog.tsx";

interface Props {
  title: string;
  warning: string;
  keepLabel: string;
  confirmLabel: string;
  onConfirm: () => void;
  onClose: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function ConfirmDialog(props: Props): JSX.Element {
  const { title, warning, keepLabel, confirmLabel, onConfirm, onClose, children } = props;
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{warning}</p>
      <div class="row end">
        {children}
        <button type="button" class="button" autofocus onClick={onClose}>
          {keepLabel}
        </button>
        <button type="button" class="button danger" onClick={onConfirm}>
          {confirmLabel}
        </button>
      </div>
    </Dialog>
  );
}
