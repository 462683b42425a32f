// Says so when a formula under `turns`, in one of the project's own `.workbench` files, can't be worked out.

import type { JSX } from "preact";
import { useAnswer } from "../engine/use-answer.ts";
import { fightEngine } from "../fight/state.ts";
import { Callout } from "../ui/Callout.tsx";
import type { Table } from "./use-table.ts";

const LOSSES = {
  order: "put the fighters in order",
  acting: "tell who has the turn",
  fallen: "tell who has fallen",
};

type Key = keyof typeof LOSSES;

export function TurnProblems({ table }: { table: Table }): JSX.Element | null {
  if (!Object.keys(table.stock.world.files).some((name) => name.endsWith(".workbench"))) return null;
  return (
    <>
      {(Object.keys(LOSSES) as Key[]).map((name) => (
        <TurnProblem key={name} table={table} name={name} />
      ))}
    </>
  );
}

function TurnProblem({ table, name }: { table: Table; name: Key }): JSX.Element | null {
  const formula = table.turns?.[name];
  // Any formula that works can be sorted by, and one that doesn't gives nobody a place.
  const { reply } = useAnswer(
    fightEngine,
    table.stock.world,
    formula ? { request: "roster", order: formula } : undefined,
  );
  const fighters = reply?.roster?.filter(({ record }) => record === table.fighterType).flatMap(({ rows }) => rows);
  if (!formula || !fighters?.some(({ turn }) => turn === null)) return null;
  return (
    <Callout>
      The Table can't {LOSSES[name]}, because <code>{`${name}: ${formula}`}</code> doesn't work for them. Mend it under{" "}
      <code>turns</code> in your <code>.workbench</code> file.
    </Callout>
  );
}
