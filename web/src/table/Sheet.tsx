// All the fields of one record in play, each changed as soon as it is edited.

import { Trash2 } from "lucide-preact";
import type { JSX, TargetedMouseEvent } from "preact";
import { useState } from "preact/hooks";
import type { RosterColumn, RosterRow, RosterTable } from "../engine/protocol.ts";
import { useStock } from "../form/stock.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Field } from "../ui/Field.tsx";
import { Problems } from "../ui/Problems.tsx";
import { edit, fieldOf, LONGEST_NAME, refusal } from "./edit.ts";
import { Fields } from "./FieldEditor.tsx";
import { Fold } from "./NestedEditors.tsx";
import { remove } from "./turns.ts";
import type { Table } from "./use-table.ts";

interface Props {
  table: Table;
  group: RosterTable;
  row: RosterRow;
  /** With this, only the fields behind it are shown at first. */
  column: RosterColumn | undefined;
  onClose: () => void;
}

export function Sheet({ table, group, row, column, onClose }: Props): JSX.Element {
  const { catalogue } = useStock();
  const [showsAll, setShowsAll] = useState(!column);
  const fields = row.fields.map((_, at) => {
    const field = fieldOf(catalogue, group.record, row, at);
    return field && { ...field, isInRoster: group.columns.some(({ fields }) => fields.includes(at)) };
  });
  const slots = catalogue.records[group.record]?.fields ?? [];
  const isKeeping = (at: number): boolean => table.hidden.includes(slots[at]?.name ?? "");
  const order = showsAll ? [...fields.keys()] : (column?.fields ?? []);
  const [keeping, main] = [order.filter(isKeeping), order.filter((at) => !isKeeping(at))];
  const draw = (places: number[]): JSX.Element => (
    <Fields fields={places.flatMap((at) => fields[at] ?? [])} hasHints={!showsAll} />
  );
  const leave = (): void => {
    onClose();
    void remove(table, row);
  };
  // A rule that has been picked and not yet added is meant too.
  const finish = ({ currentTarget }: TargetedMouseEvent<HTMLElement>): void => {
    const picking = [...(currentTarget.closest("dialog")?.querySelectorAll<HTMLFormElement>("form.is-picking") ?? [])];
    if (!picking.every((form) => form.reportValidity())) return;
    for (const form of picking) form.requestSubmit();
    onClose();
  };
  const rename = (name: string): void => {
    if (name === "") return;
    void edit(`# ${row.place} is called ${name}`, `${row.label} is now called ${name}`, [[row.place, name]]);
  };
  return (
    <Dialog title={row.label} isWide={showsAll} onClose={onClose}>
      {showsAll && row.is_variable && (
        <div class="arguments large">
          <Field label="Name">
            <input
              class="input"
              maxLength={LONGEST_NAME}
              defaultValue={row.label}
              onChange={(event) => rename(event.currentTarget.value.trim())}
            />
          </Field>
        </div>
      )}
      {draw(main.length > 0 ? main : keeping)}
      {main.length > 0 && keeping.length > 0 && <Fold summary="Place in the turn order">{draw(keeping)}</Fold>}
      <div class="sheet-foot stack tight">
        <Problems problems={refusal.value} />
        <div class="row apart">
          {!showsAll && (
            <button type="button" class="link" onClick={() => setShowsAll(true)}>
              Show everything
            </button>
          )}
          {showsAll && row.is_variable && (
            <button type="button" class="button quiet danger" onClick={leave}>
              <Trash2 /> Remove from the table
            </button>
          )}
          <button type="button" class="button primary" onClick={finish}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
