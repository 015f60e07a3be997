// A smoke test in Firefox, and in WebKit, which is Safari's engine.

import { test } from "node:test";

import { ADDRESS } from "./browser";
import { CONTROL, drive, type DrivenBrowser, END } from "./webdriver";

const FIRST_FIGURE = `document.querySelector(".matrix tbody td:not(.label)")?.textContent`;
/** It stands in for another program. */
const NOTEPAD = "//textarea[@id='notepad']";
const ADD_NOTEPAD = `document.body.insertAdjacentHTML("beforeend",
  "<textarea id=notepad style='position: fixed; inset: 0 auto auto 0; z-index: 99'>+ 1</textarea>")`;

async function useTheWorkbench(browser: DrivenBrowser): Promise<void> {
  await browser.open(ADDRESS);
  await browser.waitFor(`${FIRST_FIGURE} === "8+"`);

  await browser.evaluate(ADD_NOTEPAD);
  await browser.click(NOTEPAD);
  await browser.press(CONTROL, "a");
  await browser.press(CONTROL, "x");
  await browser.click("//*[@aria-label='Number to reach']");
  await browser.press(END);
  await browser.press(CONTROL, "v");
  await browser.waitFor(`${FIRST_FIGURE} === "9+"`);

  // An answer that came late would move the button from under the click.
  await browser.waitFor(`!document.querySelector("[aria-busy=true]")`);
  await browser.click("//button[contains(., 'Copy for a spreadsheet')]");
  await browser.waitFor(`document.body.textContent.includes("Copied.")`);
  await browser.click(NOTEPAD);
  await browser.press(CONTROL, "v");
  await browser.waitFor(`document.getElementById("notepad").value.includes("\\t9+\\t")`);

  await browser.open("about:blank");
  await browser.open(ADDRESS);
  await browser.waitFor(`${FIRST_FIGURE} === "9+"`);

  await browser.click("//*[@role='tab'][contains(., 'Print')]");
  await browser.waitFor(`document.querySelector("img.page")?.naturalWidth > 100`);
}

for (const [name, program] of Object.entries({
  Firefox: "geckodriver",
  WebKit: "WebKitWebDriver",
})) {
  test(`in ${name} a formula is pasted, and its table is copied, kept and printed`, () =>
    drive(program, useTheWorkbench));
}
