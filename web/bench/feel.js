// Measures the built workbench: its size, how soon it opens, and how soon it answers a keystroke and a long run.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import which from "which";

const [OPENINGS, KEYSTROKES] = [5, 9];
const FILE = new URL("../dist/houserule.html", import.meta.url);
const CHART = ".worth .chart-picture svg";

function report(what, times) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${what}: ${sorted[sorted.length >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`);
}

/** From asking for the page to the first chart, with a click on dark-heresy as soon as it is offered. */
async function open(page) {
  await page.addInitScript((chart) => {
    new MutationObserver(() => {
      [...document.querySelectorAll("button")].find((it) => it.textContent.startsWith("Dark Heresy"))?.click();
      if (document.querySelector(chart)) window.charted ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
  }, CHART);
  await page.goto(FILE.href);
  return (await page.waitForFunction(() => window.charted)).jsonValue();
}

/** From a key going down until what `selector` finds is drawn differently. */
async function untilChanged(page, selector, key) {
  await page.evaluate((selector) => {
    const drawn = () => document.querySelector(selector)?.outerHTML;
    const before = drawn();
    window.took = new Promise((resolve) => {
      let pressed;
      addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
      const look = () => (drawn() === before ? requestAnimationFrame(look) : resolve(performance.now() - pressed));
      look();
    });
  }, selector);
  await page.keyboard.press(key);
  const took = await page.evaluate(() => window.took);
  await page.waitForTimeout(500);
  return took;
}

/** Types a key and deletes it, again and again. Only the typing is timed. */
async function timeKey(page, selector, key) {
  const times = [];
  for (let at = 0; at < KEYSTROKES; at++) {
    times.push(await untilChanged(page, selector, key));
    await untilChanged(page, selector, "Backspace");
  }
  return times;
}

const bytes = readFileSync(FILE);
console.log(`The page: ${(bytes.length / 1e6).toFixed(2)} MB, ${(gzipSync(bytes).length / 1e6).toFixed(2)} MB gzipped`);

const browser = await chromium.launch({ executablePath: which.sync(process.env.CHROMIUM ?? "chromium") });
const openings = [];
let page;
for (let at = 0; at < OPENINGS; at++) {
  await page?.context().close();
  page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  openings.push(await open(page));
}
report("Opening, to the first chart", openings);

await page.locator(".cm-content").click();
await page.keyboard.press("ControlOrMeta+A");
await page.keyboard.insertText("use dark-heresy\nquality Brutal { on hit.damage { damage += 1 } }");
for (let at = 0; at < " } }".length; at++) await page.keyboard.press("ArrowLeft");
await page.waitForTimeout(2000);
report("A keystroke, to a fresh chart", await timeKey(page, CHART, "0"));
await page.keyboard.press("ControlOrMeta+End");
await page.keyboard.insertText("\n");
report("A keystroke, to problems", await timeKey(page, ".cm-lintRange-error, .cm-lintPoint-error", "?"));

await page.getByRole("link", { name: "Console" }).click();
await page.getByRole("textbox", { name: "Line" }).fill(":sim 100d6 -n 1e11");
await page.waitForTimeout(2000);
report("A long run, to progress and Stop", [await untilChanged(page, ".working", "Enter")]);
await page.getByRole("button", { name: "Stop" }).focus();
report("Stop, to stopped", [await untilChanged(page, ".console-entry", "Enter")]);
await browser.close();
