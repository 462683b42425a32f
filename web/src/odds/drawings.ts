// Picks the charts for some results: their chances, lines for one sweep, or heat maps for two.

import type { Drawing } from "../chart/Chart.tsx";
import { distribution } from "../chart/distribution.ts";
import { type Reading, type Series, wordsFor } from "../chart/series.ts";
import { heatMap, lines } from "../chart/sweep.ts";
import type { OddsResult } from "../engine/protocol.ts";
import { inWords } from "../ui/words.ts";
import type { Measure } from "./measure.ts";

/** How a question is shown. */
export interface Named {
  program: string;
  label: string;
  colour: string;
  /** The step that it asks for, if it is one call. */
  step?: string | undefined;
}

/** A result that is out of date may be of a question that is no longer asked. */
export function nameOf(named: Named[], program: string): Named {
  return named.find((own) => own.program === program) ?? { program, label: program, colour: "var(--series-6)" };
}

export function drawingsOf(
  results: OddsResult[],
  named: Named[],
  varied: string[],
  reading: Reading,
  measure: Measure,
): Drawing[] {
  if (varied.length === 0) {
    const series = results.flatMap((result) => seriesOf(result, nameOf(named, result.program), results.length === 1));
    return [distribution(series, reading, subjectOf(results, named), 340)];
  }
  const swept = [...Map.groupBy(results, ({ program }) => program)].map(([program, own]) => ({
    ...nameOf(named, program),
    samples: own.map((result) => ({ at: Object.values(result.for ?? {}).map(wordsFor), value: measure.of(result) })),
  }));
  if (varied.length === 1) return [lines(swept, varied.join(), measure)];
  const values = results.map(measure.of).filter(Number.isFinite);
  return swept.map((own) => heatMap(own, varied, measure, [Math.min(...values), Math.max(...values)]));
}

/** Usual play is drawn only beside a lone question, since several greys can't be told apart. */
function seriesOf({ outcomes, usual_outcomes }: OddsResult, { label, colour }: Named, isAlone: boolean): Series[] {
  if (!usual_outcomes) return [{ label, colour, outcomes }];
  const usual = { label: `${label}, as usual`, colour: "var(--line-strong)", outcomes: usual_outcomes };
  return [...(isAlone ? [usual] : []), { label: `${label}, at its best`, colour, outcomes }];
}

/** The step that all the questions end with, if they do. */
export function subjectOf(results: OddsResult[], named: Named[]): string {
  const steps = new Set(results.map(({ step, program }) => step ?? nameOf(named, program).step));
  return (steps.size === 1 && inWords([...steps][0] ?? "")) || "result";
}
