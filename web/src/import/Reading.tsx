// How a spreadsheet is read, live as the choices change. Nothing is added until the user says so.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import type { Reply } from "../engine/protocol.ts";
import { isPasted } from "../share/arrival.ts";
import { files, rules, showInEditor, writeFile } from "../store/current.ts";
import { notify } from "../ui/notices.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { Working } from "../ui/Working.tsx";
import { Cells } from "./Cells.tsx";
import { ChoicesForm } from "./ChoicesForm.tsx";
import { type Choices, forTheForm, importRequest, LABELS, likelyRecord, NO_CHOICES } from "./choices.ts";

interface Props {
  file: string;
  bytes: number[];
  onDone: () => void;
  /** Goes back to the cells, where they can be changed here. */
  onEdit: (() => void) | undefined;
}

export function Reading({ file, bytes, onDone, onEdit }: Props): JSX.Element {
  const [chosen, setChosen] = useState<Choices | undefined>(undefined);
  const [read, setRead] = useState<{ of: unknown[]; reply: Reply<"import"> } | undefined>(undefined);
  const [stopper, setStopper] = useState(new AbortController());
  const [world, choices] = [rules.value, chosen ?? NO_CHOICES];

  // Not `useAnswer`: a reply with errors has a preview too, and an older reply must never be what is added.
  useEffect(() => {
    const [outdated, stop] = [new AbortController(), new AbortController()];
    setStopper(stop);
    const options = { outdated: outdated.signal, stop: stop.signal };
    void lookupEngine.ask(world, importRequest(file, bytes, choices), options).then((reply) => {
      if (outdated.signal.aborted) return;
      const record = !chosen && reply.preview && likelyRecord(reply.preview);
      if (record) setChosen({ ...NO_CHOICES, record });
      else setRead({ of: [world, choices], reply });
    });
    return () => outdated.abort();
  }, [world, choices]);

  const isBusy = read?.of[0] !== world || read.of[1] !== choices;
  const { preview, names, text = "", problems = [] } = read?.reply ?? {};
  const add = (): void => {
    const name = addFile((isPasted(file) && choices.record) || file, choices.record ? "yaml" : "rules", text);
    showInEditor(`${world.folder}/${name}`, 1);
    onDone();
  };
  const addEmptyRules = async (): Promise<void> => {
    const reply = await lookupEngine.ask(world, { ...importRequest(file, bytes, choices), empty_rules: true });
    if (reply.names) notify(`${addFile(file, "rules", reply.text)} has empty rules for you to fill in.`);
    else setRead({ of: [world, choices], reply });
  };
  return (
    <div class="import-reading stack" aria-busy={isBusy}>
      {preview && <ChoicesForm preview={preview} choices={choices} onChange={setChosen} />}
      {preview && <Cells preview={preview} choices={choices} onChange={setChosen} />}
      <Problems problems={problems.map((problem) => forTheForm(problem, file))} />
      {names && (
        <Scroller label="What will be added" class="import-result">
          <pre>{text}</pre>
        </Scroller>
      )}
      <div class="row end import-actions">
        <Working work={{ isBusy, stop: () => stopper.abort() }} />
        {onEdit && (
          <button type="button" class="button" onClick={onEdit}>
            Edit the cells
          </button>
        )}
        {problems.some(({ retry_with }) => retry_with?.some(({ field }) => field === "empty_rules")) && (
          <button type="button" class="button" onClick={addEmptyRules}>
            {LABELS["empty-rules"]}
          </button>
        )}
        <button type="button" class="button primary" disabled={isBusy || !names} onClick={add}>
          {names ? `Add ${names.length === 1 ? names[0] : `all ${names.length}`}` : "Add"}
        </button>
      </div>
    </div>
  );
}

/** Under the spreadsheet's own name, numbered if that is taken. */
function addFile(source: string, ending: string, text: string): string {
  const stem = (source.replace(/\.\w+$/, "").match(/[\p{L}\p{N}]+/gu) ?? ["imported"]).join("-").toLowerCase();
  let name = `${stem}.${ending}`;
  for (let number = 2; name in files.peek(); number++) name = `${stem}-${number}.${ending}`;
  writeFile(name, text);
  return name;
}
