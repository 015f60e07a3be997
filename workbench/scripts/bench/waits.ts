// How soon the first table shows, how soon it follows an edit of each built-in rule, and how soon
// the standings of a family follow an edit.
//
// All are timed inside the page, up to the frame after the table changes. Each start has a new
// profile, with nothing cached. Each edit is one that the page has not seen, so none is remembered.

import type { Page } from "playwright-core";

import { blankTab, box, goTo, launch, open, openFile, press, settled } from "../../tests/browser";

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

const page = await watchedTab();
await press(page, "New rule");
const builtIn = page.locator(".gallery").nth(1).locator("b");
await builtIn.first().waitFor();
const edits: number[] = [];
for (const [at, title] of (await builtIn.allInnerTexts()).entries()) {
  await builtIn.nth(at).click();
  await settled(page);
  const times: number[] = [];
  for (const bonus of BONUSES) {
    await box(page, "Bonus").fill(bonus);
    times.push(await waitForTable(page));
    await settled(page);
  }
  report(`An edit of “${title}”`, times);
  edits.push(...times);
  await press(page, "New rule");
}
report("An edit of any built-in rule", edits);

const family = await watchedTab();
for (let at = 0; at <= VARIANTS; at++) {
  const variant = `extends = "order-0.toml"\ninputs.critical_bonus = ${at}`;
  const text = `title = "Order ${at}"\n${at === 0 ? 'extends = "percentile"' : variant}`;
  await openFile(family, `order-${at}.toml`, text);
  await box(family, "Title").getByText(`Order ${at}`).waitFor();
}
await goTo(family, "Compare", "Standings");
for (const [what, rule] of [
  [`one of ${VARIANTS} ranked variants`, "order-1.toml"],
  ["their parent", "order-0.toml"],
] as const) {
  await family.getByLabel("Your rules").selectOption(rule);
  await settled(family);
  const times: number[] = [];
  for (const bonus of BONUSES) {
    await box(family, "Bonus").fill(bonus);
    times.push(await waitForTable(family));
    await settled(family);
  }
  report(`The standings, after an edit of ${what}`, times);
}
await browser.close();
