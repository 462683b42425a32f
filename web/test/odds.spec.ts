import { readFileSync } from "node:fs";
import { expect, test } from "./support/test.ts";
import { downloadBy, expectUsableEverywhere, openProject } from "./support/workbench.ts";

const GAME = `record Hero { skill = 2; might = 0 }

procedure strike(hero: Hero) {
  step hits = roll(d6).total <= hero.skill
  stop unless hits
  step damage = roll(d4).total + hero.might
}

procedure gamble() {
  step first = roll(d6).total
  step kept = if may("Reroll the {first}?", usually: false) then roll(d6).total else first
}
`;

const question = (page, letter) => page.getByRole("region", { name: `Question ${letter}` });
const results = (page) => page.getByRole("region", { name: "Results" });
const row = (page, ...cells) => results(page).getByRole("row", { name: cells.join(" "), exact: true });

async function tableOf(page) {
  const path = await downloadBy(page, page.getByRole("button", { name: "CSV" }));
  return readFileSync(path, "utf8").trim().split("\r\n");
}

async function askOnly(page, program) {
  await question(page, "B").getByRole("button", { name: "Remove" }).click();
  await question(page, "A").getByLabel("What to roll").fill(program);
}

test.beforeEach(async ({ page, address }) => {
  await openProject(page, address, { "house.rules": GAME }, "odds");
});

test("typed questions are compared, kept, and saved as a picture and a table", async ({ page }) => {
  await question(page, "A").getByLabel("What to roll").fill("output d6");
  await question(page, "B").getByLabel("What to roll").fill("2d6kh1");
  await question(page, "B").getByLabel("Name").fill("Best of two");
  await expect(row(page, "Best of two", "4.47", "+0.97", "1.4", "1 to 6")).toBeVisible();
  await page.reload();
  await results(page).getByText("As a table").click();
  // The best of two is 6 in 11 of 36 rolls, at least 4 in 27, and at most 2 in 4.
  await expect(row(page, "6", "16.7%", "30.6%")).toBeVisible();
  await page.getByLabel("At least").check();
  await expect(row(page, "4", "50%", "75%")).toBeVisible();
  await page.getByLabel("At most").check();
  await expect(row(page, "2", "33.3%", "11.1%")).toBeVisible();

  const picture = readFileSync(await downloadBy(page, page.getByRole("button", { name: "SVG" })), "utf8");
  expect(picture).toContain("Best of two: 2d6kh1");
  expect(picture).not.toMatch(/(fill|stroke)="var\(--(?!plot)/);
  const table = await tableOf(page);
  expect(table[0]).toBe("Question,Result,Chance (%),At least (%),At most (%)");
  expect(table).toContain("Best of two,2,8.333333333,97.22222222,11.11111111");
  await expectUsableEverywhere(page);

  await question(page, "A").getByLabel("What to roll").fill("d6 + nobody");
  await expect(results(page).getByRole("alert")).toContainText("nobody");
  await expect(results(page).getByText("Out of date")).toBeVisible();
  await expect(row(page, "2", "33.3%", "11.1%")).toBeVisible();
});

test("a form's question is swept as lines, and as a heat map", async ({ page }) => {
  for (const letter of "BA") await question(page, letter).getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Build a question" }).click();
  await question(page, "A").getByLabel("Roll", { exact: true }).selectOption("strike");
  await question(page, "A").getByLabel("Chart").selectOption("damage");
  await page.getByRole("button", { name: "Vary something" }).click();
  await page.getByRole("combobox", { name: "What" }).selectOption("Hero: Skill");
  await page.getByLabel("Values").fill("3, 6");
  await expect(page.getByRole("img", { name: "Average damage, by Hero’s Skill" })).toBeVisible();
  await results(page).getByText("As a table").click();
  await expect(row(page, "3", "1.25")).toBeVisible();
  await expect(row(page, "6", "2.5")).toBeVisible();

  await page.getByRole("button", { name: "Vary a second" }).click();
  await page.getByRole("combobox", { name: "What" }).last().selectOption("Hero: Might");
  await page.getByLabel("Values").last().fill("0, 2");
  await expect(page.getByRole("img", { name: "by Hero’s Skill and Hero’s Might" })).toBeVisible();
  await results(page).getByText("As a table").click();
  await expect(row(page, "3", "1.25", "2.25")).toBeVisible();
  await expectUsableEverywhere(page);
});

test("typed calls are named by what sets them apart, and varied like built ones", async ({ page }) => {
  await question(page, "A").getByLabel("What to roll").fill("strike(Hero()).damage");
  await question(page, "B").getByLabel("What to roll").fill("strike(hero: Hero(might: max(1, 2))).damage");
  await page.getByRole("button", { name: "Vary something" }).click();
  await page.getByRole("combobox", { name: "What" }).selectOption("Hero: Skill");
  await expect(page.getByRole("img", { name: "by Hero’s Skill" })).toBeVisible();
  await results(page).getByText("As a table").click();
  // A skill of 3 hits half the time, for 2.5 or 4.5.
  await page.getByLabel("Values").fill("3-6");
  await expect(row(page, "Hero’s Skill", "Hero()", "Hero(might: max(1, 2))")).toBeVisible();
  await expect(row(page, "0", "0", "0")).toBeHidden();
  await expect(row(page, "3", "1.25", "2.25")).toBeVisible();
  await question(page, "A").getByLabel("Name").fill('=1, "a"');
  const table = await tableOf(page);
  expect(table[0]).toBe("Question,Hero’s Skill,Average,Spread,Median,Lowest,Highest");
  expect(table[1]).toMatch(/^"'=1, ""a""",3,1.25,/);
});

test("a game's first questions turn into forms, and what is varied to no effect says so", async ({ page, address }) => {
  await openProject(page, address, { "house.rules": "use dark-heresy" }, "odds");
  await question(page, "C").getByRole("button", { name: "Change to a form" }).click();
  await expect(question(page, "C").getByRole("combobox", { name: "Target" })).toHaveValue("Guardsman");
  await page.getByRole("button", { name: "Vary something" }).click();
  await page.getByLabel("Something about the").selectOption("Attacker");
  await page.getByRole("combobox", { name: "What" }).selectOption("Fellowship");
  await expect(results(page)).toContainText("Attacker’s Fellowship changes nothing here");
  await page.getByRole("combobox", { name: "What" }).selectOption("Ballistic Skill");
  await expect(page.getByRole("img", { name: "by Attacker’s Ballistic Skill" })).toBeVisible();
  await expect(results(page)).not.toContainText("changes nothing");
});

test("AnyDice's ways, and a name that nothing reads, get a hint", async ({ page }) => {
  await askOnly(page, "output [highest 3 of 4d6]");
  await expect(results(page).getByRole("alert")).toContainText("Write 4d6kh3");
  await question(page, "A").getByLabel("What to roll").fill("4d6kh3");
  await page.getByRole("button", { name: "Vary something" }).click();
  await page.getByRole("region", { name: "Vary" }).getByLabel("Name").fill("luck");
  await expect(results(page).getByRole("alert")).toContainText(/has luck in it.*“Vary”/);
});

test("best play asks whose it is, where two sides choose", async ({ page }) => {
  const choice = (side) => `(if may("${side}?", usually: false, side: "${side}") then 1 else 0)`;
  await askOnly(page, `${choice("Us")} + 2 * ${choice("Them")}`);
  await page.getByLabel("For the highest").check();
  await results(page).getByRole("button", { name: "Them" }).click();
  await expect(results(page).getByRole("row", { name: /^A 2 0 / })).toBeVisible();
});

test("best play comes with its advice", async ({ page }) => {
  await askOnly(page, "gamble().kept");
  await page.getByLabel("For the highest").check();
  // A 4, 5 or 6 is kept, and the rest become 3.5.
  await expect(results(page).getByRole("row", { name: /^Gamble 4\.25 3\.5 / })).toBeVisible();
  await expect(page.getByRole("region", { name: "Advice" })).toContainText(/Yes, when .*(1 to 3|3 or less)/);
});

test("what is too hard to solve is estimated, and marked", async ({ page }) => {
  await askOnly(page, "let n = 1; for i in 1..60 { n = (n * 31 + roll(d100).total) mod 1000000007 }; n mod 2");
  await expect(results(page).getByText(/Estimate from [\d,]+ rolls/)).toBeVisible();
  expect(readFileSync(await downloadBy(page, page.getByRole("button", { name: "SVG" })), "utf8")).toContain("Estimate");
});
