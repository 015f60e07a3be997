// How soon the first table shows, how soon it follows an edit of each built-in rule, and how soon
// the standings of a family follow an edit.
//
// All are timed inside the page, up to the frame after the table changes. Each start has a new
// profile, with nothing cached. Each edit is one that the page has not seen, so none is remembered.

import { readdirSync } from "node:fs";
import { basename } from "node:path";

import type { Page } from "playwright-core";

import { blankTab, box, goTo, launch, open, openFile, settled } from "../../tests/browser";
import { inProject } from "../paths";

const VARIANTS = 12;
const ROUNDS = Number(process.env.ROUNDS ?? 7);
const BONUSES = ["1", "2", "3", "4", "-1", "-2", "-3"].slice(0, ROUNDS);

/** Notes when a key was last pressed, and when the table on show was last drawn anew. */
const WATCH = `
  window.timing = { typed: 0, drawn: 0 };
  let shown = "";
  addEventListener("beforeinput", (event) => (timing.typed = event.timeStamp), true);
  new MutationObserver(() => {
    const now = document.querySelector(".matrix tbody, .standings tbody")?.textContent ?? shown;
    if (now === shown) return;
    shown = now;
    requestAnimationFrame(() => setTimeout(() => (timing.drawn = performance.now())));
  }).observe(document, { subtree: true, childList: true, characterData: true });`;

declare const timing: { typed: number; drawn: number };

async function waitForTable(page: Page): Promise<number> {
  const waited = () => timing.drawn > timing.typed && timing.drawn - timing.typed;
  return Number(await (await page.waitForFunction(waited, null, { polling: 100 })).jsonValue());
}

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  const median = sorted[Math.floor(sorted.length / 2)] ?? NaN;
  console.log(`| ${what} | ${median} | ${sorted[0] ?? NaN} to ${sorted.at(-1) ?? NaN} |`);
}

const browser = await launch();

async function watchedTab(): Promise<Page> {
  const page = await blankTab(browser);
  await page.addInitScript(WATCH);
  return open(page);
}

console.log("| Wait | Median, ms | Range |\n|---|--:|--:|");
const starts: number[] = [];
for (let start = 0; start < ROUNDS; start++) {
  const page = await watchedTab();
  starts.push(await waitForTable(page));
  await page.context().close();
}
report("The first table", starts);

async function addRule(page: Page, name: string, text: string): Promise<void> {
  await openFile(page, `${name}.toml`, `title = "${name}"\n${text}`);
  await page.waitForFunction((title) => document.title.startsWith(`${title} `), name);
  await settled(page);
}

async function timeEdits(page: Page): Promise<number[]> {
  const times: number[] = [];
  for (const bonus of BONUSES) {
    await box(page, "Bonus").fill(bonus);
    times.push(await waitForTable(page));
    await settled(page);
  }
  return times;
}

const page = await watchedTab();
const edits: number[] = [];
for (const file of readdirSync(inProject("rules")).filter((name) => name.endsWith(".toml"))) {
  const name = basename(file, ".toml");
  await addRule(page, `my-${name}`, `extends = "${name}"`);
  const times = await timeEdits(page);
  report(`An edit of ${name}`, times);
  edits.push(...times);
}
report("An edit of any built-in rule", edits);
await page.context().close();

const family = await watchedTab();
await addRule(family, "parent", 'extends = "percentile"');
for (let at = 1; at <= VARIANTS; at++) {
  await addRule(family, `order-${at}`, `extends = "parent.toml"\ninputs.critical_bonus = ${at}`);
}
await goTo(family, "Compare", "Standings");
for (const [what, rule] of [
  [`one of ${VARIANTS} ranked variants`, "order-1.toml"],
  ["their parent", "parent.toml"],
] as const) {
  await family.getByLabel("Your rules").selectOption(rule);
  await settled(family);
  report(`The standings, after an edit of ${what}`, await timeEdits(family));
}
await browser.close();
