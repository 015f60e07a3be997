// A smoke test in Firefox as it is shipped, which Playwright drives through WebDriver BiDi.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";

import { firefox } from "playwright-core";

import { blankTab, box, firstFigureIs, goTo, open } from "./browser";

/** Firefox cannot be told to pretend these. */
const AS_IT_IS = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

test("in Firefox a rule is changed, kept and printed", async () => {
  const executablePath =
    process.env.FIREFOX ??
    execSync("command -v firefox-esr || command -v firefox").toString().trim();
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  try {
    const page = await open(await blankTab(browser, AS_IT_IS));
    await firstFigureIs(page, "8+");
    await box(page, "Number to reach").click();
    await page.keyboard.press("End");
    await page.keyboard.type(" + 1");
    await firstFigureIs(page, "9+");
    await page.reload();
    await firstFigureIs(page, "9+");
    await goTo(page, "Print & save");
    const width = (image: HTMLImageElement) => image.decode().then(() => image.naturalWidth);
    assert.ok((await page.locator("img.page").evaluate(width)) > 100);
  } finally {
    await browser.close();
  }
});
