// Steps for those who have no mouse.

import { expect } from "@playwright/test";

/** More than any screen has. */
const MOST_STOPS = 150;

/** Tabs until a control has the focus, and sees that it shows that. */
export async function tabTo(page, control, key = "Tab", most = MOST_STOPS) {
  await control.waitFor({ state: "attached" });
  for (let stops = 0; stops < most; stops++) {
    if (await control.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(control).toBeFocused();
  await expect(control).toBeInViewport();
}

/** Tabs to a button or a link, and presses Enter. */
export async function activate(page, control, key = "Tab", most = MOST_STOPS) {
  await tabTo(page, control, key, most);
  await page.keyboard.press("Enter");
}

/** Tabs to a field, and types in place of its text. In a list, that picks the option which starts so. */
export async function typeInto(page, control, text, key = "Tab") {
  await tabTo(page, control, key);
  if (await control.evaluate((element) => "select" in element)) await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}
