import { expect, test } from "./support/test.ts";
import { expectUsableEverywhere, goTo, openProject } from "./support/workbench.ts";

const HOUSE = `use dark-heresy

## What the sky is doing.
table weather on d4 { 1-3 => "Acid rain"; 4 => "Acid fog" }
`;

test.beforeEach(async ({ page, address }) => {
  await openProject(page, address, { "house.rules": HOUSE }, "rules");
});

test("anything can be looked up, and a table rolls at a click", async ({ page }) => {
  const details = page.getByRole("region", { name: "Details" });
  await page.getByLabel("Search the rules").fill("razorsharp");
  await page.keyboard.press("Enter");
  await expect(details).toContainText('quality "Razor Sharp"');

  await page.getByLabel("Search the rules").fill("sky doing");
  await page.getByRole("button", { name: "Weather" }).click();
  await expect(details.getByRole("row", { name: /1-3 .*Acid rain.* 75%/ })).toBeVisible();
  await details.getByRole("button", { name: "Roll 1d4" }).click();
  await expect(details.locator("output")).toContainText("Acid");
  await expect(details.locator("output")).not.toContainText("seed");
  await expectUsableEverywhere(page);
  await goTo(page, "Console");
  await expect(page.getByRole("log", { name: "Console" })).toContainText("roll weather");
});

test("the sheet has the house rules, and the manual can be searched and followed", async ({ page }) => {
  await page.getByLabel("Printable sheet").check();
  await expect(page.getByTitle("The sheet", { exact: true })).toHaveAttribute("srcdoc", /Acid fog/);
  await expect(page.getByTitle("The sheet", { exact: true })).toHaveAttribute("srcdoc", /from Test marked/);
  await expectUsableEverywhere(page);

  await page.getByLabel("Manual", { exact: true }).check();
  const details = page.getByRole("region", { name: "Details" });
  await page.getByLabel("Search the manual").fill("tables threshold");
  await page.getByRole("button", { name: "Tables", exact: true }).first().click();
  await expect(details).toContainText("rolls the table's die");
  await expectUsableEverywhere(page);
});
