// What has happened, the latest first. Each roll opens into its full trace.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { log } from "../fight/log.ts";
import { downloadFight } from "../share/fight-file.ts";
import { project } from "../store/current.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Entry } from "./Entry.tsx";

const PAGE = 30;

export function Log(): JSX.Element {
  const [most, setMost] = useState(PAGE);
  // A line typed at the Console is of interest here only if it changed the fight.
  const entries = log.value.filter(({ title, before, isUndone }) => title ?? before ?? isUndone);
  const saved = project.value?.fight?.saved;
  return (
    <section class="table-log" aria-label="What has happened">
      <div class="row apart">
        <h2>What has happened</h2>
        {saved && (
          <IconButton icon={Download} label="Download the fight" isSmall onClick={() => downloadFight(saved)} />
        )}
      </div>
      {entries.length === 0 && (
        <p class="note">Each roll is told here, and opens to show every step and rule behind it.</p>
      )}
      <div role="log" aria-label="Log">
        {entries
          .slice(-most)
          .toReversed()
          .map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
      </div>
      {entries.length > most && (
        <button type="button" class="button quiet" onClick={() => setMost(most + PAGE)}>
          Show earlier
        </button>
      )}
    </section>
  );
}
