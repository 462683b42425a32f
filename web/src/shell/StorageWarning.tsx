// Says so when work is not being kept, and offers it as a download.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { downloadProject } from "../share/zip.ts";
import { storageFault } from "../store/database.ts";
import { projects, unstored } from "../store/projects.ts";
import { Callout } from "../ui/Callout.tsx";

const REASONS = {
  refused: "This browser does not let the page keep anything, so your work will be gone when you close or reload it.",
  full: "This browser's storage is full, so your latest changes are not kept. Deleting an old project makes room.",
  newer: "A newer houserule has used this browser's storage, so this one can't keep your work. Open the newer one.",
};

export function StorageWarning(): JSX.Element | null {
  const fault = storageFault.value;
  useEffect(() => {
    // A write that has not reached the storage yet could be lost with the page, as one that failed would be.
    const confirmLeaving = (event: Event): void => {
      if (unstored.size > 0) event.preventDefault();
    };
    addEventListener("beforeunload", confirmLeaving);
    return () => removeEventListener("beforeunload", confirmLeaving);
  }, []);
  if (!fault) return null;
  return (
    <aside class="storage-warning" aria-label="Storage">
      <Callout isError>
        <div class="row apart">
          <p>{REASONS[fault]}</p>
          {projects.value
            .filter(({ id }) => unstored.has(id))
            .map((project) => (
              <button key={project.id} type="button" class="button small" onClick={() => downloadProject(project)}>
                Download “{project.name}”
              </button>
            ))}
        </div>
      </Callout>
    </aside>
  );
}
