// All the fields of one record in play, each changed as soon as it is edited.

import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RosterColumn, RosterRow, RosterTable } from "../engine/protocol.ts";
import { useStock } from "../form/stock.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Problems } from "../ui/Problems.tsx";
import { edit, fieldOf, refusal } from "./edit.ts";
import { Fields } from "./FieldEditor.tsx";

interface Props {
  group: RosterTable;
  row: RosterRow;
  /** With this, only the fields behind it are shown at first. */
  column: RosterColumn | undefined;
  onClose: () => void;
}

export function Sheet({ group, row, column, onClose }: Props): JSX.Element {
  const { catalogue } = useStock();
  const [showsAll, setShowsAll] = useState(!column);
  const fields = row.fields.map((_, at) => fieldOf(catalogue, group.record, row, at));
  const order = showsAll ? [...fields.keys()] : (column?.fields ?? []);
  const remove = (): void => {
    onClose();
    void edit(`:forget ${row.place}`, `Removed ${row.label}`);
  };
  return (
    <Dialog title={row.label} isWide={showsAll} onClose={onClose}>
      <Fields fields={order.flatMap((at) => fields[at] ?? [])} hasHints={!showsAll} />
      <div class="sheet-foot stack tight">
        <Problems problems={refusal.value} />
        <div class="row apart">
          {!showsAll && (
            <button type="button" class="link" onClick={() => setShowsAll(true)}>
              Show everything
            </button>
          )}
          {showsAll && row.acting && <p class="note">To remove {row.label}, first go to the next turn.</p>}
          {showsAll && !row.acting && row.is_variable && (
            <button type="button" class="button quiet danger" onClick={remove}>
              <Trash2 /> Remove from the table
            </button>
          )}
          <button type="button" class="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
