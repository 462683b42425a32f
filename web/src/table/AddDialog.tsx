// Brings combatants to the table: any number of each entry, under names of the GM's choosing.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem, Reply } from "../engine/protocol.ts";
import { errorsIn } from "../engine/protocol.ts";
import { play } from "../fight/play.ts";
import { fightEngine, fightWorld } from "../fight/state.ts";
import { isComplete, ruleText, withArgument } from "../form/given.ts";
import { useStock } from "../form/stock.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { type Arrival, type Candidate, CandidateRow, candidatesOf } from "./Candidate.tsx";
import { sideOf } from "./SidePicker.tsx";
import { type Sides, sidesOf } from "./sides.ts";
import { hasLeft } from "./turns.ts";

export function AddDialog({
  fighterType,
  onClose,
}: {
  fighterType: number | undefined;
  onClose: () => void;
}): JSX.Element {
  const stock = useStock();
  const { records } = stock.catalogue;
  const hasViews = records.some(({ has_status }) => has_status);
  const others = [...records.keys()].filter((at) => !hasViews || records[at]?.has_status || records[at]?.house);
  const types = [...new Set([fighterType ?? [], others].flat())];
  const [type, setType] = useState(types[0]);
  const [search, setSearch] = useState("");
  const [arrivals, setArrivals] = useState<Arrival[]>([]);
  const [{ isBusy, problems }, setWork] = useState({ isBusy: false, problems: [] as Problem[] });

  const words = search.trim().toLowerCase();
  const isFound = ({ label, record }: Candidate): boolean =>
    words ? label.toLowerCase().includes(words) : record === type;
  const arrivalOf = ({ text }: Candidate): Arrival | undefined => arrivals.find(({ given }) => given.text === text);
  const listed = types.flatMap((at) => candidatesOf(records, at)).filter((one) => isFound(one) || arrivalOf(one));
  const total = arrivals.reduce((sum, { count }) => sum + count, 0);

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    setWork({ isBusy: true, problems: [] });
    for (const [at, arrival] of arrivals.entries()) {
      const problems = await bringIn(arrival, sidesOf(stock, arrival.record));
      if (problems.length === 0) continue;
      setArrivals(arrivals.slice(at));
      return setWork({ isBusy: false, problems });
    }
    onClose();
  };
  const change = (candidate: Candidate, next: Arrival | undefined): void => {
    const at = arrivals.findIndex(({ given }) => given.text === candidate.text);
    setArrivals(arrivals.toSpliced(at === -1 ? arrivals.length : at, 1, ...(next ? [next] : [])));
  };

  return (
    <Dialog title="Add combatants" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <input
          class="input"
          type="search"
          aria-label="Search"
          placeholder="Search"
          autofocus
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        {types.length > 1 && !words && (
          <Segmented
            label="What to add"
            options={Object.fromEntries(types.map((at) => [`type ${at}`, records[at]?.label]))}
            value={`type ${type}`}
            onChange={(picked) => setType(types.find((at) => picked === `type ${at}`))}
          />
        )}
        <ul class="candidates">
          {listed.map((candidate) => (
            <CandidateRow
              key={candidate.text}
              candidate={candidate}
              arrival={arrivalOf(candidate)}
              onChange={(next) => change(candidate, next)}
            />
          ))}
          {!listed.some(isFound) && <li class="note">Nothing in this game is called that.</li>}
        </ul>
        <Problems problems={problems} />
        <button
          type="submit"
          class="button primary"
          disabled={isBusy || total === 0 || !arrivals.every(({ given }) => isComplete(given))}
        >
          {total > 0 ? `Add ${total} to the table` : "Pick who to add"}
        </button>
      </form>
    </Dialog>
  );
}

/** Gives the errors, if any. */
async function bringIn(arrival: Arrival, sides: Sides | undefined): Promise<Problem[]> {
  const { given, label, name, count } = arrival;
  const wanted = name.trim() || label;
  const { unused, problems } = await freePlaces(wanted, count, wanted === label);
  if (!unused) return errorsIn(problems);
  const start =
    sides && (await fightEngine.ask(fightWorld.peek(), { request: "inspect", text: ruleText(given) })).present;
  const side = sides && sideOf(arrival, sides, start);
  const made = ruleText(
    sides && side ? { ...given, fields: withArgument(given.fields ?? {}, sides.name, { text: side }) } : given,
  );
  const line = unused.map((variable) => `let ${variable} = ${made}`).join("; ");
  const entry = await play(line, {
    title: `Added ${count === 1 ? wanted : `${count} × ${wanted}`}`,
    isEdit: true,
    labels: unused.map((variable) => [variable, numbered(wanted, variable, count)]),
  });
  return errorsIn(entry?.problems ?? []);
}

/** A nameless newcomer doesn't take the number of one who has left, or the log would mix them up. */
async function freePlaces(wanted: string, count: number, isNameless: boolean, spare = 0): Promise<Reply<"new_names">> {
  const reply = await fightEngine.ask(fightWorld.peek(), { request: "new_names", wanted, count: count + spare });
  if (!reply.unused || !isNameless) return reply;
  const unused = reply.unused.filter((place) => !hasLeft(place)).slice(0, count);
  return unused.length < count ? freePlaces(wanted, count, isNameless, spare + 1) : { ...reply, unused };
}

/** With the number that the engine gave the variable, unless that is the end of the name itself, as in "Unit 7". */
function numbered(name: string, variable: string, count: number): string {
  const numbers = (text: string): string[] => text.match(/\d+/g) ?? [];
  const isNumbered = count > 1 || numbers(variable).length > numbers(name).length;
  return isNumbered ? `${name} ${numbers(variable).at(-1)}` : name;
}
