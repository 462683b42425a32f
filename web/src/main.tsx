// Opens the workbench.

import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/parts.css";
import { render } from "preact";
import { engineModule } from "./engine/module.ts";
import { openSharedLink } from "./share/link.ts";
import { openOwnParcel } from "./share/page.ts";
import { refusal, showingRefusal } from "./share/refusal.ts";
import { App } from "./shell/App.tsx";
import { readTheme } from "./shell/ThemeButton.tsx";
import { readProjects } from "./store/projects.ts";

engineModule.catch(() => {
  refusal.value =
    "This copy of houserule is cut off or damaged, or this browser is too old for it. Get it again, or update the browser.";
});
await Promise.all([readProjects(), readTheme()]);
await showingRefusal(openSharedLink);
await showingRefusal(openOwnParcel);
addEventListener("hashchange", () => void showingRefusal(openSharedLink));

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
