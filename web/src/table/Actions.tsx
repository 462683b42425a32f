// What someone does: any procedure as a form, with its chances.

import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormProcedure } from "../engine/protocol.ts";
import { ArgumentsForm } from "../form/ArgumentsForm.tsx";
import { callText, lacking, withArgument } from "../form/given.ts";
import { Hint } from "../form/Hint.tsx";
import { ProcedurePicker } from "../form/ProcedurePicker.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { act } from "./act.ts";
import { Chances } from "./Chances.tsx";
import { placeOf, useArguments } from "./use-arguments.ts";
import type { Table } from "./use-table.ts";

export function Actions({ table }: { table: Table }): JSX.Element {
  const { first, stock } = table;
  const { procedures } = stock.catalogue;
  const [picked, setPicked] = useState<string>();
  const procedure = procedures.find(({ text }) => text === picked) ?? first[0] ?? procedures[0];
  if (!procedure) {
    return (
      <Empty icon={Dices} title="Nothing to roll yet">
        <p class="muted">Each procedure that you add on the Write screen becomes a form here.</p>
      </Empty>
    );
  }
  const others = procedures.filter(
    (one) => !first.includes(one) && !table.hidden.includes(one.text) && canBeFilledIn(one),
  );
  return (
    <section class="card stack actions" aria-label="Action">
      <div class="row">
        <Segmented
          label="What happens"
          options={Object.fromEntries(first.map(({ text, label }) => [text, label]))}
          value={procedure.text}
          onChange={setPicked}
        />
        {others.length > 0 && (
          <ProcedurePicker
            label="Something else"
            prompt="Something else…"
            procedures={others}
            value={others.includes(procedure) ? procedure.text : undefined}
            onChange={setPicked}
          />
        )}
      </div>
      <ActionForm key={procedure.text} table={table} procedure={procedure} />
    </section>
  );
}

function ActionForm({ table, procedure }: { table: Table; procedure: FormProcedure }): JSX.Element {
  const { stock, acting } = table;
  const [given, setGiven] = useArguments(stock, procedure, acting?.place);
  const call = callText(procedure, given);
  const submit = (event: Event): void => {
    event.preventDefault();
    const who = Object.values(given)
      .flatMap((one) => placeOf(stock.places, one) ?? [])
      .filter(({ owner }) => !owner);
    const title = [procedure.label, who.map(({ label }) => label).join(" → ")].filter(Boolean).join(": ");
    if (call) void act(table, call, title);
    // Bystanders picked for one roll would otherwise be caught by the next.
    const bystanders = procedure.parameters.filter(
      ({ required, shape }) => !required && shape.sort === "list" && shape.item.sort === "record",
    );
    setGiven(bystanders.reduce((all, { name }) => withArgument(all, name, undefined), given));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <Hint class="note" text={procedure.description} />
      <ArgumentsForm stock={stock} procedure={procedure} value={given} onChange={setGiven} />
      {call ? (
        <Chances procedure={procedure} call={call} />
      ) : (
        <p class="note">Still to fill in: {lacking(procedure, given).join(", ")}.</p>
      )}
      <div class="action-foot">
        <button type="submit" class="button primary" disabled={!call}>
          <Dices /> {procedure.label}
        </button>
      </div>
    </form>
  );
}

/** One that needs another roll's result is only for the rules to use. */
function canBeFilledIn({ parameters }: FormProcedure): boolean {
  return !parameters.some(({ required, shape }) => required && shape.sort === "other");
}
