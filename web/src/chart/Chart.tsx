// A chart as wide as its box, with its legend and the same figures as a table.

import { type PlotOptions, plot } from "@observablehq/plot";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Scroller } from "../ui/Scroller.tsx";
import "./chart.css";

export interface Drawing {
  /** Says what the chart shows, for those who can't see it. */
  title: string;
  legend: { label: string; colour: string }[];
  /** Users' text may go only where Plot writes text: never into `href`, a colour or a style. */
  options: (width: number) => PlotOptions;
  /** The first row is the headings. */
  table: () => string[][];
}

export function seriesColour(position: number): string {
  return `var(--series-${(position % 6) + 1})`;
}

/** Give it the same `drawing` until the figures change, since drawing takes a while. */
export function Chart({ drawing }: { drawing: Drawing }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const [showsTable, setShowsTable] = useState(false);
  useLayoutEffect(() => {
    if (width === 0) return;
    const picture = plot({ width, style: { fontSize: "12px", fontFamily: "inherit" }, ...drawing.options(width) });
    // The table speaks for the chart. Plot's labels on its groups are not valid ARIA.
    picture.setAttribute("aria-hidden", "true");
    box.current?.replaceChildren(picture);
  }, [drawing, width]);
  return (
    <figure class="chart stack tight">
      {drawing.legend.length > 1 && (
        <ul class="chart-legend row fades">
          {drawing.legend.map(({ label, colour }) => (
            <li key={label}>
              <span style={{ background: colour }} />
              {label}
            </li>
          ))}
        </ul>
      )}
      <div ref={box} class="chart-picture" role="img" aria-label={drawing.title} />
      <details onToggle={(event) => setShowsTable(event.currentTarget.open)}>
        <summary class="note">As a table</summary>
        {showsTable && <ChartTable title={drawing.title} rows={drawing.table()} />}
      </details>
    </figure>
  );
}

function ChartTable({ title, rows: [headings = [], ...rows] }: { title: string; rows: string[][] }): JSX.Element {
  return (
    <Scroller label={title} class="chart-table">
      <table class="data-table">
        <thead>
          <tr>
            {headings.map((heading, at) => (
              <th scope="col" class={at ? "number" : ""}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...cells]) => (
            <tr>
              <th scope="row">{first}</th>
              {cells.map((cell) => (
                <td class="number">{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function useWidth(box: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [box]);
  return width;
}
