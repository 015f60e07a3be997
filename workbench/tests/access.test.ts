// The page by keyboard alone, on a narrow screen, and as axe sees it.

import assert from "node:assert/strict";

import axe from "axe-core";
import type { Page } from "playwright-core";

import { firstFigureIs, everyView, goTo, open, press, retype, settled } from "./browser";
import { inTab } from "./harness";

async function assertSound(page: Page, state: string): Promise<void> {
  await settled(page);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`);
  assert.deepEqual(faults, [], state);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, .tab-panel, .tabs, .dialog-body")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.id || element.className),
  );
  assert.deepEqual(tooWide, [], `${state} scrolls sideways`);
}

async function assertTabsSound(page: Page, side: string): Promise<void> {
  for await (const view of everyView(page, side)) await assertSound(page, view);
}

for (const [width, colorScheme] of [
  [1440, "light"],
  [380, "dark"],
] as const) {
  inTab(
    `every view is sound at ${width} px, ${colorScheme}`,
    async (page) => {
      const turnTo = (side: string) => (width < 800 ? press(page, side) : Promise.resolve());
      await open(page);
      await page.evaluate(axe.source);
      await page.locator(".matrix button").first().click();
      await assertTabsSound(page, ".answers");
      await goTo(page, "Table", "Rolls");
      await turnTo("Write the rule");
      await press(page, "New rule");
      await page.locator(".gallery button").first().waitFor();
      await assertSound(page, "the gallery");
      await press(page, /^Percentile turning/);
      await assertTabsSound(page, ".rule-pane");
      await goTo(page, "Rule");
      await press(page, "Who rolls");
      await press(page, "What happens");
      await press(page, "More: Add to fail");
      await retype(page, "Dice rolled", "d% + levle");
      await page.locator(".problems .error").waitFor();
      await retype(page, "Number to reach", "chance +");
      await page.locator(".refused").waitFor();
      await assertSound(page, "a mistake");
      for (const dialog of ["Share", "Help"]) {
        await press(page, dialog);
        await assertSound(page, dialog);
        await page.keyboard.press("Escape");
      }
    },
    { viewport: { width, height: 800 }, colorScheme },
  );
}

async function tabTo(page: Page, selector: string): Promise<void> {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((wanted) => document.activeElement?.matches(wanted), selector)) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

inTab("a rule is started, changed and examined by keyboard alone", async (page) => {
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await open(page);
  await tabTo(page, ".rule-picker button");
  await keys("Enter");
  await page.locator(".gallery button").first().waitFor();
  await tabTo(page, ".gallery button");
  await page.keyboard.press("Escape");
  await page.locator(".rule-picker button:focus").waitFor();
  await tabTo(page, "[aria-label='Number to reach']");
  await keys("End", "Space", "+", "1");
  await firstFigureIs(page, "9+");
  await tabTo(page, "input[aria-label=Bonus]");
  await keys("ArrowUp", "ArrowUp");
  await firstFigureIs(page, "7+");
  await tabTo(page, ".answers [role=tab]");
  await keys("Tab", "ArrowRight");
  await firstFigureIs(page, "58");
  await tabTo(page, ".matrix button");
  await keys("ArrowDown", "ArrowRight", "Enter");
  await page
    .locator(".held")
    .getByText(/level 2.*Zombie/i)
    .first()
    .waitFor();
});
