// What is varied: one thing draws lines, and two a heat map.

import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Odds, Sweep } from "../store/odds.ts";
import { Field } from "../ui/Field.tsx";
import { focusOn } from "../ui/focus.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { LABELS } from "./questions.ts";
import type { Variable } from "./varied.ts";

interface Props {
  odds: Odds;
  variables: Variable[];
  onChange: (fields: Partial<Odds>) => void;
}

export function SweepsForm({ odds: { sweeps }, variables, onChange }: Props): JSX.Element {
  const add = (): void => {
    const unchosen = { name: "", values: "1..6", ...(variables.length > 0 && { path: [] }) };
    onChange({ sweeps: [...sweeps, unchosen] });
    focusOn(".sweep > :first-child > .input");
  };
  const replace = (at: number, changed: Sweep | undefined): void => {
    onChange({ sweeps: changed ? sweeps.with(at, changed) : sweeps.toSpliced(at, 1) });
    if (!changed) focusOn(".sweep-adding");
  };
  return (
    <section class="odds-option stack tight" aria-label={LABELS.for}>
      <div class="row apart">
        <h3>{LABELS.for}</h3>
        {sweeps.length < 2 && (
          <button type="button" class="sweep-adding button small" onClick={add}>
            <Plus />
            {sweeps.length === 0 ? "Vary something" : "Vary a second"}
          </button>
        )}
      </div>
      {sweeps.length === 0 && <p class="note">See how the odds change with a skill, a distance or a setting.</p>}
      {sweeps.map((sweep, at) => (
        <SweepRow
          key={at}
          sweep={sweep}
          variables={variables.filter(
            (one) => !sweeps.some((other) => other !== sweep && other.name === one.sweep.name),
          )}
          onChange={(changed) => replace(at, changed)}
        />
      ))}
      {sweeps.some(({ path }) => !path) && (
        <p class="note">
          The name is a setting of the game, or one that you put in a typed question, such as <code>n</code> in{" "}
          <code>d20 + n</code>.
        </p>
      )}
    </section>
  );
}

/** The value of the option for a typed name. No variable can have this name. */
const BY_NAME = "?";
/** With more to choose from, the roll or its argument is picked first. */
const LONGEST_LIST = 25;

interface RowProps {
  sweep: Sweep;
  variables: Variable[];
  onChange: (sweep: Sweep | undefined) => void;
}

function SweepRow({ sweep, variables, onChange }: RowProps): JSX.Element {
  const groups = Map.groupBy(variables, ({ group }) => group);
  const [wantedGroup, setGroup] = useState("");
  const own = variables.find((one) => sweep.path && one.sweep.name === sweep.name)?.group;
  const [first] = groups.keys();
  const shownGroup =
    variables.length > LONGEST_LIST ? (own ?? (groups.has(wantedGroup) ? wantedGroup : first)) : undefined;
  const pickGroup = (group: string): void => {
    setGroup(group);
    onChange({ name: "", path: [], values: sweep.values });
  };
  const isUnchosen = sweep.path?.length === 0;
  const pick = (name: string): void =>
    onChange(variables.find(({ sweep }) => sweep.name === name)?.sweep ?? { name: "", values: sweep.values });
  const typed = (key: "name" | "values", label: string, placeholder: string): JSX.Element => (
    <Field label={label}>
      <input
        class="input code"
        autocapitalize="off"
        placeholder={placeholder}
        value={sweep[key]}
        onInput={(event) => onChange({ ...sweep, [key]: event.currentTarget.value })}
      />
    </Field>
  );
  return (
    <div class="sweep">
      {shownGroup && (
        <Field label="Something about the">
          <select class="input" value={shownGroup} onChange={(event) => pickGroup(event.currentTarget.value)}>
            {[...groups.keys()].map((group) => (
              <option key={group}>{group}</option>
            ))}
          </select>
        </Field>
      )}
      {(variables.length > 0 || sweep.path) && (
        <Field label="What">
          <select
            class="input"
            value={sweep.path ? sweep.name : BY_NAME}
            onChange={(event) => pick(event.currentTarget.value)}
          >
            {isUnchosen && <option value="">Choose…</option>}
            {[...groups]
              .filter(([group]) => !shownGroup || group === shownGroup)
              .map(([group, members]) => (
                <optgroup key={group} label={group}>
                  {members.map(({ label, sweep: { name, path } }) => (
                    <option key={name} value={name}>
                      {path?.length === 2 && !shownGroup ? `${group}: ${label}` : label}
                    </option>
                  ))}
                </optgroup>
              ))}
            <option value={BY_NAME}>A name or a setting</option>
          </select>
        </Field>
      )}
      {!sweep.path && typed("name", "Name", "n")}
      {!isUnchosen && typed("values", "Values", "1 to 6, or 10, 20")}
      <IconButton icon={X} label="Stop varying it" onClick={() => onChange(undefined)} />
    </div>
  );
}
