import { fileURLToPath } from "node:url";
import { expect, test } from "./support/test.ts";
import { bringIn, expectAccessible, goTo, openProject, typeLine } from "./support/workbench.ts";

const HOUSE = 'use dark-heresy\nrecord Ware { cost = 0; note = ""; dam: dice = 0 }\n';
const ANYWAY = "Keep what can't be read";

/** Shapes that GMs' own files have: what each row is, switches to turn on, and what the result holds or the dialog says. */
const SHAPES = {
  "change-dash.csv": { as: "Weapon", on: "Change those", holds: ["semi: 0", "full: 0"] },
  "dagger.md": { as: "Weapon", holds: ["needs_payload: true"] },
  "footnote.md": { as: "Ware", holds: [/dam: 1d10\+2\n/], says: "footnote" },
  "class-extra.csv": { as: "Weapon", holds: ["range: 4"] },
  "link-name.md": { as: "Weapon", holds: ["  Rivet Gun (Dockside):"] },
  "link-pipe.md": { as: "Weapon", holds: [/^[^\\]*Riveter[^\\]*$/] },
  "bullet.md": { as: "Weapon", holds: [/\n {2}Short Riveter:/] },
  "two-names.csv": { as: "Weapon", leavesOut: "Name", holds: ["Rivet Gun:", "Boat Hook:"] },
  "quote.tsv": { as: "Ware", holds: ["Sign:", "Rope:", "Nail:"] },
  "decimal-comma.csv": { as: "Ware", fails: "1,500" },
  "unrated.csv": { as: "Weapon", on: ANYWAY, holds: [/\n {2}Rivet Gun:/, /#.*Bone Club/] },
  "book-cells.csv": { as: "Weapon", on: ANYWAY, holds: [/#.*Odd Gun/] },
  "plain-cells.csv": { as: "Weapon", holds: ["Blast (3)", "reload: 2", "Boat Hook:"] },
  "party.csv": { as: "Character", holds: ["Enforcer Light Carapace", "Chainsword", "Dodge"] },
  "multi-roll.md": { as: "", holds: [/table \w*day on d6/, /table \w*night on d6/] },
  "header-lost.md": { as: "", holds: [/table \w*coast on d100/, /table \w*hills on d100/] },
  "lookup.md": { as: "", holds: ["table noises on d6"], says: "left out" },
  "die-too-big.json": { as: "", fails: "d4 under “Die”" },
  "caption.md": { as: "", holds: ["table panic "] },
  "weights.json": { as: "", holds: ["on d10", /1-9 +=> "common"/] },
  "nested.json": { as: "", holds: ["Gems"], says: /gems/i },
  "enriched.json": { as: "", holds: [/^(?!.*\[\[).*1d4 rats/s] },
  "d66.json": { as: "", holds: ["on d{10, 20, 30, 40, 50, 60}+1d6"] },
  "foundry.yml": { as: "", holds: ["table cellar_noises "] },
};

const dialog = (page) => page.getByRole("dialog");
const result = (page) => dialog(page).getByRole("region", { name: "What will be added" });
const settled = (page) => expect(dialog(page).locator("[aria-busy=false]")).toBeVisible();

test.beforeEach(async ({ page, address }) => {
  await openProject(page, address, { "house.rules": HOUSE });
});

test("each shape of file gives its right result, or a message that names the cause", async ({ page }) => {
  test.slow();
  for (const [name, { as, on, leavesOut, holds = [], says, fails }] of Object.entries(SHAPES)) {
    await test.step(name, async () => {
      await page.getByRole("button", { name: "Import a spreadsheet" }).click();
      await dialog(page)
        .getByLabel("From a file")
        .setInputFiles(fileURLToPath(new URL(`imports/${name}`, import.meta.url)));
      await dialog(page).getByLabel("Each row is").selectOption(as);
      if (on) await dialog(page).getByLabel(on).check();
      if (leavesOut) {
        await dialog(page).getByText("Columns", { exact: true }).click();
        await dialog(page).getByRole("combobox", { name: leavesOut }).first().selectOption("");
      }
      await settled(page);
      const [text = ""] = await result(page).allTextContents();
      for (const part of holds) expect.soft(text).toMatch(part);
      if (says) expect.soft((await dialog(page).locator(".callout").allTextContents()).join()).toMatch(says);
      if (fails) expect.soft((await dialog(page).getByRole("alert").allTextContents()).join()).toMatch(fails);
      expect.soft(await dialog(page).getByRole("button", { name: /^Add/ }).last().isEnabled()).toBe(!fails);
      await page.keyboard.press("Escape");
    });
  }
});

test("pasted cells are previewed, mended in the form, and then usable", async ({ page }) => {
  await goTo(page, "Rules");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      "text/plain",
      "Name\tClass\tKick\tPen\tSpecial\nGyro Gun\tHeavy\t345\t2\tStabilised, Primitive\n",
    );
    clipboardData.setData("text/html", "<table></table>");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(dialog(page).getByLabel("Each row is")).toHaveValue("Weapon");
  await dialog(page).getByText("Columns", { exact: true }).click();
  await dialog(page).getByRole("combobox", { name: "Kick" }).selectOption("range");
  await dialog(page).getByLabel("Ratings that are missing").fill("Primitive (7)");
  await settled(page);
  await dialog(page).getByRole("button", { name: "Add empty rules" }).click();
  await expect(result(page)).toContainText("[Stabilised, Primitive (7)]");
  await expectAccessible(page);
  await dialog(page).getByRole("button", { name: "Add Gyro Gun" }).click();
  await goTo(page, "Console");
  await expect(await typeLine(page, "GyroGun.range")).toContainText("345");
});

test("a workbook's sheet can be picked", async ({ page }) => {
  for (const name of ["campaign.xlsx", "campaign.ods"]) {
    await bringIn(page, fileURLToPath(new URL(`../../tests/fixtures/import/${name}`, import.meta.url)));
    await dialog(page).getByLabel("Part of the file").selectOption("Odd Finds");
    await dialog(page).getByLabel("Each row is").selectOption("");
    await expect(result(page)).toContainText('4-5 => "Coin"');
    await page.keyboard.press("Escape");
  }
});

test("a slip in pasted cells can be mended without pasting again", async ({ page }) => {
  await page.getByRole("button", { name: "Import a spreadsheet" }).click();
  const [box, cells] = [
    dialog(page).getByLabel("Or paste"),
    "Name\tClass\tPen\tWt\tSpecial\nSaw\tMelee\t2\t3\tTaering",
  ];
  await box.fill(cells);
  await dialog(page).getByRole("button", { name: "Read it" }).click();
  await expect(dialog(page).getByRole("alert")).toContainText("Taering");
  await expect(dialog(page)).not.toContainText(/new\.rules|FIELD/);
  await dialog(page).getByRole("button", { name: "Edit the cells" }).click();
  await expect(box).toHaveValue(cells);
  await box.fill(cells.replace("Taering", "Tearing"));
  await dialog(page).getByRole("button", { name: "Read it" }).click();
  await dialog(page).getByRole("button", { name: "Add Saw" }).click();
  await expect(page.getByRole("button", { name: "weapon.yaml", exact: true })).toBeVisible();
});
