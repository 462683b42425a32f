// Searches everything that is loaded, and shows one thing in full.

import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import type { Listed } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { rules } from "../store/current.ts";
import { Answered } from "../ui/Answered.tsx";
import { Empty } from "../ui/Empty.tsx";
import { asTitle } from "../ui/words.ts";
import { Browser } from "./Browser.tsx";
import { search } from "./search.ts";
import { ThingDetails } from "./ThingDetails.tsx";
import { groupOf, inListOrder, keyOf, kindOf, OWN_GROUP, plainKindOf } from "./things.ts";

export function Lookup(): JSX.Element {
  const contents = useAnswer(lookupEngine, rules.value, { request: "show" });
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<string | undefined>(undefined);
  const things = useMemo(() => inListOrder(contents.reply?.things ?? []), [contents.reply]);
  const thing = things.find((thing) => keyOf(thing) === picked);
  const found = search(
    things,
    query,
    ({ name }) => name,
    (thing) => `${kindOf(thing)}|${plainKindOf(thing)}|${thing.description}`,
  );
  const items = found.map((thing: Listed) => ({
    key: keyOf(thing),
    title: asTitle(thing.name),
    group: query ? "Found" : groupOf(thing),
    note: query || thing.house ? plainKindOf(thing) : "",
  }));
  const follow = (name: string, sort: string): void => {
    const named = things.find((thing) => thing.name === name && thing.sort === sort);
    if (named) setPicked(keyOf(named));
  };
  return (
    <Answered answer={contents}>
      {() => (
        <Browser
          searchLabel="Search the rules"
          query={query}
          onQuery={setQuery}
          items={items}
          openGroups={[OWN_GROUP, "Tables"]}
          picked={thing && picked}
          onPick={setPicked}
        >
          {thing ? (
            <ThingDetails key={picked} listed={thing} follow={follow} />
          ) : (
            <Empty icon={Search} title="Look anything up">
              <p class="muted">Pick a rule to read it, or a table to roll on it.</p>
            </Empty>
          )}
        </Browser>
      )}
    </Answered>
  );
}
