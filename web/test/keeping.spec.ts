import { expect, test } from "./support/test.ts";
import { openProject, typeLine } from "./support/workbench.ts";

const FILES = { "house.rules": "record Hero { wounds = 10 }\n" };

function storedName(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("houserule"));
    const { name } = await result(database.transaction("projects").objectStore("projects").get("test"));
    database.close();
    return name;
  });
}

test("two tabs play one fight", async ({ page, context, address }) => {
  await openProject(page, address, FILES, "console");
  await typeLine(page, "let ann = Hero()");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("article")).toHaveCount(1);
  await typeLine(other, "ann.wounds -= 3");
  await expect(page.getByRole("article")).toHaveCount(2);
  await typeLine(page, "ann.wounds -= 2");
  await expect(other.getByRole("article")).toHaveCount(3);
  await expect(await typeLine(other, "ann.wounds * 111")).toContainText("555");
});

test("a tab that missed another's change keeps both versions", async ({ page, context, address }) => {
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await openProject(page, address, FILES, "console");
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel("Project name").fill("Theirs");
  await expect.poll(() => storedName(other)).toBe("Theirs");
  await page.getByLabel("Project name").fill("Mine");
  await expect(page.getByText("kept as “Theirs (from another tab)”")).toBeVisible();
});

test("full storage is told of, and the work can be downloaded", async ({ page, address }) => {
  await openProject(page, address, FILES, "console");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await typeLine(page, "let ann = Hero(wounds: 77)");
  const warning = page.getByRole("complementary", { name: "Storage" });
  await expect(warning).toContainText("storage is full");
  await expect(await typeLine(page, "ann.wounds")).toContainText("77");
  const download = page.waitForEvent("download");
  await warning.getByRole("button", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("test-rules.zip");
});
