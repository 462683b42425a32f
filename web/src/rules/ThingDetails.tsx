// One thing in full: whichever of rows, fields, steps, members and rule text it has.

import { PenLine } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { wordsFor } from "../chart/series.ts";
import { lookupEngine } from "../engine/engines.ts";
import type { Listed, Slot, Thing } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { rules, showInEditor } from "../store/current.ts";
import { Problems } from "../ui/Problems.tsx";
import { Quoted } from "../ui/Quoted.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { asTitle } from "../ui/words.ts";
import { TableRoll } from "./TableRoll.tsx";
import { TableRows } from "./TableRows.tsx";
import { keyOf, plainKindOf } from "./things.ts";

type Follow = (name: string, sort: string) => void;

export function ThingDetails({ listed, follow }: { listed: Listed; follow: Follow }): JSX.Element {
  const { reply, problems } = useAnswer(lookupEngine, rules.value, { request: "show", name: listed.name });
  const thing = reply?.things?.find((thing) => keyOf(thing) === keyOf(listed));
  const origin = thing?.origin;
  return (
    <article class="thing stack">
      <header class="row apart">
        <div class="row">
          <h2>{asTitle(listed.name)}</h2>
          <span class="badge">{plainKindOf(listed)}</span>
          {listed.house && <span class="badge accent">Yours</span>}
        </div>
        {origin && (
          <button type="button" class="button quiet small" onClick={() => showInEditor(origin.file, origin.line)}>
            <PenLine />
            See how it is written
          </button>
        )}
      </header>
      {listed.description && (
        <p>
          <Quoted text={listed.description} />
        </p>
      )}
      {thing ? <Parts thing={{ ...listed, ...thing }} follow={follow} /> : <Problems problems={problems} most={1} />}
    </article>
  );
}

function Parts({ thing, follow }: { thing: Listed & Partial<Thing>; follow: Follow }): JSX.Element {
  const { name, die, rows, columns, fields, parameters = [], steps, members, source, held_by, entries } = thing;
  const links = (names: string[], sort: string): JSX.Element => (
    <p class="row">
      {[...new Set(names)].map((name) => (
        <button key={name} type="button" class="link" onClick={() => follow(name, sort)}>
          {name}
        </button>
      ))}
    </p>
  );
  const step = (title: string, description: string, attached: { rule: string }[] = []): JSX.Element | null =>
    description || attached.length > 0 ? (
      <div key={title}>
        <dt>{asTitle(title)}</dt>
        <dd>
          <Quoted text={description} />
          {links(
            attached.map(({ rule }) => rule),
            "rule",
          )}
        </dd>
      </div>
    ) : null;
  return (
    <>
      {die && <TableRoll table={name} die={die} parameters={parameters} />}
      {rows && <TableRows name={name} die={die} columns={columns} rows={rows} />}
      {thing.value !== undefined && !fields && <p class="thing-value">{wordsFor(thing.value)}</p>}
      {fields && <Slots slots={fields} />}
      {!rows && parameters.length > 0 && (
        <Section title="It takes">
          <Slots slots={parameters} />
        </Section>
      )}
      {steps && (
        <Section title="Its steps, and the rules that change each">
          <dl class="thing-facts">
            {step("before it", "", thing.before)}
            {steps.map(({ name, type, description, instead, on }) =>
              step(name, description || type, [...instead, ...on]),
            )}
            {step("after it", "", thing.after)}
          </dl>
        </Section>
      )}
      {members && <dl class="thing-facts">{members.map(({ name, description }) => step(name, description || " "))}</dl>}
      {held_by && held_by.length > 0 && <Section title="Who has it">{links(held_by, "entry")}</Section>}
      {entries && entries.length > 0 && <Section title="Ready-made">{links(entries, "entry")}</Section>}
      {source && !rows && (
        <details open={!thing.description}>
          <summary class="note">Its rule text</summary>
          <Scroller label="Rule text" class="thing-source">
            <pre>{[source, ...(thing.extensions ?? [])].join("\n\n")}</pre>
          </Scroller>
        </details>
      )}
    </>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Slots({ slots }: { slots: Slot[] }): JSX.Element {
  return (
    <dl class="thing-facts">
      {slots.map(({ name, type, value, default: usual, description }) => (
        <div key={name}>
          <dt>{asTitle(name)}</dt>
          <dd>
            {value === undefined ? <code>{usual === undefined ? type : `${type} = ${usual}`}</code> : wordsFor(value)}
            <p class="note">
              <Quoted text={description} />
            </p>
          </dd>
        </div>
      ))}
    </dl>
  );
}
