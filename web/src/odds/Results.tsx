// The odds of all the questions: their charts, their figures, and any advice.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Chart } from "../chart/Chart.tsx";
import { READINGS } from "../chart/series.ts";
import type { Reply } from "../engine/protocol.ts";
import type { Odds } from "../store/odds.ts";
import { Callout } from "../ui/Callout.tsx";
import { percent } from "../ui/figures.ts";
import { Segmented } from "../ui/Segmented.tsx";
import { inWords } from "../ui/words.ts";
import { Advice } from "./Advice.tsx";
import { csvFile } from "./csv-file.ts";
import { drawingsOf, type Named, nameOf, subjectOf } from "./drawings.ts";
import { Figures } from "./Figures.tsx";
import { average, chanceOfNumber, chanceOfWords, changesNothing, isNumeric, wordsIn } from "./measure.ts";
import { SaveButtons } from "./SaveButtons.tsx";

interface Props {
  reply: Reply<"odds">;
  named: Named[];
  /** What each varied name is called. */
  titles: Map<string, string>;
  odds: Odds;
  onChange: (fields: Partial<Odds>) => void;
}

/** Less than this that is cut off can't show in any figure. */
const NEGLIGIBLE = 1e-6;

export function Results({ reply, named, titles, odds: { reading }, onChange }: Props): JSX.Element {
  const [wantedStep, setStep] = useState("");
  const [wantedWords, setWords] = useState("");
  const [threshold, setThreshold] = useState<number | undefined>(undefined);
  const all = reply.results ?? [];
  const steps = [...new Set(all.flatMap(({ step }) => step ?? []))];
  const step = steps.includes(wantedStep) ? wantedStep : steps.at(-1);
  const results = all.filter((result) => (result.step ?? step) === step);
  const [isSwept, hasNumbers] = [results[0]?.for !== undefined, isNumeric(results)];
  const allWords = isSwept && !hasNumbers ? wordsIn(results) : [];
  const words = allWords.includes(wantedWords) ? wantedWords : (allWords[0] ?? "");
  const varied = Object.keys(results[0]?.for ?? {}).map((name) => titles.get(name) ?? inWords(name));
  const idle = useMemo(() => varied.filter((_, at) => changesNothing(results, at)), [reply, step, varied.join()]);
  const drawings = useMemo(() => {
    const ofNumbers = threshold === undefined ? average(subjectOf(results, named)) : chanceOfNumber(reading, threshold);
    return drawingsOf(results, named, varied, reading, hasNumbers ? ofNumbers : chanceOfWords(words));
  }, [reply, JSON.stringify([named, varied]), step, reading, threshold, words]);

  const estimate = reply.runs === undefined ? undefined : `Estimate from ${reply.runs.toLocaleString("en")} rolls`;
  const unresolved = Math.max(0, ...results.map(({ unresolved }) => unresolved));
  const cutOff =
    unresolved > NEGLIGIBLE ? `Up to ${percent(unresolved)} of cases go on too long, and are left out.` : undefined;
  const programs = [...new Set(results.map(({ program }) => program))];
  const key = programs.map((program) => `${nameOf(named, program).label}: ${program}`);
  return (
    <>
      <header class="row apart">
        <div class="row">
          {steps.length > 1 && <Select label="Chart" options={steps} value={step} onChange={setStep} />}
          {allWords.length > 0 && <Select label="Chance of" options={allWords} value={words} onChange={setWords} />}
          {hasNumbers && isSwept && (
            <Segmented
              label="Figure"
              options={{ average: "Average", chance: "A chance" }}
              value={threshold === undefined ? "average" : "chance"}
              onChange={(figure) => setThreshold(figure === "average" ? undefined : 1)}
            />
          )}
          {hasNumbers && (!isSwept || threshold !== undefined) && (
            <Segmented
              label="Chance of"
              options={READINGS}
              value={reading}
              onChange={(reading) => onChange({ reading })}
            />
          )}
          {hasNumbers && isSwept && threshold !== undefined && (
            <input
              class="input threshold"
              type="number"
              aria-label="How much"
              defaultValue={threshold}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                Number.isFinite(valueAsNumber) && setThreshold(valueAsNumber)
              }
            />
          )}
          {estimate && <span class="badge warning">{estimate}</span>}
        </div>
        <SaveButtons
          drawings={drawings}
          notes={[...key, estimate ?? [], cutOff ?? []].flat()}
          csv={() => csvFile(results, named, varied, reply.runs)}
        />
      </header>
      {idle.map((title) => (
        <Callout key={title}>
          {title} changes nothing here: these questions don’t depend on it, at least between these values.
        </Callout>
      ))}
      {drawings.map((drawing, at) => (
        <div key={`${varied.length} ${at}`} class="stack tight">
          {drawing.legend.length === 0 && <h3>{drawing.title}</h3>}
          <Chart drawing={drawing} />
        </div>
      ))}
      {!estimate && !cutOff && <p class="note">These odds are worked out from every possible roll.</p>}
      {cutOff && <p class="note">{cutOff}</p>}
      {!isSwept && <Figures results={results} named={named} />}
      {!isSwept &&
        results.map(
          ({ program, advice }) =>
            advice && (
              <Advice
                key={program}
                name={results.length > 1 ? nameOf(named, program).label : undefined}
                advice={advice}
              />
            ),
        )}
    </>
  );
}

interface SelectProps {
  label: string;
  options: string[];
  value: string | undefined;
  onChange: (value: string) => void;
}

function Select({ label, options, value, onChange }: SelectProps): JSX.Element {
  return (
    <label class="row">
      <span class="label">{label}</span>
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}
