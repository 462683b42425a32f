// Opens the workbench.

import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/parts.css";
import { render } from "preact";
import { App } from "./shell/App.tsx";
import { readTheme } from "./shell/ThemeButton.tsx";
import { readProjects } from "./store/projects.ts";

await Promise.all([readProjects(), readTheme()]);
const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
