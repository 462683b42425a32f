// The whole page: the bar, and the screen that the address names.

import type { JSX } from "preact";
import { PromptDialog } from "../fight/PromptDialog.tsx";
import { useLatestRules } from "../fight/state.ts";
import { Receiver } from "../share/Receiver.tsx";
import { StartScreen } from "../start/StartScreen.tsx";
import { projectId } from "../store/current.ts";
import { route } from "../store/route.ts";
import { Callout } from "../ui/Callout.tsx";
import { Notices } from "../ui/notices.tsx";
import { Screens } from "./Screens.tsx";
import { StorageWarning } from "./StorageWarning.tsx";
import { TopBar } from "./TopBar.tsx";
import "./shell.css";

export function App(): JSX.Element {
  useLatestRules();
  const screen = route.value?.screen;
  return (
    <>
      <TopBar />
      <StorageWarning />
      <main>
        {projectId.value && screen ? (
          <Screens key={projectId.value} shown={screen} />
        ) : (
          <div class="screen">
            {screen && (
              <Callout>
                That project is not in this browser. To send someone a project, use its Share button, and not the
                address.
              </Callout>
            )}
            <StartScreen />
          </div>
        )}
      </main>
      <PromptDialog />
      <Receiver />
      <Notices />
    </>
  );
}
