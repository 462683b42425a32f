// Odds, made ready for drawing.

export const READINGS = { exactly: "Exactly", atLeast: "At least", atMost: "At most" } as const;
export type Reading = keyof typeof READINGS;

export interface Series {
  label: string;
  /** As the engine gives them: numbers in rising order. */
  outcomes: { value: unknown; p: number }[];
  colour?: string;
}

export interface Point {
  series: number;
  value: unknown;
  chance: number;
}

/** Gaps between numbers are filled, so that a line drops to nothing there, unless there would be more than this many. */
const MOST_FILLED = 2000;

/** A point for each series at each value that any of them takes, in the order of the values. */
export function pointsOf(all: Series[], reading: Reading): Point[] {
  const chances = all.map(({ outcomes }) => new Map(outcomes.map(({ value, p }) => [JSON.stringify(value), p])));
  const below = all.map(() => 0);
  const totals = all.map(({ outcomes }) => outcomes.reduce((total, { p }) => total + p, 0));
  return valuesOf(all).flatMap((value) =>
    all.map((_, series) => {
      const exactly = chances[series]?.get(JSON.stringify(value)) ?? 0;
      const less = below[series] ?? 0;
      below[series] = less + exactly;
      const left = (totals[series] ?? 0) - less;
      const chance = { exactly, atLeast: Math.max(left, exactly), atMost: less + exactly }[reading];
      // A sum that rounding has taken past 1 would stretch the axis past 100%.
      return { series, value, chance: Math.min(1, chance) };
    }),
  );
}

function valuesOf(all: Series[]): unknown[] {
  const every = all.flatMap(({ outcomes }) => outcomes.map(({ value }) => value));
  const values = [...new Map(every.map((value) => [JSON.stringify(value), value])).values()];
  if (!values.every((value) => typeof value === "number")) return values;
  const sorted = values.toSorted((one, other) => one - other);
  const [low = 0, high = -1] = [sorted[0], sorted.at(-1)];
  return high - low < MOST_FILLED ? Array.from({ length: high - low + 1 }, (_, step) => low + step) : sorted;
}

/** A value of the engine's, as a player would say it. */
export function wordsFor(value: unknown): string {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.length > 0 ? value.map(wordsFor).join(", ") : "nothing";
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, part]) => `${name} ${wordsFor(part)}`)
    .join(", ");
}
