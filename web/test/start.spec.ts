import { expect, test } from "./support/test.ts";
import { expectAccessible, expectNoSidewaysScroll, openProject } from "./support/workbench.ts";

const worthOf = (page) => page.getByRole("region", { name: "What it is worth" });
const goHome = (page) => page.getByRole("link", { name: "all projects" }).click();

test("each game, and a blank one, opens on a rule with its chart", async ({ page, address }) => {
  await page.goto(address);
  const games = page.getByRole("region", { name: "Pick a game" }).getByRole("button");
  await expect(games).toHaveCount(7);
  for (let at = 0; at < 7; at++) {
    await games.nth(at).click();
    await expect(
      worthOf(page)
        .getByRole("status")
        .filter({ hasText: /^[+−][\d.]+ \w+ on average$/ }),
    ).toBeVisible();
    await expect(worthOf(page).getByRole("img").locator("svg")).toBeVisible();
    await goHome(page);
  }
  await page.getByRole("button", { name: "Show all 7" }).click();
  await expect(page.getByRole("region", { name: "Your projects" }).getByRole("link")).toHaveCount(7);
});

test("an example opens with its own match-up, and never over an earlier project", async ({ page, address }) => {
  await page.goto(address);
  for (const name of ["Fiercer Tearing", "Fiercer Tearing 2"]) {
    await page.getByRole("region", { name: "example" }).getByRole("button", { name: "Fiercer Tearing" }).click();
    await expect(page.getByLabel("Project name")).toHaveValue(name);
    await expect(worthOf(page).getByRole("combobox", { name: "Weapon" })).toHaveValue("Boltgun");
    await goHome(page);
  }
});

test("a project is renamed and deleted for good", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": "" });
  await goHome(page);
  const name = "<img src=x> & co";
  await page.getByRole("button", { name: "Rename Test" }).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(page.getByRole("button", { name: "A game of your own" })).toBeVisible();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 390, height: 800 });
  await expectNoSidewaysScroll(page);

  await page.getByRole("button", { name: `Delete ${name}` }).click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name })).toBeVisible();
  await page.getByRole("button", { name: `Delete ${name}` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name })).toBeHidden();
  await page.reload();
  await expect(page.getByRole("button", { name: "A game of your own" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Your projects" })).toBeHidden();
});
