// A spreadsheet's first rows, and for a list, which field each column fills.

import type { JSX } from "preact";
import { Field } from "../ui/Field.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import type { ChoosingProps } from "./ChoicesForm.tsx";
import { LABELS } from "./choices.ts";

/** The value of the option that leaves a column to the importer. No field can have this name. */
const AS_READ = "?";

export function Cells({ preview, choices, onChange }: ChoosingProps): JSX.Element {
  const fields = preview.records.find(({ name }) => name === choices.record)?.fields ?? [];
  const map = (heading: string, field: string): void => {
    const { [heading]: _, ...others } = choices.columns;
    onChange({ ...choices, columns: field === AS_READ ? others : { ...others, [heading]: field } });
  };
  return (
    <>
      <Scroller label="Its first rows" class="import-cells">
        <table class="data-table">
          <tbody>
            {preview.rows.map((cells) => (
              <tr>
                {cells.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {preview.columns.length > 0 && (
        <details>
          <summary class="note">{LABELS.map}</summary>
          <div class="import-choices">
            {preview.columns.map(({ heading, fields: filled }) => {
              const chosen = Object.hasOwn(choices.columns, heading) ? choices.columns[heading] : undefined;
              return (
                <Field label={heading}>
                  <select
                    class="input"
                    value={chosen ?? AS_READ}
                    onChange={(event) => map(heading, event.currentTarget.value)}
                  >
                    <option value={AS_READ}>
                      {chosen === undefined ? filled.join(", ") || "Left out" : "As it was"}
                    </option>
                    <option value="">Leave it out</option>
                    {["name", ...fields].map((field) => (
                      <option key={field}>{field}</option>
                    ))}
                  </select>
                </Field>
              );
            })}
          </div>
        </details>
      )}
    </>
  );
}
