// Draws how likely each result is, for one or several questions at once.

import {
  barX,
  dot,
  gridX,
  gridY,
  lineY,
  type Markish,
  type PlotOptions,
  pointerX,
  rectY,
  ruleY,
  text,
  tip,
} from "@observablehq/plot";
import { percent } from "../ui/figures.ts";
import { type Drawing, seriesColour } from "./Chart.tsx";
import { type Point, pointsOf, READINGS, type Reading, type Series, wordsFor } from "./series.ts";

/** Tails that are less likely than this, together, are left out of the picture. The table has them. */
const TAIL = 0.0005;
/** In pixels. Where bars would be thinner, lines are drawn. */
const THINNEST_BAR = 4;

export function distribution(all: Series[], reading: Reading, subject: string, height = 240): Drawing {
  const colours = all.map(({ colour }, position) => colour ?? seriesColour(position));
  const isNumeric = all.every(({ outcomes }) => outcomes.every(({ value }) => typeof value === "number"));
  const points = pointsOf(all, isNumeric ? reading : "exactly");
  const fill = ({ series }: Point): string => colours[series] ?? "";
  return {
    title: `${subject}: the chance of ${isNumeric ? READINGS[reading].toLowerCase() : ""} each result`,
    legend: all.map(({ label }, position) => ({ label, colour: colours[position] ?? "" })),
    options: (width) => ({
      color: { type: "identity" },
      ...(isNumeric ? alongNumbers(all, points, fill, subject, width, height) : byName(all, points, fill, width)),
    }),
    table: () => [
      [isNumeric && reading !== "exactly" ? READINGS[reading] : subject, ...all.map(({ label }) => label)],
      ...[...Map.groupBy(points, ({ value }) => wordsFor(value))].map(([value, row]) => [
        value,
        ...row.map(({ chance }) => percent(chance)),
      ]),
    ],
  };
}

type Fill = (point: Point) => string;

function alongNumbers(
  all: Series[],
  every: Point[],
  fill: Fill,
  subject: string,
  width: number,
  height: number,
): PlotOptions {
  const [low, high] = likelyRange(all);
  const x = ({ value }: Point): number => Number(value);
  const points = every.filter((point) => x(point) >= low && x(point) <= high);
  const share = 0.84 / all.length;
  const left = (point: Point): number => x(point) - 0.42 + point.series * share;
  const hasBars = all.length <= 3 && (width / (high - low + 1)) * share >= THINNEST_BAR;
  const shapes: Markish[] = hasBars
    ? [rectY(points, { x1: left, x2: (point) => left(point) + share, y: "chance", fill, ry2: 2, insetRight: 0.5 })]
    : [
        lineY(points, { x, y: "chance", z: "series", stroke: fill, strokeWidth: 2 }),
        high - low <= 60 ? dot(points, { x, y: "chance", fill, r: 2.5 }) : null,
      ];
  const rows = Map.groupBy(points, x);
  const told = (point: Point): string => {
    const lines = rows.get(x(point))?.map(({ series, chance }) => `${percent(chance)}  ${all[series]?.label}`);
    return [`${subject} ${x(point)}`, ...(lines ?? [])].join("\n");
  };
  return {
    height,
    marginLeft: 42,
    marginRight: 8,
    marginBottom: 40,
    x: {
      domain: [low - 0.5, high + 0.5],
      ticks: Math.max(1, Math.min(high - low, width / 55)),
      tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : ""),
      tickSize: 0,
      tickPadding: 8,
      label: subject,
      labelAnchor: "center",
      labelArrow: false,
    },
    y: { tickFormat: percent, tickSize: 0, ticks: 5, label: null, nice: true, zero: true },
    marks: [
      gridY({ ticks: 5 }),
      ...shapes,
      ruleY([0], { strokeOpacity: 0.5 }),
      tip(points, pointerX({ x, y: "chance", title: told })),
    ],
  };
}

/** Results that are not numbers get a row each. */
function byName(all: Series[], points: Point[], fill: Fill, width: number): PlotOptions {
  const fy = ({ value }: Point): string => wordsFor(value);
  const names = [...new Set(points.map(fy))];
  const longest = Math.max(...names.map((name) => name.length));
  const marginLeft = Math.min(width * 0.4, longest * 7.5 + 16);
  const fits = Math.floor((marginLeft - 10) / 7);
  return {
    height: names.length * (all.length * 22 + 10) + 30,
    marginLeft,
    marginRight: 52,
    marginTop: 0,
    x: { tickFormat: percent, tickSize: 0, ticks: 4, label: null, zero: true },
    y: { axis: null, type: "band", padding: 0.1 },
    fy: {
      domain: names,
      axis: "left",
      label: null,
      padding: 0.22,
      tickFormat: (name: string) => (name.length > fits ? `${name.slice(0, fits - 1)}…` : name),
    },
    marks: [
      gridX({ ticks: 4 }),
      barX(points, { x: "chance", y: "series", fy, fill, rx2: 3 }),
      text(points, { x: "chance", y: "series", fy, text: ({ chance }) => percent(chance), textAnchor: "start", dx: 6 }),
    ],
  };
}

function likelyRange(all: Series[]): [low: number, high: number] {
  const pastTail = (outcomes: Series["outcomes"]): number[] => {
    let passed = 0;
    for (const { value, p } of outcomes) {
      passed += p;
      if (passed > TAIL) return [Number(value)];
    }
    return [];
  };
  const ends = all.flatMap(({ outcomes }) => [...pastTail(outcomes), ...pastTail(outcomes.toReversed())]);
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [0, 0];
}
