// A project as a link, as a page of its own, or as files for the command line.

import { Check, Copy, Download } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Project } from "../store/project.ts";
import { route } from "../store/route.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { Switch } from "../ui/Switch.tsx";
import { downloadFight } from "./fight-file.ts";
import { linkWith } from "./link.ts";
import { pageWith } from "./page.ts";
import { wrap } from "./parcel.ts";
import { downloadProject } from "./zip.ts";
import "./share.css";

/** Many chat programs take no longer a message. */
const LONG_LINK = 2000;

export function ShareDialog({ project, onClose }: { project: Project; onClose: () => void }): JSX.Element {
  const [withFight, setWithFight] = useState(false);
  const [wrapped, setWrapped] = useState<{ parcel: string; withFight: boolean } | undefined>(undefined);
  useEffect(
    () =>
      void wrap({ ...project, sharedFrom: route.peek()?.screen }, withFight).then((parcel) =>
        setWrapped({ parcel, withFight }),
      ),
    [project, withFight],
  );
  const parcel = wrapped?.withFight === withFight ? wrapped.parcel : undefined;
  const { fight, folder } = project;
  const link = <Link key={parcel} link={parcel ? linkWith(parcel) : ""} />;
  return (
    <Dialog title="Share" onClose={onClose}>
      <p class="muted">Whoever opens it gets a copy of their own. Your later changes don't reach them.</p>
      {fight && <Switch label="With the fight as it stands" isOn={withFight} onChange={setWithFight} />}
      {!isLocal() && link}
      <Way title="One file" about="The workbench with your rules inside. It opens in any browser, with no internet.">
        <DownloadButton
          label="page"
          onClick={parcel ? () => download(`${folder}.html`, pageWith(parcel), "text/html") : undefined}
        />
      </Way>
      {isLocal() && link}
      <Way title="A backup" about="Drop it on this page to bring it back, or unzip it for the command line.">
        <DownloadButton label="zip" onClick={() => downloadProject(project)} />
        {fight && <DownloadButton label="fight" onClick={() => downloadFight(fight.saved)} />}
      </Way>
    </Dialog>
  );
}

function isLocal(): boolean {
  return location.protocol === "file:";
}

function Link({ link }: { link: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [isCopied, setIsCopied] = useState(false);
  // Where the browser gives no clipboard, the link is left selected for the user to copy.
  const copy = (): void => {
    input.current?.select();
    navigator.clipboard?.writeText(link).then(
      () => setIsCopied(true),
      () => setIsCopied(false),
    );
  };
  const about = isLocal()
    ? "This page is a file on your computer, so its link works only here. Send the file above instead."
    : link.length > LONG_LINK
      ? "It is long, and some chat programs will cut it off. The file below is safer."
      : "Your rules are in the link itself. Nothing is sent to a server.";
  return (
    <Way title="A link" about={about}>
      <input ref={input} class="input" aria-label="Link" readOnly value={link} />
      <button type="button" class="button primary" disabled={!link} onClick={copy}>
        {isCopied ? <Check /> : <Copy />}
        {isCopied ? "Copied" : "Copy"}
      </button>
    </Way>
  );
}

function Way({ title, about, children }: { title: string; about: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="share-way stack tight">
      <h3>{title}</h3>
      <p class="note">{about}</p>
      <div class="row">{children}</div>
    </section>
  );
}

function DownloadButton({ label, onClick }: { label: string; onClick: (() => void) | undefined }): JSX.Element {
  return (
    <button type="button" class="button" disabled={!onClick} onClick={onClick}>
      <Download />
      Download the {label}
    </button>
  );
}
