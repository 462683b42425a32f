// A project's screens. One that has been shown stays alive, so that it keeps its results, its forms and its undo.

import { BookOpen, ChartColumn, Dices, type LucideIcon, PenLine, SquareTerminal } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ConsoleScreen } from "../console/ConsoleScreen.tsx";
import { IsShown } from "../engine/use-answer.ts";
import { OddsScreen } from "../odds/OddsScreen.tsx";
import { RulesScreen } from "../rules/RulesScreen.tsx";
import type { Screen } from "../store/route.ts";
import { TableScreen } from "../table/TableScreen.tsx";
import { WriteScreen } from "../write/WriteScreen.tsx";

export const ABOUT_SCREENS: Record<Screen, { title: string; icon: LucideIcon; body: JSX.Element }> = {
  write: { title: "Write", icon: PenLine, body: <WriteScreen /> },
  odds: { title: "Odds", icon: ChartColumn, body: <OddsScreen /> },
  table: { title: "Table", icon: Dices, body: <TableScreen /> },
  rules: { title: "Rules", icon: BookOpen, body: <RulesScreen /> },
  console: { title: "Console", icon: SquareTerminal, body: <ConsoleScreen /> },
};

export function Screens({ shown }: { shown: Screen }): JSX.Element {
  const visited = useRef(new Set<Screen>()).current.add(shown);
  return (
    <>
      {[...visited].map((screen) => (
        <div key={screen} class="screen" hidden={screen !== shown}>
          <h1 class="for-screen-readers">{ABOUT_SCREENS[screen].title}</h1>
          <IsShown.Provider value={screen === shown}>{ABOUT_SCREENS[screen].body}</IsShown.Provider>
        </div>
      ))}
    </>
  );
}
