// The Table, Rules and Console with no mouse. What is done every turn may take only a few presses of Tab.

import { activate, tabTo } from "./support/keyboard.ts";
import { expect, test } from "./support/test.ts";
import { openProject } from "./support/workbench.ts";

const HOUSE = `use dark-heresy

table weather on d4 { 1-3 => "Acid rain"; 4 => "Acid fog" }
`;

const named = (page, role, name) => page.getByRole(role, { name, exact: true });
const latest = (page) => page.getByRole("log", { name: "Log" }).getByRole("article").first();

test("two rounds of a fight", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": HOUSE }, "table");
  const { keyboard } = page;
  const button = (name) => named(page, "button", name);
  await activate(page, button("Add combatants"));
  await keyboard.type("Cultist");
  await activate(page, button("One more Cultist"));
  await tabTo(page, page.getByRole("searchbox"), "Shift+Tab");
  await keyboard.type("Acolyte");
  await activate(page, button("One more Acolyte"));
  await tabTo(page, page.getByLabel("Name for Acolyte"));
  await keyboard.type("Dask");
  await keyboard.press("Enter");
  await expect(page.getByRole("rowheader")).toHaveCount(2);
  await expect(button("Start fight")).toBeFocused();

  // An arrow opens a list that acts at once, and doesn't pick its first item.
  await activate(page, button(/^Dask, Weapon/));
  await tabTo(page, named(page, "combobox", "Dask, Wielding"));
  await keyboard.press("ArrowDown");
  await keyboard.type("Lasgun");
  await keyboard.press("Enter");
  await expect(latest(page)).toHaveText("Dask, Wielding: Lasgun");
  await expect(page.getByRole("log", { name: "Log" }).getByRole("article")).toHaveCount(3);
  await activate(page, button("Done"));

  await tabTo(page, named(page, "switch", "Real dice"));
  await keyboard.press("Space");
  await tabTo(page, page.getByRole("group", { name: "Who rolls real dice" }).getByLabel("Cultist"));
  await keyboard.press("Space");
  await activate(page, button("Back to the turn buttons"));
  await keyboard.press("Enter");
  const show = async (asked, face) => {
    await expect(page.getByRole("dialog").locator("form")).toContainText(asked);
    await keyboard.type(`${face}\n`);
  };
  await show("Cultist", 1);
  await show("Dask", 10);

  for (const round of [1, 2]) {
    for (const name of ["Dask", "Cultist"]) {
      await expect(page.getByText(`${name} has the turn in round ${round}`)).toBeVisible();
      await activate(page, button("Skip to the action"), "Tab", 1);
      await activate(page, button("Attack"), "Tab", 8);
      await show(`${name}, to hit`, 90);
      if (name === "Dask") await activate(page, button("No"), "Tab", 1);
      await expect(latest(page)).toContainText(`${name} misses`);
      await activate(page, button("Back to the turn buttons"), "Tab", 5);
      await keyboard.press("Enter");
    }
  }
  await expect(page.getByText("Dask has the turn in round 3")).toBeVisible();
  await activate(page, button("Undo"), "Shift+Tab", 2);
  await expect(page.getByText("Cultist has the turn in round 2")).toBeVisible();
});

test("a search, a roll on a table, and the Console's completion", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": HOUSE }, "rules");
  const { keyboard } = page;
  const details = page.getByRole("region", { name: "Details" });
  await tabTo(page, page.getByLabel("Search the rules"));
  await keyboard.type("weather\n");
  await activate(page, named(page, "button", "Roll 1d4"), "Tab", 2);
  await expect(details.locator("output")).toContainText(/weather\s+Acid/);
  await keyboard.press("Escape");
  await keyboard.type("stunned\n");
  await expect(details.getByRole("heading", { level: 2 })).toHaveText("Stunned");

  await keyboard.press("Escape");
  await activate(page, page.getByRole("link", { name: "Console" }), "Shift+Tab");
  const line = page.getByRole("textbox", { name: "Line" });
  await expect(line).toBeFocused();
  await keyboard.type("let zoë = Acoly");
  await keyboard.press("Tab");
  await expect(line).toHaveValue("let zoë = Acolyte");
  await keyboard.type("(fate: 7)\n");
  await expect(page.getByRole("article")).toHaveCount(2);
  await keyboard.type("11 * zoë.fa");
  await keyboard.press("Tab");
  await expect(line).toHaveValue("11 * zoë.fat");
  await expect(named(page, "button", "fatigue")).toBeVisible();
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect(page.getByRole("article").last()).toContainText("= 77");
  await keyboard.press("Shift+Tab");
  await expect(line).not.toBeFocused();
});
