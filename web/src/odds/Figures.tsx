// Each question's average and range, and how it differs from the first.

import type { JSX } from "preact";
import type { OddsResult } from "../engine/protocol.ts";
import { figure } from "../ui/figures.ts";
import { Scroller } from "../ui/Scroller.tsx";
import { type Named, nameOf } from "./drawings.ts";
import { isNumeric } from "./measure.ts";

/** In letters. A longer name would squeeze the other columns. */
const LONGEST_HEADING = 14;

export function Figures({ results, named }: { results: OddsResult[]; named: Named[] }): JSX.Element | null {
  const [first] = results;
  if (!first || !isNumeric(results)) return null;
  const base = nameOf(named, first.program).label;
  const columns: [heading: string, cell: (result: OddsResult) => string][] = [
    [
      "Average",
      ({ mean = 0, mean_interval }) => figure(mean) + (mean_interval ? ` ± ${figure(mean_interval[1] - mean)}` : ""),
    ],
    [
      "As usual",
      ({ usual_mean }) => (usual_mean === null ? "never ends" : usual_mean === undefined ? "" : figure(usual_mean)),
    ],
    [
      `Against ${base.length <= LONGEST_HEADING ? base : "the first"}`,
      (result) => (result === first ? "" : signed((result.mean ?? 0) - (first.mean ?? 0))),
    ],
    ["Spread", ({ spread = 0 }) => figure(spread)],
    [
      "Range",
      ({ outcomes, unresolved }) => `${outcomes[0]?.value} to ${outcomes.at(-1)?.value}${unresolved > 0 ? "+" : ""}`,
    ],
  ];
  const shown = columns.filter(([, cell]) => results.some((result) => cell(result) !== ""));
  return (
    <Scroller label="Figures">
      <table class="data-table figures fades">
        <thead>
          <tr>
            <th scope="col">Question</th>
            {shown.map(([heading]) => (
              <th scope="col" class="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results
            .filter(({ outcomes }) => outcomes.length > 0)
            .map((result) => {
              const { label, colour } = nameOf(named, result.program);
              return (
                <tr key={result.program}>
                  <th scope="row" style={{ "--own": colour }}>
                    {label}
                  </th>
                  {shown.map(([, cell]) => (
                    <td class="number">{cell(result)}</td>
                  ))}
                </tr>
              );
            })}
        </tbody>
      </table>
    </Scroller>
  );
}

function signed(difference: number): string {
  return Math.abs(difference) < 1e-9 ? "the same" : `${difference > 0 ? "+" : "−"}${figure(Math.abs(difference))}`;
}
