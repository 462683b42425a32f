// The rule's name, the difference that it makes, and the chart of that.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Chart } from "../../chart/Chart.tsx";
import { distribution } from "../../chart/distribution.ts";
import { READINGS, type Reading, type Series } from "../../chart/series.ts";
import type { Reply } from "../../engine/protocol.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Quoted } from "../../ui/Quoted.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { inWords } from "../../ui/words.ts";
import { headline } from "./headline.ts";

export function Verdict({ worth }: { worth: Reply<"worth"> }): JSX.Element | null {
  const [reading, setReading] = useState<Reading>("atLeast");
  const { rule, note } = worth;
  const [withIt, without] = [worth.with?.results[0], worth.without?.results[0]];
  const step = inWords(worth.match_up?.step ?? "result");
  const series = seriesOf(worth);
  // Each move of the cursor brings a new reply, and most have the same figures.
  const drawing = useMemo(() => distribution(series, reading, step, 230), [JSON.stringify(series), reading, step]);
  if (!withIt) return null;
  const { lead, words, detail } =
    note && without
      ? { lead: "No difference", words: "in this match-up", detail: "" }
      : headline(step, withIt, without);
  const runs = worth.with?.runs;
  return (
    <>
      <header class="stack tight">
        <div class="row">
          <h2>{rule?.name ?? "Your game"}</h2>
          {rule && <span class="badge">{rule.sort}</span>}
          {runs !== undefined && <span class="badge warning">Estimate from {runs.toLocaleString("en")} rolls</span>}
          {rule?.reads && (
            <span class="note">
              uses <code>{rule.reads}</code>
            </span>
          )}
        </div>
        <p class="worth-headline fades" role="status">
          <strong>{lead}</strong> {words}
        </p>
        <div class="row apart">
          <p class="note">{detail}</p>
          {typeof withIt.outcomes[0]?.value === "number" && (
            <Segmented
              label="Chance of"
              options={{ atLeast: READINGS.atLeast, exactly: READINGS.exactly }}
              value={reading}
              onChange={setReading}
            />
          )}
        </div>
      </header>
      {note && (
        <Callout>
          <p>
            <Quoted text={note} />
          </p>
          {without && <p class="muted">Try another match-up, below the chart.</p>}
        </Callout>
      )}
      <Chart drawing={drawing} />
    </>
  );
}

function seriesOf({ rule, holder, match_up, ...sides }: Reply<"worth">): Series[] {
  const [withIt, without] = [sides.with?.results[0], sides.without?.results[0]];
  const [before, after] = rule?.is_change
    ? ["Before your change", "With your change"]
    : rule?.is_entry
      ? [match_up?.arguments[holder ?? ""] ?? "As usual", rule.name]
      : ["Without", rule && without ? `With ${rule.name}` : "Chance"];
  return [
    ...(without ? [{ label: before, outcomes: without.outcomes, colour: "var(--line-strong)" }] : []),
    ...(withIt ? [{ label: after, outcomes: withIt.outcomes, colour: "var(--series-1)" }] : []),
  ];
}
