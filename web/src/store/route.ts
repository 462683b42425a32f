// Which project and screen are showing. They are in the address, so that a reload and the Back button work.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

export const SCREENS = ["write", "odds", "table", "rules", "console"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  project: string;
  screen: Screen;
}

const fragment = signal(location.hash);
addEventListener("hashchange", () => {
  fragment.value = location.hash;
});

/** `undefined` on the Start screen. */
export const route: ReadonlySignal<Route | undefined> = computed(() => {
  const [mark, project, name] = fragment.value.split("/");
  const screen = screenCalled(name);
  return mark === "#" && project && screen ? { project, screen } : undefined;
});

export function screenCalled(name: string | undefined): Screen | undefined {
  return SCREENS.find((screen) => screen === name);
}

export function linkTo(to: Route | undefined): string {
  return to ? `#/${to.project}/${to.screen}` : "#/";
}

export function goTo(to: Route | undefined): void {
  location.hash = linkTo(to);
  fragment.value = location.hash;
}

/** As `goTo`, but the Back button will not lead to the present address. */
export function replaceRoute(to: Route | undefined): void {
  history.replaceState(null, "", linkTo(to));
  fragment.value = location.hash;
}
