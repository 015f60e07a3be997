// A smoke test in Firefox as it is shipped. Playwright drives only a build of its own.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";

import { launch } from "puppeteer-core";

import { ADDRESS } from "./browser";

test("in Firefox a rule is changed, kept and printed", async () => {
  const executablePath =
    process.env.FIREFOX ??
    execSync("command -v firefox-esr || command -v firefox").toString().trim();
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const firstFigureIs = (text: string) =>
      page.waitForFunction(`document.querySelector(".matrix button")?.textContent === "${text}"`);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(ADDRESS);
    await firstFigureIs("8+");
    await page.locator("[aria-label='Number to reach']").click();
    await page.keyboard.press("End");
    await page.keyboard.type(" + 1");
    await firstFigureIs("9+");
    await page.reload();
    await firstFigureIs("9+");
    await page.locator("#answer-print").click();
    await page.waitForSelector("img.page");
    const width = await page.$eval("img.page", (image) =>
      image.decode().then(() => image.naturalWidth),
    );
    assert.ok(width > 100);
  } finally {
    await browser.close();
  }
});
