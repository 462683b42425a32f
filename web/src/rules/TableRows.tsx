// A table's rows, with the chance of each if it is rolled on.

import type { JSX } from "preact";
import type { RowView } from "../engine/protocol.ts";
import { percent } from "../ui/figures.ts";
import { Scroller } from "../ui/Scroller.tsx";

interface Props {
  name: string;
  die?: string | null | undefined;
  columns?: string[] | undefined;
  rows: RowView[];
}

export function TableRows({ name, die, columns = ["Result"], rows }: Props): JSX.Element {
  const hasChances = rows.some(({ p }) => p !== null);
  return (
    <Scroller label={`The rows of ${name}`}>
      <table class="data-table thing-rows">
        <thead>
          <tr>
            {die ? <th scope="col">{die}</th> : <td />}
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
            {hasChances && (
              <th scope="col" class="number">
                Chance
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ keys, results, effect, p }) => (
            <tr>
              <th scope="row">{keys}</th>
              {results.map((result) => (
                <td>
                  {result}
                  {effect && <p class="note">{effect}</p>}
                </td>
              ))}
              {hasChances && <td class="number muted">{p !== null && percent(p)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
