// The odds for a spreadsheet, under the names that the screen has for them.

import { pointsOf, wordsFor } from "../chart/series.ts";
import type { OddsResult } from "../engine/protocol.ts";
import { type Named, nameOf } from "./drawings.ts";
import { isNumeric } from "./measure.ts";

type Cell = string | number | null | undefined;
type Line = [heading: string, cell: Cell][];

/** A line for each result that can come up or, where numbers are varied, for each case. `rolls` marks an estimate. */
export function csvFile(results: OddsResult[], named: Named[], varied: string[], rolls: number | undefined): string {
  const hasNumbers = isNumeric(results);
  const lines = results.flatMap((result) => {
    const values = Object.values(result.for ?? {});
    const keys: Line = [
      ["Question", nameOf(named, result.program).label],
      ...values.map((value, at): Line[number] => [varied[at] ?? "", cellOf(value)]),
    ];
    const own = hasNumbers && values.length > 0 ? [figuresOf(result)] : chancesOf(result, hasNumbers);
    return own.map((line): Line => [...keys, ...line, ["Estimated from this many rolls", rolls]]);
  });
  const isFilled = (at: number): boolean => lines.some((line) => line[at]?.[1] !== undefined);
  const rows = [lines[0]?.map(([heading]) => heading) ?? [], ...lines.map((line) => line.map(([, cell]) => cell))];
  const texts = rows.map(
    (row) =>
      `${row
        .filter((_, at) => isFilled(at))
        .map(written)
        .join(",")}\r\n`,
  );
  // Without the mark, Excel misreads accents.
  return `\uFEFF${texts.join("")}`;
}

function figuresOf({ mean, mean_interval, usual_mean, spread, median, outcomes }: OddsResult): Line {
  return [
    ["Average", mean],
    ["Give or take", mean_interval && (mean_interval[1] - mean_interval[0]) / 2],
    ["Average as usual", usual_mean],
    ["Spread", spread],
    ["Median", median],
    ["Lowest", cellOf(outcomes[0]?.value)],
    ["Highest", cellOf(outcomes.at(-1)?.value)],
  ];
}

function chancesOf({ outcomes }: OddsResult, hasNumbers: boolean): Line[] {
  const series = [{ label: "", outcomes }];
  const [atLeast, atMost] = hasNumbers ? [pointsOf(series, "atLeast"), pointsOf(series, "atMost")] : [];
  const percent = (point?: { chance: number }): Cell => point && point.chance * 100;
  return pointsOf(series, "exactly").map((point, at) => [
    ["Result", cellOf(point.value)],
    ["Chance (%)", percent(point)],
    ["At least (%)", percent(atLeast?.[at])],
    ["At most (%)", percent(atMost?.[at])],
  ]);
}

function cellOf(value: unknown): Cell {
  return typeof value === "number" || value === undefined ? value : wordsFor(value);
}

function written(cell: Cell): string {
  // Ten digits leave out the noise of summing chances.
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(10)));
  // A spreadsheet would run a text that starts like a formula; an apostrophe keeps it text.
  const text = (cell ?? "").replace(/^\s*[=+\-@]/, "'$&");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
