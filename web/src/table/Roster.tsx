// Everyone in play, in the game's Status view. During a fight they stand in turn order.

import { Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RosterColumn, RosterRow, RosterTable } from "../engine/protocol.ts";
import { useStock } from "../form/stock.ts";
import { Problems } from "../ui/Problems.tsx";
import { edit, fieldOf, refusal } from "./edit.ts";
import { FieldEditor } from "./FieldEditor.tsx";
import { Sheet } from "./Sheet.tsx";
import { CLEARING_LINE } from "./turns.ts";
import type { Table } from "./use-table.ts";

/** Opens a row's sheet, perhaps at the fields behind one column. */
type Open = (row: RosterRow, column?: RosterColumn) => void;

export function Roster({ table }: { table: Table }): JSX.Element {
  const { roster, acting, fighterType } = table;
  const [opened, setOpened] = useState<{ place: string; column: RosterColumn | undefined }>();
  const open: Open = ({ place }, column) => {
    refusal.value = [];
    setOpened({ place, column });
  };
  const isOpened = ({ place }: RosterRow): boolean => place === opened?.place;
  const group = roster.find(({ rows }) => rows.some(isOpened));
  const row = group?.rows.find(isOpened);
  const fightersFirst = roster.toSorted(
    (one, other) => Number(other.record === fighterType) - Number(one.record === fighterType),
  );
  return (
    <>
      {fightersFirst.map((group) => (
        <RosterGroup
          key={`${group.record} ${group.columns[0]?.heading}`}
          group={group}
          isInOrder={acting !== undefined}
          open={open}
        />
      ))}
      {!acting && (
        <button
          type="button"
          class="button quiet small clear-table"
          onClick={() => edit(CLEARING_LINE, "Cleared the table")}
        >
          Clear the table
        </button>
      )}
      {group && row ? (
        <Sheet table={table} group={group} row={row} column={opened?.column} onClose={() => setOpened(undefined)} />
      ) : (
        <Problems problems={refusal.value} />
      )}
    </>
  );
}

function RosterGroup({ group, isInOrder, open }: { group: RosterTable; isInOrder: boolean; open: Open }): JSX.Element {
  const label = useStock().catalogue.records[group.record]?.label;
  const rows = isInOrder ? group.rows.toSorted((one, other) => (one.turn ?? 0) - (other.turn ?? 0)) : group.rows;
  return (
    <div class="card roster">
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">{label}</th>
            {group.columns.map(({ heading }) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.place} aria-current={row.acting || undefined} class={row.fallen ? "is-fallen" : undefined}>
              <th scope="row">
                <button type="button" class="roster-name" title="See and change everything" onClick={() => open(row)}>
                  <strong>{row.label}</strong>
                  {row.entry && !row.label.toLowerCase().startsWith(row.entry.toLowerCase()) && (
                    <span class="note"> {row.entry}</span>
                  )}
                </button>
              </th>
              {group.columns.map((column, at) => (
                <td key={column.heading} data-heading={column.heading}>
                  <Cell record={group.record} row={row} column={column} at={at} open={open} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface CellProps {
  record: number;
  row: RosterRow;
  column: RosterColumn;
  at: number;
  open: Open;
}

function Cell({ record, row, column, at, open }: CellProps): JSX.Element {
  const field = fieldOf(useStock().catalogue, record, row, column.fields[0] ?? -1);
  const { text = "", failed } = row.cells[at] ?? {};
  if (!field) return <>{text}</>;
  if (column.is_field && !failed && ["number", "flag", "choice"].includes(field.shape.sort)) {
    return <FieldEditor field={field} isCompact />;
  }
  return (
    <button type="button" class={failed ? "roster-cell has-failed" : "roster-cell"} onClick={() => open(row, column)}>
      <span class="for-screen-readers">
        {row.label}, {column.heading}:{" "}
      </span>
      {withDurations(text, row, column)}
      <Pencil />
    </button>
  );
}

/** A view may name a condition and not say how long it lasts. */
function withDurations(text: string, { fields }: RosterRow, column: RosterColumn): string {
  const held = column.fields.flatMap((at) => fields[at]?.parts ?? []).map(({ label }) => label);
  const timed = (item: string): string => held.find((label) => label.startsWith(`${item} for `)) ?? item;
  return text.split(", ").map(timed).join(", ");
}
