// Steps in the Write screen's editor, which must be showing.

import { expect } from "@playwright/test";

export function editorOf(page) {
  return page.getByRole("textbox", { name: /^Text of / });
}

/** Puts this in place of the whole text of the file that is showing, as a paste would. */
export async function setText(page, text) {
  await editorOf(page).press("ControlOrMeta+a");
  await editorOf(page).evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Only for a text that fits on the screen, since the editor draws no more. */
export async function expectText(page, text) {
  await expect.poll(async () => (await editorOf(page).locator(".cm-line").allTextContents()).join("\n")).toBe(text);
}
