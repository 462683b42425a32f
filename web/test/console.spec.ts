import { repl } from "./support/terminal.ts";
import { expect, test } from "./support/test.ts";
import { expectAccessible, openProject, typeLine } from "./support/workbench.ts";

const GAME = `record Hero { wounds = 10 }

procedure strike(target: Hero) {
  step damage = roll d6
  if may("Hit harder?", usually: false) { target.wounds -= 1 }
  target.wounds -= damage
}
`;

test.beforeEach(async ({ page, address }) => {
  await openProject(page, address, { "house.rules": GAME }, "console");
});

test("a seed gives the same rolls as in the terminal", async ({ page }) => {
  const lines = [
    ":use dark-heresy",
    ":brief on",
    ":ask off",
    ":seed 42",
    "10d100",
    "attack(Acolyte(bs: 90), Boltgun, Cultist)",
  ];
  const printed = repl(lines);
  for (const line of lines.slice(0, 4)) await typeLine(page, line);
  for (const line of lines.slice(4)) {
    const entry = await typeLine(page, line);
    const shown = await entry.locator(".markup").first().textContent();
    expect(shown).toMatch(/\d/);
    expect(printed).toContain(shown);
  }
});

test("the fight, its log and its undo outlive a reload", async ({ page }) => {
  await typeLine(page, "let ann = Hero()");
  await typeLine(page, "ann.wounds -= 3");
  await page.reload();
  await expect(page.getByRole("article")).toHaveCount(2);
  await expect(await typeLine(page, "ann.wounds * 100")).toContainText("700");
  await expect(await typeLine(page, ":undo")).toContainText("took back: ann.wounds -= 3");
  await expect(await typeLine(page, "ann.wounds * 100")).toContainText("1000");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("real dice and questions are asked for, and a face that the die lacks is refused", async ({ page }) => {
  for (const line of ["let ann = Hero()", ":dice ask", ":ask on"]) await typeLine(page, line);
  await page.getByRole("textbox", { name: "Line" }).fill("strike(ann)");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("It shows").fill("7");
  await page.keyboard.press("Enter");
  await expect(dialog).toContainText("This die can't show 7.");
  await dialog.getByLabel("It shows").fill("4");
  await page.keyboard.press("Enter");
  await dialog.getByRole("button", { name: "yes" }).click();
  await expect(page.getByRole("article").last()).toContainText("wounds 10 → 5");
});

test("a long run can be stopped, and changes nothing", async ({ page }) => {
  await typeLine(page, "let ann = Hero(wounds: 77)");
  await page.getByRole("textbox", { name: "Line" }).fill(":sim 100d6 -n 1e11");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/Rolled [\d,]+ times/)).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("article").last()).toContainText("Stopped");
  await expect(await typeLine(page, "ann.wounds")).toContainText("77");
});

test("a crashed engine starts again with the fight intact", async ({ page }) => {
  await typeLine(page, "let ann = Hero(wounds: 77)");
  // A chain this long overflows JavaScript's stack.
  const chain = Array.from({ length: 20_000 }, (_, at) => `setting c${at} = c${at + 1} + 1`);
  const entry = await typeLine(page, [...chain, "setting c20000 = 0"].join("; "));
  await expect(entry.getByRole("alert")).toContainText("has started again");
  await expect(await typeLine(page, "ann.wounds")).toContainText("77");
});
