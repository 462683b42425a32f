// Steps that many tests share.

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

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

/** In light and dark, and at a phone's width. */
export async function expectUsableEverywhere(page) {
  const size = page.viewportSize();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await page.setViewportSize(size);
}

/** Clicks a button, and gives the path of the file that it downloads, in the test's own folder. */
export async function downloadBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Opens files as the button in the bar does. Each is a path, or a `name`, a `mimeType` and a `buffer`. */
export async function bringIn(page, files) {
  await page.getByRole("banner").locator("input[type=file]").setInputFiles(files);
}
