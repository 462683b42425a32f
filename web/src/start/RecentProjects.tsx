// The projects in this browser, the latest changed first.

import { Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { downloadProject } from "../share/zip.ts";
import type { Project } from "../store/project.ts";
import { changeProject, deleteProject, projects } from "../store/projects.ts";
import { linkTo } from "../store/route.ts";
import { DeleteDialog } from "../ui/DeleteDialog.tsx";
import { focusOn } from "../ui/focus.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { NameDialog } from "../ui/NameDialog.tsx";

/** More than this would push the games off the first screen. */
const FIRST_SHOWN = 4;

export function RecentProjects(): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const all = projects.value;
  return (
    <section class="stack" aria-labelledby="recent">
      <div class="row apart">
        <h2 id="recent">Your projects</h2>
        {all.length > FIRST_SHOWN && (
          <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${all.length}`}
          </button>
        )}
      </div>
      <ul class="recent card">
        {(showsAll ? all : all.slice(0, FIRST_SHOWN)).map((project) => (
          <ProjectRow key={project.id} project={project} />
        ))}
      </ul>
    </section>
  );
}

function ProjectRow({ project }: { project: Project }): JSX.Element {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const name = project.name || "Unnamed";
  return (
    <li>
      <a href={linkTo({ project: project.id, screen: "write" })}>
        <strong>{name}</strong>
        <span class="note">
          {new Date(project.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </span>
      </a>
      <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setDialog("rename")} />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setDialog("delete")} />
      {dialog === "rename" && (
        <NameDialog
          title="Rename the project"
          verb="Rename"
          first={project.name}
          onName={(name) => void changeProject(project.id, { name })}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          name={name}
          warning="Its rules and its fight are kept only in this browser, so this can’t be undone."
          onDelete={() => void deleteProject(project.id).then(() => focusOn("main"))}
          onClose={close}
        >
          <button type="button" class="button" onClick={() => downloadProject(project)}>
            Download a copy
          </button>
        </DeleteDialog>
      )}
    </li>
  );
}
