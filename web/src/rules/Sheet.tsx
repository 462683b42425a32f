// The printable sheet. It is drawn in a frame that runs no scripts, since its text may be a stranger's.

import { Download, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { lookupEngine } from "../engine/engines.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { project, rules } from "../store/current.ts";
import { Answered } from "../ui/Answered.tsx";
import { download } from "../ui/download.ts";
import { Segmented } from "../ui/Segmented.tsx";

const CONTENTS = { usual: "For the table", house: "House rules only", all: "Everything" };

export function Sheet(): JSX.Element {
  const [contents, setContents] = useState<keyof typeof CONTENTS>("usual");
  const request = {
    request: "sheet",
    house_only: contents === "house",
    all: contents === "all",
    name: project.value?.name,
  } as const;
  const answer = useAnswer(lookupEngine, rules.value, request);
  const frame = useRef<HTMLIFrameElement>(null);
  const html = answer.reply?.html;
  return (
    <div class="sheet stack">
      <div class="row apart">
        <Segmented label="What the sheet holds" options={CONTENTS} value={contents} onChange={setContents} />
        <div class="row">
          <button
            type="button"
            class="button"
            disabled={!html}
            onClick={() => download("sheet.html", html ?? "", "text/html")}
          >
            <Download />
            Download
          </button>
          <button
            type="button"
            class="button primary"
            disabled={!html}
            onClick={() => frame.current?.contentWindow?.print()}
          >
            <Printer />
            Print
          </button>
        </div>
      </div>
      <Answered answer={answer}>
        {() => (
          <iframe ref={frame} class="fades" title="The sheet" sandbox="allow-same-origin allow-modals" srcdoc={html} />
        )}
      </Answered>
    </div>
  );
}
