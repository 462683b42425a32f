// A stranger's names and descriptions stay text, on every screen and in every file that the page writes.

import { readFileSync } from "node:fs";
import { expect, test } from "./support/test.ts";
import { downloadBy, goTo, openProject, typeLine } from "./support/workbench.ts";

const tagged = (word) => `${word} <img src=x class=planted>`;

const FILES = {
  "house.rules": `## ${tagged("Kinds")}
kind mood

## ${tagged("Cross")} ![picture](x) </script>
mood "${tagged("Angry")}" {
  on bite.harm as biter { harm += 2 }
  example "${tagged("Bites")}" with dice 1 { expect bite(Critter() + mood."${tagged("Angry")}", Critter()).harm == 3 }
}

## ${tagged("Beasts")}
record Critter {
  ## ${tagged("Ouch")}
  hurt = 0
  motto = "${tagged("Squeak")}"
  moods: [mood] = []
}

view "Status" of it: Critter { "${tagged("Motto")}": it.motto }

choice Sky { "${tagged("Clear")}", Grey }

## ${tagged("Above")}
table weather on d2 -> Sky { 1 => Sky."${tagged("Clear")}"; 2 => Grey }

## ${tagged("Teeth")}
procedure bite(biter: Critter, victim: Critter) {
  summary "${tagged("Chomp")} {harm}"
  ## ${tagged("Roll")}
  step harm = roll(d4).total
  if may("${tagged("Again")}?") { say biter.motto }
  victim.hurt += harm
}
`,
  "<b class=planted>.yaml": `Critter:\n  "${tagged("Rat")}": { moods: ["${tagged("Angry")}"] }\n`,
};

test("markup in names and descriptions is shown as it was written", async ({ page, address }) => {
  const shows = async (word, where = page.locator(".screen:not([hidden])")) => {
    await expect(where).toContainText(tagged(word));
    await expect(page.locator(".planted, img[src]")).toHaveCount(0);
  };
  await openProject(page, address, FILES);
  await page.getByLabel("Project name").fill(tagged("Mine"));
  await shows("Angry", page.getByRole("region", { name: "What it is worth" }));

  await goTo(page, "Odds");
  await page.getByLabel("What to roll").first().fill("roll weather");
  await page.getByRole("region", { name: "Question A" }).getByLabel("Name").fill(tagged("First"));
  await shows("First", page.getByRole("region", { name: "Results" }));
  await expect(page.getByRole("region", { name: "Results" })).toContainText("Clear <img");
  expect(readFileSync(await downloadBy(page, page.getByRole("button", { name: "SVG" })), "utf8")).not.toContain("<img");

  await goTo(page, "Console");
  await typeLine(page, `let rat = Critter."${tagged("Rat")}"; let other = Critter()`);
  await typeLine(page, ":ask off");
  await shows("Chomp", await typeLine(page, "bite(rat, other)"));
  await typeLine(page, ":ask on");
  await page.getByRole("textbox", { name: "Line" }).fill("bite(rat, other)");
  await page.keyboard.press("Enter");
  await shows("Again", page.getByRole("dialog"));
  await page.keyboard.press("Escape");

  await goTo(page, "Table");
  for (const word of ["Motto", "Squeak", "Teeth", "Chomp"]) await shows(word);

  await goTo(page, "Rules");
  for (const [name, word] of Object.entries({ Angry: "Cross", Weather: "Clear", Critter: "Ouch", Rat: "Squeak" })) {
    await page
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .first()
      .click();
    await shows(word, page.getByRole("region", { name: "Details" }));
  }
  await page.getByLabel("Printable sheet").check();
  const sheet = readFileSync(await downloadBy(page, page.getByRole("button", { name: "Download" })), "utf8");
  expect(sheet).toContain("Angry &lt;img");
  expect(sheet).not.toContain("<img");

  await page.getByRole("link", { name: "all projects" }).click();
  await shows("Mine");
});
