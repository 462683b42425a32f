// Tells a tab when it should read the storage again, as another may have written to it.

const channel = new BroadcastChannel("houserule");

export function tellOtherTabs(about: "projects" | "log"): void {
  channel.postMessage(about);
}

export function onOtherTabs(about: "projects" | "log", read: () => void): void {
  channel.addEventListener("message", ({ data }) => data === about && read());
  // A tab that was asleep may have missed messages.
  document.addEventListener("visibilitychange", () => document.hidden || read());
}
