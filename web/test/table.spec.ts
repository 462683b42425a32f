import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repl } from "./support/terminal.ts";
import { expect, test } from "./support/test.ts";
import {
  bringIn,
  downloadBy,
  expectAccessible,
  expectNoSidewaysScroll,
  goTo,
  openProject,
  typeLine,
} from "./support/workbench.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const form = (page) => page.getByRole("region", { name: "Action" });
const latest = (page) => page.getByRole("log", { name: "Log" }).getByRole("article").first();
const rowOf = (page, name) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });
const pick = (scope, name, label) => scope.getByRole("combobox", { name, exact: true }).selectOption({ label });

function openGame(page, address, game) {
  return openProject(page, address, { "house.rules": `use ${game}\n` }, "table");
}

/** Each arrival is an entry, how many of it, and perhaps a name. */
async function add(page, arrivals) {
  await button(page, "Add").first().click();
  const dialog = page.getByRole("dialog");
  for (const [entry, count, name] of arrivals) {
    await dialog.getByRole("searchbox").fill(entry);
    await button(dialog, `One more ${entry}`).click({ clickCount: count });
    if (name) await dialog.getByLabel(`Name for ${entry}`).fill(name);
  }
  await dialog.getByRole("button", { name: "to the table" }).click();
  await expect(dialog).toBeHidden();
}

async function showFace(page, asked, face) {
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator("form")).toContainText(asked);
  await dialog.getByLabel("It shows").fill(String(face));
  await button(dialog, "OK").click();
}

async function ownDice(page, names) {
  for (const name of names) await page.getByRole("group", { name: "Who rolls real dice" }).getByLabel(name).check();
}

/** Brother Kaël, with an Autogun, goes first. Nobody is asked any question. */
async function startFight(page, address) {
  await openGame(page, address, "dark-heresy");
  await page.getByRole("switch", { name: "Ask for choices" }).uncheck();
  await add(page, [
    ["Cultist", 2],
    ["Acolyte", 1, "Brother Kaël"],
  ]);
  await button(page, /^Brother Kaël, Weapon/).click();
  await pick(page, "Brother Kaël, Wielding", "Autogun");
  await button(page, "Done").click();
  await page.getByRole("switch", { name: "Real dice" }).check();
  await ownDice(page, ["Cultist 1", "Cultist 2"]);
  await button(page, "Start fight").click();
  await showFace(page, "Cultist 1", 2);
  await showFace(page, "Cultist 2", 5);
  await showFace(page, "Brother Kaël", 9);
  await expect(page.getByRole("rowheader")).toHaveText([/Brother Kaël/, "Cultist 2", "Cultist 1"]);
}

test("a GM runs a fight without typing rule text", async ({ page, address }) => {
  await startFight(page, address);
  await expect(rowOf(page, "Brother Kaël")).toHaveAttribute("aria-current", "true");

  // Ballistic Skill 40, and +10 for a Standard Attack.
  await pick(form(page), "Target", "Cultist 2");
  await expect(page.getByRole("region", { name: "Chances" })).toContainText(/Success\s*50%/);
  await button(page, "Attack").click();
  await showFace(page, "50 or less", 45);
  await showFace(page, "damage to Cultist 2", 6);
  // 6 + 3, less a Toughness bonus of 3. One round of the 30 is spent.
  await expect(latest(page)).toContainText("Brother Kaël hits Cultist 2");
  await expect(rowOf(page, "Cultist 2")).toContainText("4/10");
  await expect(rowOf(page, "Brother Kaël")).toContainText("Autogun 29");
  await latest(page).getByText("How it came about").click();
  await expect(latest(page)).toContainText(/toughness\s+3/);

  await button(page, /^Cultist 2, State/).click();
  await pick(page, "Add to Conditions", "Stunned");
  await page.getByLabel("For how many rounds").fill("1");
  await button(page, "Add Stunned").click();
  await expect(button(page, "Remove Stunned for 1 round")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Done").click();
  await page.getByLabel("Brother Kaël, Fate").fill("1");
  await page.keyboard.press("Enter");
  await expect(latest(page)).toHaveText("Brother Kaël, Fate: 1");

  await page.reload();
  await expect(rowOf(page, "Cultist 2")).toContainText("Stunned");
  await expect(page.getByLabel("Brother Kaël, Fate")).toHaveValue("1");
  await button(page, "Undo").click();
  await expect(page.getByLabel("Brother Kaël, Fate")).toHaveValue("3");
  await expect(rowOf(page, "Cultist 2")).toContainText("Stunned");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await button(page, "Next turn").click();
  await expect(form(page).getByLabel("Attacker", { exact: true })).toHaveValue("cultist_2");
  await expect(form(page).getByLabel("Target", { exact: true })).toHaveValue("brother_kaël");
  await expect(page.getByRole("region", { name: "Chances" })).toContainText(/Forbidden.*Stunned/);
  // Undo takes back the refused attack, and not the turn before it.
  await button(page, "Attack").click();
  await expect(latest(page)).toContainText(/^Attack.*Stunned/);
  await button(page, "Undo").click();
  await expect(latest(page)).toContainText(/Attack.*Taken back/);
  await expect(rowOf(page, "Cultist 2")).toHaveAttribute("aria-current", "true");
  await button(page, "Next turn").click();
  await expect(rowOf(page, "Cultist 1")).toHaveAttribute("aria-current", "true");
  await expect(rowOf(page, "Cultist 2")).not.toContainText("Stunned");

  await button(page, "Cultist 2").click();
  await button(page, "Remove from the table").click();
  await expect(page.getByRole("rowheader")).toHaveCount(2);
  await button(page, "End fight").click();
  await expect(button(page, "Start fight")).toBeVisible();

  await goTo(page, "Console");
  await expect(page.getByRole("log", { name: "Console" })).toContainText("attack(brother_kaël, target: cultist_2)");
  await expect(await typeLine(page, "brother_kaël.wielding.spent * 111")).toContainText("= 111");
});

test("names, sides and picked rules are kept, and whoever has the turn can leave", async ({ page, address }) => {
  await openGame(page, address, "dark-heresy");
  const dialog = page.getByRole("dialog");
  await button(page, "Add combatants").click();
  await button(page, "One more Character").click();
  await page.getByLabel("Name for Character").fill("Sister O'Neil");
  await expect(page.getByRole("group", { name: "Side of Character" }).getByLabel("Players")).toBeChecked();
  await button(page, "Add 1 to the table").click();
  await expect(page.getByLabel("Sister O'Neil, Side")).toHaveValue("Players");
  await add(page, [
    ["Guardsman", 1],
    ["Cultist", 2],
  ]);
  await button(page, "Guardsman").click();
  await dialog.getByLabel("Name", { exact: true }).fill("Sgt. McCoy");
  await page.keyboard.press("Tab");
  await pick(dialog, "Sgt. McCoy, Side", "None");
  await pick(dialog, "Add to Conditions", "Prone");
  await dialog.getByLabel("For how many rounds").fill("3");
  await button(page, "Done").click();
  await expect(rowOf(page, "Sgt. McCoy")).toContainText("Prone for 3 rounds");
  // The sergeant has no side, which doesn't make him a foe.
  await expect(form(page).getByLabel("Target", { exact: true })).toHaveValue("cultist_1");

  await page.getByRole("switch", { name: "Real dice" }).check();
  await ownDice(page, ["Cultist 1", "Cultist 2"]);
  await button(page, "Start fight").click();
  await showFace(page, "Sister O'Neil", 7);
  await showFace(page, "Sgt. McCoy", 1);
  await showFace(page, "Cultist 1", 4);
  await showFace(page, "Cultist 2", 10);
  await expect(latest(page)).toContainText(/Initiative \d+: Sgt\. McCoy/);
  await expect(latest(page)).not.toContainText(/turn.state|fight.round/);
  await button(page, "Cultist 2").click();
  await button(page, "Remove from the table").click();
  await expect(latest(page)).toHaveText("Removed Cultist 2");
  await add(page, [["Cultist", 1]]);
  await expect(rowOf(page, "Cultist 3")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Sister O'Neil has the turn in round 1")).toBeVisible();
  await button(page, "Next turn").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(form(page).getByLabel("Attacker", { exact: true })).toBeFocused();
});

test("the players roll their own dice and are asked, and the foes are rolled for", async ({ page, address }) => {
  await openGame(page, address, "dark-heresy");
  await add(page, [
    ["Cultist", 1],
    ["Acolyte", 1, "Dask"],
  ]);
  await page.getByRole("switch", { name: "Real dice" }).check();
  await button(page, "Start fight").click();
  await showFace(page, "Dask", 5);
  await expect(latest(page)).toContainText(/Initiative \d+: Cultist/);
  await expect(page.getByText("has the turn in round 1")).toBeVisible();
  await pick(form(page), "Attacker", "Dask");
  await button(page, "Attack").click();
  await showFace(page, /^Dask, to hit, \d+ or less(?!:)/, 90);
  await expect(page.getByRole("dialog")).toContainText("Fate");
});

test("the names that the GM gives go to the terminal and back", async ({ page, address }, { outputDir }) => {
  await openGame(page, address, "dark-heresy");
  await add(page, [["Acolyte", 1, "Sister O'Neil"]]);
  await downloadBy(page, button(page, "Download the fight"));
  await button(page, "Clear the table").click();
  await expect(button(page, "Add combatants")).toBeVisible();
  mkdirSync(join(outputDir, "test-rules"));
  writeFileSync(join(outputDir, "test-rules/house.rules"), "use dark-heresy\n");
  repl([":load fight.json", "sister_oneil.fate = 1", ":save"], { cwd: outputDir });
  await bringIn(page, join(outputDir, "fight.json"));
  await expect(page.getByLabel("Sister O'Neil, Fate")).toHaveValue("1");
});

test("a formula for turns that doesn't work is pointed out", async ({ page, address }) => {
  const turns = "turns: { start: start_fight, next: next_turn, order: it.initiative, acting: it.is_up }\n";
  await openProject(page, address, { "house.rules": "use dark-heresy\n", "house.workbench": turns }, "table");
  await add(page, [["Cultist", 2]]);
  await expect(page.getByText("The Table can't")).toContainText("acting: it.is_up");
});

test("on a phone, the rules' questions are asked, and a roll can be called off", async ({ page, address }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await startFight(page, address);
  await expect(page.locator(":popover-open")).toContainText("Brother Kaël has the turn");
  await button(page, "Dismiss").click();
  await page.getByRole("switch", { name: "Ask for choices" }).check();
  await button(page, "Attack").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(rowOf(page, "Brother Kaël")).toContainText("Autogun 30");

  await button(page, "Attack").click();
  await showFace(page, "50 or less", 80);
  await expect(page.getByRole("dialog")).toContainText("Fate");
  await page.getByRole("dialog").getByRole("button", { name: /^yes$/i }).click();
  await showFace(page, "Brother Kaël", 90);
  await expect(latest(page)).toContainText("misses");
  await expect(page.getByLabel("Brother Kaël, Fate")).toHaveValue("2");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("with nobody at the table, entries are rolled with changed numbers and rules", async ({ page, address }) => {
  await openGame(page, address, "dark-heresy");
  await page.getByRole("switch", { name: "Ask for choices" }).uncheck();
  await button(page, "Adjust Attacker").click();
  await pick(page, "Change something of Attacker", "Ballistic Skill");
  await page.getByLabel("Ballistic Skill", { exact: true }).fill("55");
  await pick(page, "Weapon", "Boltgun");
  await button(page, "Adjust Weapon").click();
  await button(page, "Remove Tearing").click();
  await pick(page, "Add to Qualities", "Proven");
  await page.getByLabel("Proven: rating").fill("3");
  await form(page).getByText("Distance, Options").click();
  await pick(page, "Add to Options", "Half Aim");
  // +10 for a Standard Attack, and +10 for aiming.
  await expect(page.getByRole("region", { name: "Chances" })).toContainText(/Success\s*75%/);
  await expectAccessible(page);
  await button(page, "Attack").click();
  await expect(latest(page)).toContainText("against 75");
  await goTo(page, "Console");
  const line = "attack(Acolyte(bs: 55), Boltgun - Tearing + Proven(3), Cultist, options: [HalfAim])";
  await expect(page.getByRole("log", { name: "Console" })).toContainText(line);
});

test("gear and armour are changed in place, and a carried weapon spends its own rounds", async ({ page, address }) => {
  await openGame(page, address, "dark-heresy");
  await page.getByRole("switch", { name: "Ask for choices" }).uncheck();
  await add(page, [["Cultist", 2]]);
  await button(page, "Cultist 1").click();
  await pick(page, "Add to Skills", "Dodge");
  await expect(page.getByLabel("For how many rounds")).toBeHidden();
  await button(page, "Add Dodge").click();
  await pick(page, "Add to Carried", "Lasgun");
  await expect(button(page, "Remove Lasgun")).toBeVisible();
  await pick(page, "Add to Carried", "Autogun");
  await expect(button(page, "Remove Autogun")).toBeVisible();
  await button(page, "Remove Lasgun").click();
  await expect(button(page, "Remove Lasgun")).toBeHidden();
  await pick(page.getByRole("dialog"), "Cultist 1, Side", "Players");
  await page
    .locator(".field", { hasText: /^Armour/ })
    .locator("summary")
    .click();
  await button(page, "Raise Cultist 1, Armour, Left Arm").click({ clickCount: 2 });
  await expect(page.getByLabel("Cultist 1, Armour, Left Arm", { exact: true })).toHaveValue("2");
  await button(page, "Done").click();

  for (const name of ["Knife", "Autogun"])
    await expect(form(page).getByRole("option", { name, exact: true })).toHaveCount(1);
  await form(page).getByLabel("Weapon", { exact: true }).selectOption("cultist_1.carried[1]");
  await button(page, "Attack").click();
  await expect(latest(page)).toContainText("Cultist 1: Autogun spent 0 → 1");
  // Another attacker has a weapon of its own, and doesn't attack itself.
  await pick(form(page), "Attacker", "Cultist 2");
  await expect(form(page).getByLabel("Weapon", { exact: true })).toHaveValue("");
  await expect(form(page).getByLabel("Target", { exact: true })).toHaveValue("cultist_1");
});

const GAMES = {
  astartes: ["Battle Brother", "Ork Boy", "Attack"],
  "classic-40k": ["Veterans", "Conscripts", "Shoot"],
  "fifth-edition": ["Fighter", "Ogre", "Attack"],
  "focus-panic": ["Trooper", "Beast", "Attack"],
  "void-combat": ["Escort", "Corsair", "Fire"],
};

for (const [game, [one, other, action]] of Object.entries(GAMES)) {
  test(`${game}: the first form can be rolled as it stands`, async ({ page, address }) => {
    await openGame(page, address, game);
    await page.getByRole("switch", { name: "Ask for choices" }).uncheck();
    await add(page, [
      [one, 1],
      [other, 1],
    ]);
    await expect(page.getByRole("rowheader")).toHaveText([one, other]);
    await expect(page.getByRole("region", { name: "Chances" })).toContainText(/\d/);
    await button(page, action).click();
    await expect(latest(page)).toContainText(`${action}: ${one} → ${other}`);
    await expect(latest(page)).toContainText("How it came about");
    await expect(page.getByRole("alert")).toHaveCount(0);
    // The others count rounds by their own turns, or by `end_turn`.
    await expect(button(page, "Pass a round")).toHaveCount(Number(["classic-40k", "focus-panic"].includes(game)));
    await page.getByRole("rowheader").first().getByRole("button").click();
    await expectAccessible(page);
  });
}

const OWN_GAME = `kind mood
mood "<b>Angry</b>"(x = 2) { on bite.harm as biter { harm += x } }
record Critter { teeth: dice, hurt = 0, motto = "", moods: [mood] = [] }

procedure bite(biter: Critter, victim: Critter, extra: number, cry = "") {
  step harm = roll biter.teeth + extra
  victim.hurt += harm
  say "{cry} {biter.motto}"
}
`;

test("a game from nothing, with no entries, view or turns", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": OWN_GAME }, "table");
  await button(page, "Add combatants").click();
  await button(page, "One more Critter").click({ clickCount: 2 });
  await page.getByLabel("Name for Critter").fill("<i>Rat");
  await page.getByRole("dialog").getByLabel("Teeth").fill("d1");
  await button(page, "Add 2 to the table").click();
  await expect(page.getByRole("rowheader")).toHaveText(["<i>Rat 1", "<i>Rat 2"]);

  await button(page, "<i>Rat 1").click();
  await page.getByLabel("<i>Rat 1, Teeth", { exact: true }).fill("3 dogs");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expect(page.getByLabel("<i>Rat 1, Teeth", { exact: true })).toHaveValue(/^1?d1$/);
  await page.getByLabel("<i>Rat 1, Motto", { exact: true }).fill('"{no}" \\ <u>mercy');
  await page.keyboard.press("Enter");
  await pick(page, "Add to Moods", "<b>Angry</b>");
  await page.getByLabel("<b>Angry</b>: rating").fill("5");
  await page.getByLabel("For how many rounds").fill("1");
  await button(page, "Add <b>Angry</b>").click();
  await button(page, "Done").click();

  await expect(button(page, "Bite")).toBeDisabled();
  await form(page).getByLabel("Extra").fill("-2");
  await button(page, "Bite").click();
  await expect(page.getByLabel("<i>Rat 2, Hurt")).toHaveValue("4");
  await expect(latest(page)).toContainText('"{no}" \\ <u>mercy');
  await expect(rowOf(page, "<i>Rat 1")).toContainText("<b>Angry</b> (5) for 1 round");
  await button(page, "Pass a round").click();
  await expect(rowOf(page, "<i>Rat 1")).not.toContainText("Angry");
  await button(page, "Clear the table").click();
  await expect(button(page, "Add combatants")).toBeVisible();
});
