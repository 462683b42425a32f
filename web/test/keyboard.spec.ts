// Start, Write, Odds, the import and Share, with no mouse. Whatever takes away the control that has the focus must pass it on.

import { editorOf } from "./support/editor.ts";
import { activate, tabTo, typeInto } from "./support/keyboard.ts";
import { expect, test } from "./support/test.ts";
import { openProject } from "./support/workbench.ts";

const BACK = "Shift+Tab";
const GAME = `record Weapon { damage: dice = 1d6, edge = 0 }
let Club = Weapon()
procedure strike(weapon: Weapon) { step damage = roll(weapon.damage) + weapon.edge }
`;

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const region = (page, name) => page.getByRole("region", { name });
const expectFocusIn = (part) =>
  expect.poll(() => part.evaluate((it) => it.contains(document.activeElement))).toBe(true);

test("a project is started, written, shared, renamed and deleted", async ({ page, address }) => {
  const [editor, problems, dialog] = [editorOf(page), region(page, "Problems"), page.getByRole("dialog")];
  const [worth, files] = [region(page, "What it is worth"), page.getByRole("navigation", { name: "Files" })];
  await page.goto(address);
  await activate(page, button(page, /^A game of your own/));
  await expect(problems).toContainText("No problems");
  await expectFocusIn(page.getByRole("main"));

  await activate(page, button(files, "Add a file"));
  await page.keyboard.type("more\n");
  await expect(editor).toBeFocused();
  await page.keyboard.type(
    'procedure leap() { step far = roll d4 }\nexample "far" with dice 2 { expect leap().far == 4 }\n',
  );
  await page.keyboard.type("rule Long { on leap.fa { far += 2 } }");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await activate(page, button(problems, "Change to far"));
  await expect(editor).toBeFocused();
  await expect(worth).toContainText("+2 far on average");

  await activate(page, button(editor, "Example “far” passed"));
  await expect(dialog).toContainText("2 → 4");
  await page.keyboard.press("Escape");
  await expectFocusIn(editor);
  await tabTo(page, worth.getByRole("radio", { name: "At least" }));
  await page.keyboard.press("ArrowRight");
  await activate(page, worth.getByText("As a table"));
  await expect(worth.getByRole("row", { name: "3 25% 25%" })).toBeVisible();
  await tabTo(page, worth.getByLabel("Roll", { exact: true }));
  await page.keyboard.press("Home");
  await activate(page, button(worth, "Back to the usual"), BACK);
  await expectFocusIn(worth);

  await activate(page, button(files, "Rename more.rules"), BACK);
  await page.keyboard.type("leaps\n");
  await expect(editor).toBeFocused();
  await activate(page, button(files, "Delete leaps.rules"), BACK);
  await activate(page, button(dialog, "Delete"));
  await expect(editor).toHaveAccessibleName("Text of house.rules");
  await expect(editor).toBeFocused();

  await activate(page, button(page, "Share"), BACK);
  await tabTo(page, button(dialog, "Copy"));
  await Promise.all([page.waitForEvent("download"), activate(page, button(dialog, "Download the zip"))]);
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();

  await activate(page, page.getByRole("link", { name: "all projects" }), BACK);
  await activate(page, button(page, "Rename My own game"));
  await page.keyboard.type("Leaps\n");
  await expect(button(page, "Rename Leaps")).toBeFocused();
  await activate(page, button(page, "Delete Leaps"));
  await activate(page, button(dialog, "Delete"));
  await expect(region(page, "Your projects")).toBeHidden();
  await expectFocusIn(page.getByRole("main"));
});

test("cells are imported, an entry is added, and their odds are compared", async ({ page, address }) => {
  const [dialog, results] = [page.getByRole("dialog"), region(page, "Results")];
  await openProject(page, address, { "house.rules": GAME });
  await activate(page, button(page, "Import a spreadsheet"));
  await page.keyboard.type("name,damage,edge\nAxe,1d8,x");
  await activate(page, button(dialog, "Read it"));
  await expect(dialog.getByRole("alert")).toContainText("Row 2");
  await expectFocusIn(dialog);
  await activate(page, button(dialog, "Edit the cells"));
  await expect(dialog.getByLabel("Or paste its cells")).toBeFocused();
  for (const key of ["ControlOrMeta+End", "Backspace", "1"]) await page.keyboard.press(key);
  await activate(page, button(dialog, "Read it"));
  await activate(page, button(dialog, "Add Axe"));
  await expect(editorOf(page)).toBeFocused();

  await activate(page, button(page, "Add an entry"), BACK);
  await typeInto(page, dialog.getByLabel("Name"), "Mace\n");
  await expect(editorOf(page)).toContainText("Mace:");
  await expect(editorOf(page)).toBeFocused();

  await activate(page, page.getByRole("link", { name: "Odds" }), BACK);
  for (const letter of "BA") {
    await activate(page, button(region(page, `Question ${letter}`), "Remove"), letter === "B" ? "Tab" : BACK);
    await expectFocusIn(page.getByRole("main"));
  }
  await activate(page, button(page, "Build a question"));
  await expectFocusIn(region(page, "Question A"));
  await typeInto(page, region(page, "Question A").getByRole("combobox", { name: "Weapon" }), "Axe");
  await activate(page, button(page, "Type one"));
  await expect(page.getByLabel("What to roll")).toBeFocused();
  await page.keyboard.type("strike(Club).damage");
  await activate(page, button(page, "Vary something"));
  await expect(page.getByRole("combobox", { name: "What" })).toBeFocused();
  await expect(results.getByRole("rowheader", { name: "Club" })).toBeVisible();
  await page.keyboard.type("Weapon: Edge");
  await typeInto(page, page.getByLabel("Values"), "0 to 2");
  await activate(page, results.getByText("As a table"));
  await expect(results.getByRole("row", { name: "2 6.5 5.5" })).toBeVisible();
  await Promise.all([page.waitForEvent("download"), activate(page, button(results, /CSV/), BACK)]);
  await activate(page, button(page, "Stop varying it"), BACK);
  await expectFocusIn(region(page, "Vary"));
});
