// What is in sight on the report's page, on screens of several sizes.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { inReport, isSeen, nextFrames, REPORT, tick } from "./report-page";

const PHONE = { width: 380, height: 844 };

inReport("the first screen has the rules, the answer and its picture", async (page) => {
  const answer = page.locator(".opening p:has(> strong)").first();
  assert.match(await answer.innerText(), /^The d20 .* on average/);
  assert.equal(await page.locator(".opening ul").first().locator("li").count(), 3);
  for (const part of [answer, page.locator(".picture .wide")]) assert.ok(await isSeen(part));
  assert.match(
    await page.locator(".opening").innerText(),
    /The d20 is a little kinder than the d6/,
  );
  await page.setViewportSize(PHONE);
  assert.ok(await isSeen(answer));
});

inReport("every link leads somewhere", async (page) => {
  for (const link of await page.locator("nav a").all()) {
    const heading = page.locator(`${await link.getAttribute("href")} > :first-child`);
    assert.equal(await heading.textContent(), await link.textContent());
  }
  const links = await page
    .locator("#method a")
    .evaluateAll((all) => all.map((link) => link.getAttribute("href") ?? ""));
  const files = links.filter((link) => !link.startsWith("https://"));
  assert.ok(links.length - files.length >= 3 && files.includes("d6.csv"));
  for (const file of files) assert.ok(existsSync(join(REPORT, file)), file);
});

inReport("the readout never hides a control that has the focus", async (page) => {
  const focused = page.locator("#controls :focus");
  for (const screen of [{ width: 1920, height: 970 }, PHONE]) {
    await page.setViewportSize(screen);
    await tick(page, "d6").focus();
    await page.evaluate(() => scrollTo(0, 0));
    // The other two rules, and three menus.
    for (let stop = 0; stop < 5; stop++) {
      await page.keyboard.press("Tab");
      assert.equal(await focused.count(), 1);
      assert.ok(await isSeen(focused), `${screen.width}`);
      // The worst case: it is at the very foot of the screen.
      await focused.evaluate((it) => scrollBy(0, it.getBoundingClientRect().bottom - innerHeight));
      assert.ok(await isSeen(focused), `${screen.width}`);
    }
  }
});

inReport(
  "a phone shows the worst case, and says what it hides",
  async (page) => {
    await nextFrames(page);
    const root = page.locator("html");
    assert.equal(await root.evaluate((html) => html.scrollWidth - html.clientWidth), 0);

    const worst = page.locator("#claim td", { hasText: /^\+10$/ }).first();
    for (const part of [worst, page.locator(".picture .narrow")]) {
      await part.evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 100));
      assert.ok(await isSeen(part), String(part));
    }
    const boxes = await page.locator(".scroll").evaluateAll((all) =>
      all.map((box) => ({
        overflows: box.scrollWidth > box.clientWidth + 1,
        isCued: box.previousElementSibling?.checkVisibility(),
      })),
    );
    assert.ok(boxes.some((box) => box.overflows));
    assert.ok(boxes.every((box) => box.overflows === box.isCued));
  },
  PHONE,
);
