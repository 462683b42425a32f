import { editorOf, expectText, setText } from "./support/editor.ts";
import { expect, test } from "./support/test.ts";
import { expectAccessible, expectNoSidewaysScroll, goTo, openProject, typeLine } from "./support/workbench.ts";

const GAME = "procedure strike(bonus = 0) {\n  step damage = roll 1d6 + bonus\n}\n";

const problemsOf = (page) => page.getByRole("region", { name: "Problems" });
const filesOf = (page) => page.getByRole("navigation", { name: "Files" });
const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const word = (page, text) => editorOf(page).getByText(text, { exact: true }).last();

test("a homebrewer writes a rule, with the editor's help", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": "use dark-heresy\n\n" });
  const [editor, problems] = [editorOf(page), problemsOf(page)];
  await expect(problems).toContainText("No problems");
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type("quality Keen {\non hit.roled { rolled += 2 }");
  await expect(problems).toContainText("hit has no step called roled");
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("roled");
  await expect(button(filesOf(page), "house.rules 1 problem")).toBeVisible();
  await expect(word(page, "on")).toHaveClass(/token-keyword/);
  await expect(button(problems, /rolled/)).toBeVisible();
  await expectAccessible(page);
  await button(problems, /rolled/).click();
  await expectText(page, "use dark-heresy\n\nquality Keen {\n  on hit.rolled { rolled += 2 }\n}");

  await page.keyboard.press("End");
  await page.keyboard.type("\non hit.tou");
  await page.getByRole("option", { name: /^toughness/ }).click();
  await page.keyboard.type(" { toughness = 0 }\n");
  await page.keyboard.type('example "adds 2" with dice 5 { expect hit(');
  await expect(page.locator(".cm-lsp-active-parameter")).toContainText("attacker");
  await page.keyboard.press("Escape");
  await expect(page.locator(".cm-lsp-signature")).toHaveCount(0);
  // An Autogun does 1d10+3, so a 5 makes 10 with this rule.
  await page.keyboard.type("Acolyte, Autogun + Keen, Cultist).rolled == 1");
  await expect(problems).toContainText("The example “adds 2” fails");
  await button(editor, "Example “adds 2” failed").click();
  await expect(page.getByRole("dialog")).toContainText("8 → 10");
  await page.keyboard.press("Escape");
  await editor.focus();
  await page.keyboard.type("0");
  await expect(button(editor, "Example “adds 2” passed")).toBeVisible();
  await expect(page.getByRole("region", { name: "What it is worth" })).toContainText("With Keen");

  await page.emulateMedia({ colorScheme: "dark" });
  await word(page, "toughness").hover();
  await expect(page.locator(".meaning")).toContainText("Keen, as weapon");
  await expectAccessible(page);
  await button(page, "Go to definition").click();
  await expect(editor).toHaveAccessibleName(/^Text of dark-heresy\//);
  await expect(editor).toContainText("step toughness");
  await page.keyboard.type("zzz");
  await expect(editor).not.toContainText("zzz");
  await button(page, "Back").click();
  await word(page, "Autogun").click();
  await button(page, "Explain this name").click();
  await expect(page.locator(".meaning").first()).toContainText("1d10+3");
  await page.keyboard.press("Escape");
  await expect(page.locator(".meaning")).toHaveCount(0);
  await word(page, "Autogun").click({ modifiers: ["ControlOrMeta"] });
  await expect(editor).toHaveAccessibleName(/^Text of dark-heresy\/.*yaml$/);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectNoSidewaysScroll(page);
});

test("an example is suggested with blanks to fill in", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": "" });
  await editorOf(page).pressSequentially("exam");
  await page.getByRole("option", { name: /^example/ }).click();
  await page.keyboard.type("a four");
  for (const blank of ["4", "roll d6 == 4"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(blank);
  }
  await expect(button(editorOf(page), "Example “a four” passed")).toBeVisible();
});

test("edits reach another tab and its checks, and outlast a reload", async ({ page, context, address }) => {
  await openProject(page, address, { "house.rules": GAME.replaceAll("\n", "\r\n") });
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(problemsOf(other)).toContainText("No problems");
  await setText(page, "let edge = nothing_at_all\n");
  await expectText(other, "let edge = nothing_at_all\n");
  await expect(problemsOf(other)).toContainText("nothing_at_all");
  await other.close();
  await page.keyboard.type("# Kept.");
  await page.reload();
  await expectText(page, "let edge = nothing_at_all\n# Kept.");

  await goTo(page, "Console");
  await button(page, "house.rules, line 1").filter({ visible: true }).click();
  await expect(editorOf(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+/");
  await expectText(page, "# let edge = nothing_at_all\n# Kept.");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editorOf(page)).not.toBeFocused();
});

test("files are added, renamed and deleted, and a name is renamed across them", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": GAME, "snapshots/strike.snap": "---\n" });
  const [files, dialog] = [filesOf(page), page.getByRole("dialog")];
  await expect(files.getByRole("listitem")).toHaveCount(1);
  await expect(button(files, "Delete house.rules")).toHaveCount(0);
  await button(files, "Add a file").click();
  for (const [name, why] of [
    ["HOUSE", "already a file called house.rules"],
    ["../out", "hidden"],
    ["a:b", "can't have"],
  ]) {
    await dialog.getByLabel("Name").fill(name);
    await button(dialog, "Add").click();
    await expect(dialog.getByRole("alert")).toContainText(why);
  }
  await dialog.getByLabel("Name").fill("zoë's 100% extras");
  await button(dialog, "Add").click();
  await expect(editorOf(page)).toBeFocused();
  await setText(page, "procedure twice() { step total = 2 * strike().damage }");

  await word(page, "strike").click();
  await page.keyboard.press("Shift+F12");
  await expect(dialog.getByRole("listitem")).toHaveCount(2);
  await button(dialog, /house.rules, line 1/).click();
  await expect(editorOf(page)).toHaveAccessibleName("Text of house.rules");
  await page.keyboard.press("F2");
  await dialog.getByLabel("Name").fill("twice");
  await button(dialog, "Rename").click();
  await expect(dialog.getByRole("alert")).toBeVisible();
  await dialog.getByLabel("Name").fill("smite");
  await button(dialog, "Rename").click();
  await expectText(page, GAME.replace("strike", "smite"));
  await goTo(page, "Console");
  await expect(await typeLine(page, ":odds twice().total")).toContainText("12");
  await goTo(page, "Write");

  await button(files, /^zoë/).click();
  await button(page, "Undo").click();
  await expectText(page, "procedure twice() { step total = 2 * strike().damage }");
  await expect(problemsOf(page)).toContainText("1 error");
  await button(files, /^zoë/).hover();
  await button(files, /^Rename zoë/).click();
  await dialog.getByLabel("Name").fill("more");
  await button(dialog, "Rename").click();
  await button(files, "more.rules 1 problem").hover();
  await button(files, "Delete more.rules").click();
  await button(dialog, "Delete").click();
  await expect(problemsOf(page)).toContainText("No problems");
  await expectText(page, GAME.replace("strike", "smite"));
});

test("markup in a name and a description stays text", async ({ page, address }) => {
  const markup = "<img src=x onerror=alert(1)> ![a](x) [b](javascript:alert(1)) <b>c</b>";
  const name = "Vile <img src=x>";
  const rules = `kind quality\n${GAME}## ${markup}\nquality "${name}" { on strike.damage { damage += 1 } }\nlet worst = [VileImgSrcX]\n`;
  await openProject(page, address, { "house.rules": rules });
  await word(page, "VileImgSrcX").hover();
  const [hover, made] = [page.locator(".meaning"), page.locator(".cm-tooltip :is(img, a, b)")];
  await expect(hover).toContainText(markup);
  await expect(hover).toContainText(name);
  await expect(made).toHaveCount(0);
  await editorOf(page).press("ControlOrMeta+End");
  await page.keyboard.type("let bad = Vile");
  await expect(page.locator(".cm-completionInfo")).toHaveText(markup);
  await expect(made).toHaveCount(0);
});

test("a server that crashes or hangs is replaced, and never in a loop", async ({ page, address }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.mishaps = 0;
    Worker.prototype.postMessage = function (message) {
      const mishap = /CRASH|HANG/.exec(message.burst ?? "")?.[0];
      if (!mishap) return post.call(this, message);
      window.mishaps++;
      if (mishap === "CRASH") this.dispatchEvent(new MessageEvent("message", { data: { crash: "unreachable" } }));
    };
  });
  const mishaps = () => page.evaluate(() => window.mishaps);
  await openProject(page, address, { "game.rules": GAME, "house.rules": "" });
  const problems = problemsOf(page);
  await expect(problems).toContainText("No problems");
  await button(filesOf(page), "house.rules").click();
  await setText(page, "# CRASH");
  await expect(problems).toContainText("Your work is safe");
  await page.clock.fastForward("10:00");
  expect(await mishaps()).toBe(2);
  await setText(page, "procedure first() { step total = strike().damag }");
  await expect(problems).toContainText("no step called damag");

  await setText(page, "# HANG");
  await expect.poll(mishaps).toBe(3);
  await setText(page, "procedure second() { step total = strike().damge }");
  await page.clock.fastForward("01:00");
  await expect(problems).toContainText("no step called damge");
});
