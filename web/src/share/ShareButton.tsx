// Opens the ways to take a project out of this browser.

import { Share2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { project } from "../store/current.ts";
import { ShareDialog } from "./ShareDialog.tsx";

export function ShareButton(): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setIsOpen(true)}>
        <Share2 />
        Share
      </button>
      {isOpen && project.value && <ShareDialog project={project.value} onClose={() => setIsOpen(false)} />}
    </>
  );
}
