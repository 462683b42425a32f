// Draws how a figure changes: as lines over one varied thing, or as a heat map over two.

import { cell, dot, gridY, lineY, pointerX, text, tip } from "@observablehq/plot";
import type { Drawing } from "./Chart.tsx";

export interface Sample {
  /** The value of each varied thing, in words. */
  at: string[];
  value: number;
}

export interface Swept {
  label: string;
  colour: string;
  samples: Sample[];
}

interface Scale {
  label: string;
  shown: (value: number) => string;
}

function valuesAlong(samples: Sample[], axis: number): string[] {
  return [...new Set(samples.map(({ at }) => at[axis] ?? ""))];
}

export function lines(all: Swept[], varied: string, { label, shown }: Scale): Drawing {
  const points = all.flatMap(({ samples, ...own }, series) => samples.map((sample) => ({ ...sample, ...own, series })));
  const names = valuesAlong(points, 0);
  const isNumeric = names.every((name) => /^-?\d+$/.test(name));
  const x = ({ at }: Sample): number | string => (isNumeric ? Number(at[0]) : (at[0] ?? ""));
  const rows = Map.groupBy(points, x);
  const told = (point: Sample): string =>
    [`${varied} ${x(point)}`, ...(rows.get(x(point)) ?? []).map((own) => `${shown(own.value)}  ${own.label}`)].join(
      "\n",
    );
  return {
    title: `${label}, by ${varied}`,
    legend: all,
    options: (width) => {
      const isCrowded = !isNumeric && names.join("").length * 8 > width;
      return {
        height: 340,
        marginLeft: 48,
        marginTop: 30,
        marginBottom: isCrowded ? 90 : 42,
        color: { type: "identity" },
        x: {
          label: varied,
          labelAnchor: "center",
          labelArrow: false,
          tickSize: 0,
          tickPadding: 8,
          tickRotate: isCrowded ? -35 : 0,
          ...(isNumeric
            ? { inset: 12, tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : "") }
            : { type: "point", domain: names }),
        },
        y: { label, labelArrow: false, tickFormat: shown, tickSize: 0, ticks: 6, nice: true, zero: true },
        marks: [
          gridY({ ticks: 6 }),
          lineY(points, {
            x,
            y: "value",
            z: "series",
            stroke: "colour",
            strokeWidth: 2,
            ...(isNumeric && { sort: x }),
          }),
          names.length <= 60 ? dot(points, { x, y: "value", fill: "colour", r: 3.5 }) : null,
          tip(points, pointerX({ x, y: "value", title: told })),
        ],
      };
    },
    table: () => [
      [varied, ...all.map((own) => own.label)],
      ...[...rows].map(([name, row]) => [String(name), ...row.map(({ value }) => shown(value))]),
    ],
  };
}

/** `domain` is the range of all the maps that are shown together, so that a shade means the same in each. */
export function heatMap(
  { label: name, colour, samples }: Swept,
  varied: string[],
  scale: Scale,
  domain: number[],
): Drawing {
  const [rows, columns] = [valuesAlong(samples, 0), valuesAlong(samples, 1)];
  const place = { y: ({ at }: Sample) => at[0], x: ({ at }: Sample) => at[1] };
  const words = ({ value }: Sample): string => scale.shown(value);
  const marginLeft = Math.min(160, 44 + 7 * Math.max(...rows.map((row) => row.length)));
  return {
    title: `${name}: ${scale.label.toLowerCase()}, by ${varied.join(" and ")}`,
    legend: [],
    options: (width) => {
      const hasRoom = (width - marginLeft) / columns.length >= 42 && rows.length <= 30;
      const axis = (domain: string[], label: string | undefined, room: number): object => ({
        type: "band",
        domain,
        label,
        tickSize: 0,
        ticks: domain.filter((_, at) => at % Math.ceil(domain.length / room) === 0),
      });
      return {
        height: Math.min(rows.length * 34, 700) + 50,
        marginLeft,
        marginTop: 4,
        marginBottom: 42,
        padding: 0.05,
        x: axis(columns, varied[1], (width - marginLeft) / 28),
        y: axis(rows, varied[0], 40),
        opacity: { domain, range: [0.06, 0.7] },
        marks: [
          cell(samples, { ...place, fill: colour, fillOpacity: "value", rx: 4, title: words, tip: !hasRoom }),
          hasRoom ? text(samples, { ...place, text: words, fill: "var(--text)" }) : null,
        ],
      };
    },
    table: () => [
      [varied.join(" \\ "), ...columns],
      ...[...Map.groupBy(samples, place.y)].map(([row = "", cells]) => [row, ...cells.map(words)]),
    ],
  };
}
