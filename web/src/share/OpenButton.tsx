// Picks files, for those who don't drop them.

import { FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../ui/IconButton.tsx";
import { picked } from "./arrival.ts";
import { receive } from "./receive.ts";
import { showingRefusal } from "./refusal.ts";

export function OpenButton(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (): void => {
    if (!input.current?.files?.length) return;
    const arrivals = picked(input.current.files);
    input.current.value = "";
    void showingRefusal(() => receive(arrivals));
  };
  return (
    <>
      <IconButton
        icon={FolderOpen}
        label="Open rules, a zip, a spreadsheet or a fight"
        onClick={() => input.current?.click()}
      />
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}
