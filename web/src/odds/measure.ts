// The one figure of each result that a sweep is drawn by.

import { READINGS, type Reading, wordsFor } from "../chart/series.ts";
import type { OddsResult } from "../engine/protocol.ts";
import { figure, percent } from "../ui/figures.ts";

export interface Measure {
  label: string;
  of: (result: OddsResult) => number;
  shown: (value: number) => string;
}

export function isNumeric(results: OddsResult[]): boolean {
  return results.every(({ outcomes }) => outcomes.every(({ value }) => typeof value === "number"));
}

function chanceThat(label: string, holds: (value: unknown) => boolean): Measure {
  const of = ({ outcomes }: OddsResult): number =>
    outcomes.reduce((total, { value, p }) => total + (holds(value) ? p : 0), 0);
  return { label, of, shown: percent };
}

export function average(subject: string): Measure {
  return { label: `Average ${subject}`, of: ({ mean }) => mean ?? Number.NaN, shown: figure };
}

export function chanceOfNumber(reading: Reading, number: number): Measure {
  const holds = (value: unknown): boolean =>
    ({ exactly: value === number, atLeast: Number(value) >= number, atMost: Number(value) <= number })[reading];
  return chanceThat(`Chance of ${READINGS[reading].toLowerCase()} ${number}`, holds);
}

export function chanceOfWords(words: string): Measure {
  return chanceThat(`Chance of ${words}`, (value) => wordsFor(value) === words);
}

/** With "yes" first, if it is a matter of yes or no. */
export function wordsIn(results: OddsResult[]): string[] {
  const values = results.flatMap(({ outcomes }) => outcomes.map(({ value }) => value));
  return values.every((value) => typeof value === "boolean") ? ["yes", "no"] : [...new Set(values.map(wordsFor))];
}

/** Whether the results that differ only in the varied thing at this position all have the same odds. */
export function changesNothing(results: OddsResult[], position: number): boolean {
  const rest = (result: OddsResult): string =>
    JSON.stringify([result.program, Object.values(result.for ?? {}).toSpliced(position, 1)]);
  const odds = ({ outcomes }: OddsResult): string =>
    JSON.stringify(outcomes.map(({ value, p }) => [value, p.toPrecision(9)]));
  return [...Map.groupBy(results, rest).values()].every((own) => own.length > 1 && new Set(own.map(odds)).size === 1);
}
