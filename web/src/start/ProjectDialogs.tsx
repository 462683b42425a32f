// Renaming a project, and deleting one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { downloadProject } from "../share/zip.ts";
import type { Project } from "../store/project.ts";
import { changeProject, deleteProject } from "../store/projects.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Field } from "../ui/Field.tsx";

interface Props {
  project: Project;
  onClose: () => void;
}

export function RenameDialog({ project, onClose }: Props): JSX.Element {
  const [name, setName] = useState(project.name);
  const rename = (event: Event): void => {
    event.preventDefault();
    changeProject(project.id, { name: name.trim() });
    onClose();
  };
  return (
    <Dialog title="Rename the project" onClose={onClose}>
      <form class="stack" onSubmit={rename}>
        <Field label="Name">
          <input
            class="input"
            autofocus
            required
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        <div class="row end">
          <button type="submit" class="button primary">
            Rename
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function DeleteDialog({ project, onClose }: Props): JSX.Element {
  return (
    <Dialog title={`Delete “${project.name || "Unnamed"}”?`} onClose={onClose}>
      <p>Its rules and its fight are kept only in this browser, so this can’t be undone.</p>
      <div class="row end">
        <button type="button" class="button" onClick={() => downloadProject(project)}>
          Download a copy
        </button>
        <button type="button" class="button" autofocus onClick={onClose}>
          Keep it
        </button>
        <button type="button" class="button danger" onClick={() => void deleteProject(project.id)}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}
