// What someone does: any procedure as a form, with its chances, and how its dice and questions are handled.

import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormProcedure } from "../engine/protocol.ts";
import { ArgumentsForm } from "../form/ArgumentsForm.tsx";
import { callText, lacking, withArgument } from "../form/given.ts";
import { gist } from "../form/inputs.ts";
import { ProcedurePicker } from "../form/ProcedurePicker.tsx";
import { change, project } from "../store/current.ts";
import { Empty } from "../ui/Empty.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { Switch } from "../ui/Switch.tsx";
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
  const others = procedures.filter((one) => !first.includes(one) && !table.hidden.includes(one.text));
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

function ActionForm({ table: { stock, acting }, procedure }: { table: Table; procedure: FormProcedure }): JSX.Element {
  const [given, setGiven] = useArguments(stock, procedure, acting?.place);
  const call = callText(procedure, given);
  const submit = (event: Event): void => {
    event.preventDefault();
    const who = Object.values(given)
      .flatMap((one) => placeOf(stock.places, one) ?? [])
      .filter(({ owner }) => !owner);
    const title = [procedure.label, who.map(({ label }) => label).join(" → ")].filter(Boolean).join(": ");
    if (call) void act(call, title);
    // Bystanders picked for one roll would otherwise be caught by the next.
    const bystanders = procedure.parameters.filter(
      ({ required, shape }) => !required && shape.sort === "list" && shape.item.sort === "record",
    );
    setGiven(bystanders.reduce((all, { name }) => withArgument(all, name, undefined), given));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {procedure.description && (
        <p class="note">
          <Quoted text={gist(procedure.description)} />
        </p>
      )}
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
        <Switch
          label="Real dice"
          isOn={project.value?.usesRealDice ?? false}
          onChange={(usesRealDice) => change({ usesRealDice })}
        />
        <Switch
          label="Ask for choices"
          isOn={project.value?.asksQuestions ?? false}
          onChange={(asksQuestions) => change({ asksQuestions })}
        />
      </div>
    </form>
  );
}
