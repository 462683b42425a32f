import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { repl } from "./support/terminal.ts";
import { expect, test } from "./support/test.ts";
import { bringIn, downloadBy, expectAccessible, goTo, openProject, typeLine } from "./support/workbench.ts";

const FILES = {
  "house.rules": "## Héros 🎲 </script>\nrecord Hero { wounds = 10 }\n",
  "data/heroes.yaml": "Hero:\n  Ann: { wounds: 77 }\n",
};

const dialog = (page) => page.getByRole("dialog");
const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

async function expectAnn(page, wounds, line = "Ann.wounds") {
  await goTo(page, "Console");
  await expect(await typeLine(page, line)).toContainText(String(wounds));
}

async function openShare(page) {
  await page.getByRole("button", { name: "Share" }).click();
  await expect(dialog(page).getByRole("button", { name: "Copy" })).toBeEnabled();
}

test("a link makes a new project, once, and a damaged one says so", async ({ page, address }) => {
  await openProject(page, address, FILES, "console");
  await openShare(page);
  await expectAccessible(page);
  const link = await dialog(page).getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  await page.getByLabel("Project name").fill("Mine");

  await page.goto(link);
  await expect(page.getByLabel("Project name")).toHaveValue("Test");
  await page.reload();
  await expectAnn(page, 77);

  const middle = link.length - 40;
  const changed = link.slice(0, middle) + (link[middle] === "A" ? "B" : "A") + link.slice(middle + 1);
  for (const [damaged, says] of [
    [link.slice(0, -9), "damaged"],
    [changed, "damaged"],
    [`${address}#share=`, "damaged"],
    [link.replace("#share=1.", "#share=2."), "newer houserule"],
  ]) {
    await page.goto(damaged);
    await expect(dialog(page)).toContainText(says);
    await page.keyboard.press("Escape");
  }
  await expect(page.getByRole("link", { name: /^Mine/ })).toHaveCount(1);
  await expect(page.getByRole("link", { name: /^Test/ })).toHaveCount(1);
});

test("a link of version 1 opens, unless its files would land outside their folder", async ({ page, address }) => {
  const link = (files) =>
    `${address}#share=1.${gzipSync(JSON.stringify({ name: "Old", folder: "old-rules", files })).toString("base64url")}`;
  await page.goto(link(FILES));
  await expectAnn(page, 77);
  await page.goto(link({ "../house.rules": "" }));
  await expect(dialog(page)).toContainText("damaged");
});

test("a shared page holds the workbench, the rules and the fight", async ({ page, address }) => {
  await openProject(page, address, FILES, "console");
  await typeLine(page, "let ann = Ann(wounds: 55)");
  await openShare(page);
  await dialog(page).getByLabel("With the fight").check();
  const path = await downloadBy(page, dialog(page).getByRole("button", { name: "Download the page" }));
  await page.goto(pathToFileURL(path).href);
  await expectAnn(page, 55, "ann.wounds");

  writeFileSync(path, readFileSync(path, "utf8").slice(0, -100_000));
  await page.reload();
  await expect(dialog(page)).toContainText("cut off or damaged");
});

test("a project and its fight go to the terminal and back unchanged", async ({ page, address }, { outputDir }) => {
  const zipped = async () => {
    await openShare(page);
    const path = await downloadBy(page, dialog(page).getByRole("button", { name: "Download the zip" }));
    await page.keyboard.press("Escape");
    return Object.fromEntries(Object.entries(unzipSync(readFileSync(path))).map(([name, it]) => [name, strFromU8(it)]));
  };
  await openProject(page, address, FILES, "console");
  await typeLine(page, "let ann = Ann; let party be [ann]; ann.wounds -= 7");
  const sent = await zipped();
  expect(sent["test-rules/house.rules"]).toBe(FILES["house.rules"]);
  for (const [name, text] of Object.entries(sent)) {
    mkdirSync(dirname(join(outputDir, name)), { recursive: true });
    writeFileSync(join(outputDir, name), text);
  }

  const lines = [":load fight.json", "party[1].wounds * 3", ":save same.json", "ann.wounds -= 4", ":save later.json"];
  expect(repl(lines, { cwd: outputDir })).toContain("210");
  expect(readFileSync(join(outputDir, "same.json"), "utf8")).toBe(sent["fight.json"]);

  const back = { ...sent, "fight.json": readFileSync(join(outputDir, "later.json"), "utf8") };
  const bytes = Object.fromEntries(Object.entries(back).map(([name, text]) => [name, strToU8(text)]));
  await bringIn(page, file("back.zip", zipSync(bytes)));
  await expect(page.getByLabel("Project name")).toHaveValue("test-rules");
  await expectAnn(page, 66, "party[1].wounds");
  expect(await zipped()).toEqual(back);

  await bringIn(page, join(outputDir, "same.json"));
  await expect(page).toHaveURL(/table$/);
  await expectAnn(page, 70, "ann.wounds");
  await typeLine(page, ":undo");
  await expect(await typeLine(page, "ann.wounds")).toContainText("66");
});

test("a dropped folder becomes a project, and a dropped file replaces one only if told to", async ({ page, address }, {
  outputDir,
}) => {
  const drop = async (path) => {
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 30, data });
    }
  };
  const folder = join(outputDir, "My Rules");
  mkdirSync(join(folder, "data"), { recursive: true });
  // As Notepad's "Unicode" saves it.
  writeFileSync(join(folder, "house.rules"), `\ufeff${FILES["house.rules"].replaceAll("\n", "\r\n")}`, "utf16le");
  writeFileSync(join(folder, "data/heroes.yaml"), FILES["data/heroes.yaml"]);
  writeFileSync(join(folder, "map.png"), "not rules");
  await page.goto(address);
  await expect(page.getByRole("main")).toBeVisible();
  await drop(folder);
  await expect(page.getByText("were left out: My Rules/map.png")).toBeVisible();
  await expectAnn(page, 77);

  writeFileSync(join(folder, "house.rules"), "record Hero { wounds = 10; luck = 33 }");
  await drop(join(folder, "house.rules"));
  await dialog(page).getByRole("button", { name: "Replace" }).click();
  await expectAnn(page, 33, "Ann.luck");

  await bringIn(page, file("broken.zip", "PK and no more"));
  await expect(dialog(page)).toContainText("broken.zip is damaged");
});

test("where storage is refused, the page works, says so and offers a download", async ({ page, address }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.goto(address);
  const warning = page.getByRole("complementary", { name: "Storage" });
  await expect(warning).toContainText("does not let the page keep anything");
  await bringIn(page, file("house.rules", "let answer = 6 * 7"));
  await expectAnn(page, 42, "answer");
  const zip = unzipSync(readFileSync(await downloadBy(page, warning.getByRole("button", { name: "Download" }))));
  expect(strFromU8(zip["house-rules/house.rules"])).toBe("let answer = 6 * 7");
});
