// The way home, the project's name, and its screens.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { OpenButton } from "../share/OpenButton.tsx";
import { ShareButton } from "../share/ShareButton.tsx";
import { change, project } from "../store/current.ts";
import { linkTo, route, SCREENS } from "../store/route.ts";
import { ABOUT_SCREENS } from "./Screens.tsx";
import { ThemeButton } from "./ThemeButton.tsx";

export function TopBar(): JSX.Element {
  const open = project.value;
  useEffect(() => {
    document.title = open ? `${open.name} · houserule` : "houserule";
  }, [open?.name]);
  return (
    <header class="top-bar">
      <div class="top-bar-start">
        <a class="brand" href={linkTo(undefined)} aria-label="houserule: all projects" title="All projects">
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <path d="M16 3 29 13v16H3V13z" />
            <circle cx="10.5" cy="24" r="2.3" />
            <circle cx="16" cy="19" r="2.3" />
            <circle cx="21.5" cy="14" r="2.3" />
          </svg>
          <span>houserule</span>
        </a>
        {open && (
          <input
            class="input project-name"
            aria-label="Project name"
            placeholder="Unnamed"
            value={open.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        )}
      </div>
      {open && <ScreenLinks id={open.id} />}
      <div class="top-bar-end">
        <ThemeButton />
        <OpenButton />
        {open && <ShareButton />}
      </div>
    </header>
  );
}

function ScreenLinks({ id }: { id: string }): JSX.Element {
  return (
    <nav class="screen-links" aria-label="Screens">
      {SCREENS.map((screen) => {
        const { title, icon: Icon } = ABOUT_SCREENS[screen];
        const isShown = screen === route.value?.screen;
        return (
          <a key={screen} href={linkTo({ project: id, screen })} aria-current={isShown ? "page" : undefined}>
            <Icon />
            {title}
          </a>
        );
      })}
    </nav>
  );
}
