// Short messages at the foot of the page. They stay until they are dismissed or the next one comes.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "./IconButton.tsx";

const notice = signal<string | undefined>(undefined);

export function notify(text: string | undefined): void {
  notice.value = text;
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notice.value && (
        <div class="notice card row">
          <p>{notice.value}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => notify(undefined)} />
        </div>
      )}
    </div>
  );
}
