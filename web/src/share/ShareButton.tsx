// Hands the open project to the user.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { project } from "../store/current.ts";
import { downloadProject } from "./zip.ts";

export function ShareButton(): JSX.Element {
  return (
    <button type="button" class="button" onClick={() => project.value && downloadProject(project.value)}>
      <Download />
      Download
    </button>
  );
}
