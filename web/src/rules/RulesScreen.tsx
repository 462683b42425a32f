// The game as a reference: everything that is loaded, the printable sheet, and the manual.

import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { IsShown } from "../engine/use-answer.ts";
import { Segmented } from "../ui/Segmented.tsx";
import { Lookup } from "./Lookup.tsx";
import { Manual } from "./Manual.tsx";
import { Sheet } from "./Sheet.tsx";
import "./rules.css";

const PARTS = { lookup: "Look up", sheet: "Printable sheet", manual: "Manual" };
type Part = keyof typeof PARTS;

export function RulesScreen(): JSX.Element {
  const [part, setPart] = useState<Part>("lookup");
  const isShown = useContext(IsShown);
  const body = (own: Part, contents: JSX.Element): JSX.Element => (
    <div class="rules-part" hidden={own !== part}>
      <IsShown.Provider value={isShown && own === part}>{contents}</IsShown.Provider>
    </div>
  );
  return (
    <div class="rules">
      <div>
        <Segmented label="Part" options={PARTS} value={part} onChange={setPart} />
      </div>
      {body("lookup", <Lookup />)}
      {body("sheet", <Sheet />)}
      {body("manual", <Manual />)}
    </div>
  );
}
