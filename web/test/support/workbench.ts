// Steps that many tests share.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Stores a project as version 1 of the format has it, and opens it on a screen. */
export async function openProject(page, address, files, screen = "write") {
  const project = { format: 1, id: "test", revision: "first", name: "Test", folder: "test-rules", changed: 0, files };
  await page.goto(address);
  await expect(page.getByRole("main")).toBeVisible();
  await page.evaluate(async (project) => {
    const done = (request, event) => new Promise((resolve) => request.addEventListener(event, resolve));
    const opening = indexedDB.open("houserule");
    await done(opening, "success");
    const writing = opening.result.transaction("projects", "readwrite");
    writing.objectStore("projects").put(project);
    await done(writing, "complete");
    opening.result.close();
  }, project);
  await page.goto(`${address}#/test/${screen}`);
  await page.reload();
}

export async function goTo(page, screen) {
  await page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name: screen }).click();
}

/** Types a line at the Console, which must be showing, and gives its entry in the log. */
export async function typeLine(page, line) {
  const entries = page.getByRole("log", { name: "Console" }).getByRole("article");
  const input = page.getByRole("textbox", { name: "Line" });
  await input.fill(line);
  const count = await entries.count();
  await input.press("Enter");
  await expect(entries).toHaveCount(count + 1);
  return entries.last();
}

export async function expectAccessible(page) {
  // The printable sheet's frame runs no scripts, so axe can't look into it.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  const overflow = () => {
    const boxes = [document.documentElement, document.querySelector(".screen:not([hidden])")];
    return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
  };
  await expect.poll(() => page.evaluate(overflow)).toBe(0);
}
