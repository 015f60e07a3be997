import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import type { Browser, BrowserContextOptions, Page } from "playwright-core";

import { blankTab, launch } from "./browser";

let browser: Browser;

before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test with a profile of its own. It also fails if the page throws, or reaches for a network. */
export function inTab(
  name: string,
  run: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  test(name, async () => {
    const page = await blankTab(browser, options);
    const faults: string[] = [];
    page.context().on("weberror", (fault) => faults.push(String(fault.error())));
    page.context().on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(`a request for ${request.url()}`);
    });
    try {
      await run(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.context().close();
    }
  });
}

/** A tab in another profile, as a friend would have. */
export function friendsTab(): Promise<Page> {
  return blankTab(browser);
}
