import { setText } from "./support/editor.ts";
import { expect, test } from "./support/test.ts";
import { expectAccessible, openProject } from "./support/workbench.ts";

// Against armour 2, a d6 does 0, 0, 1, 2, 3 or 4 damage.
const GAME = `kind quality
record Weapon { damage: dice = 1d6, qualities: [quality] = [] }
record Fighter { armour = 0 }
`;
const STRIKE = `procedure strike(weapon: Weapon, target: Fighter, charging = false) {
  step rolled = roll weapon.damage
  step damage = max(0, rolled - target.armour)
  step wounded = damage > 0
}
`;
const ENTRIES = "Weapon:\n  Club: {}\nFighter:\n  Guard: { armour: 2 }\n  Peasant: {}\n";
const SAID = "match_up: { procedure: strike, arguments: { weapon: Club, target: Guard }, step: damage }";
const HEAVY = "quality Heavy(x = 2) { on strike.rolled { rolled += x } }\n";

async function open(page, address, rules) {
  const files = { "house.rules": rules, "game.rules": GAME + STRIKE, "gear.yaml": ENTRIES, "game.workbench": SAID };
  await openProject(page, address, files);
  return page.getByRole("region", { name: "What it is worth" });
}

test("the match-up can be changed, and outlives a reload", async ({ page, address }) => {
  const worth = await open(page, address, HEAVY);
  await expect(worth).toContainText("+1.83 damage on average");
  await worth.getByText("As a table").click();
  await expect(worth.getByRole("row", { name: "4 16.7% 50%" })).toBeVisible();
  await worth.getByLabel("Chart", { exact: true }).selectOption("Wounded");
  await expect(worth).toContainText("66.7% → 100% chance of wounded");
  await worth.getByLabel("Chart", { exact: true }).selectOption("Damage");
  await worth.getByRole("combobox", { name: "Target" }).selectOption("Peasant");
  await worth.getByLabel("Rating").fill("5");
  await expect(worth).toContainText("+5 damage on average");
  await page.reload();
  await expect(worth).toContainText("From 3.5 to 8.5");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await worth.getByLabel("Rating").fill("oops");
  await expect(worth.getByText("Out of date")).toBeVisible();
  await expect(worth).toContainText("From 3.5 to 8.5");
  await worth.getByRole("button", { name: "Back to the usual" }).click();
  await expect(worth).toContainText("+1.83 damage on average");
});

test("a rule that the match-up does not fire says so", async ({ page, address }) => {
  const worth = await open(page, address, "quality Lance { on strike.damage when charging { damage += 3 } }");
  await expect(worth).toContainText("Lance never fired");
  await worth.locator("summary", { hasText: "Charging" }).click();
  await worth.getByLabel("Charging").selectOption("yes");
  await expect(worth).toContainText("+3 damage on average");
});

test("odds that are too large to work out are estimated, and marked", async ({ page, address }) => {
  const rules = "rule Swarm { on strike.damage { damage += sum(distinct(roll(12d100).faces)) } }";
  const worth = await open(page, address, rules);
  await expect(worth.getByText("Estimate from 20,000 rolls")).toBeVisible();
  await expect(worth).toContainText("give or take");
});

test("the chart follows the typing and the cursor, and stays while the rules are broken", async ({ page, address }) => {
  const worth = await open(page, address, HEAVY);
  await expect(worth).toContainText("+1.83 damage on average");
  await page.getByRole("button", { name: "house.rules", exact: true }).click();
  await setText(page, `${HEAVY}\nrule Lucky { on strike.damage { damage += 1 } }`);
  await expect(worth).toContainText("+1 damage on average");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "0"]) await page.keyboard.press(key);
  await expect(worth).toContainText("+10 damage on average");

  await page.keyboard.type(" +");
  await expect(worth.getByText("Out of date")).toBeVisible();
  await expect(page.getByRole("region", { name: "Problems" })).toContainText("1 error");
  await expect(worth.getByRole("alert")).toBeHidden();
  await expect(worth).toContainText("+10 damage on average");
  await page.keyboard.type(" 2");
  await expect(worth).toContainText("+12 damage on average");
  await expect(worth.getByText("Out of date")).toBeHidden();

  await page.keyboard.press("ControlOrMeta+Home");
  await expect(worth.getByRole("heading", { name: "Heavy" })).toBeVisible();
});

test("a procedure, a table, a setting and a change to an entry are each charted", async ({ page, address }) => {
  const worth = await open(page, address, HEAVY);
  await page.getByRole("button", { name: "house.rules", exact: true }).click();
  await setText(page, `${HEAVY}procedure stat() { step total = roll 3d6 }`);
  await expect(worth).toContainText("10.5 total on average");
  await setText(page, `${HEAVY}setting luck = 2`);
  await expect(worth).toContainText("No rule or procedure reads luck yet");
  await setText(page, `${HEAVY}rule Lucky { on strike.damage { damage += luck } }\nsetting luck = 3`);
  await expect(worth).toContainText(/Lucky.*uses luck.*\+3 damage on average/);
  await setText(page, `${HEAVY}table weather on d4 { 1-3 => "rain"; 4 => "sun" }`);
  await expect(worth).toContainText("75% chance that result is rain");

  await openProject(page, address, { "house.rules": "use dark-heresy", "a.yaml": "" });
  await page.getByRole("button", { name: "a.yaml", exact: true }).click();
  await setText(page, "Weapon:\n  Boltgun:\n    change: { damage: 2d10+5 }");
  await expect(worth).toContainText(/Boltgun.*\+[\d.]+ \w+ on average.*Before your change/);
});

test("entries are started from the game's own, and weighed at once", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": "use dark-heresy\n" });
  const [worth, dialog] = [page.getByRole("region", { name: "What it is worth" }), page.getByRole("dialog")];
  for (const [name, like] of [
    ["Tank: buster", "Boltgun"],
    ["Big Bang", "Frag Grenade"],
  ]) {
    await page.getByRole("button", { name: "Add an entry" }).click();
    await dialog.getByLabel("What it is").selectOption("Weapon");
    await dialog.getByLabel("Start from").selectOption(like);
    await dialog.getByLabel("Name").fill(name);
    await dialog.getByRole("button", { name: "Add", exact: true }).click();
    await expect(worth.getByRole("heading", { name })).toBeVisible();
  }
  await expect(page.getByLabel("Text of weapon.yaml")).toContainText(/damage: 1d10 ?\+ ?5.*qualities: \[Tearing\]/);
  await expect(page.getByRole("region", { name: "Problems" })).toContainText("No problems");
});
