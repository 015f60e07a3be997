// The report's tables, as they are copied, downloaded or printed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Locator, Page } from "playwright-core";

import { PROGRAM } from "./program";
import { addressOf, around, inReport, menu, SCRATCH, table, writeReport } from "./report-page";

function button(page: Page, name: string, label: string): Locator {
  return around(page, name).locator("button", { hasText: label });
}

async function copied(page: Page, name: string): Promise<string[]> {
  await button(page, name, "Copy").click();
  await around(page, name).getByText("Copied.").waitFor();
  return (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
}

async function downloaded(page: Page, name: string): Promise<{ file: string; text: string }> {
  const started = page.waitForEvent("download");
  await button(page, name, "Download").click();
  const download = await started;
  return { file: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

inReport("a table is copied and downloaded with its caption", async (page) => {
  const withTools = page.locator(".takeaway:has(.tools) table");
  assert.equal(await withTools.count(), await page.locator("table").count());

  const lines = await copied(page, "d6");
  assert.deepEqual(lines.slice(0, 2), [
    "The d6",
    "Chance of success (%); Hit Dice: 1; Group size: 10",
  ]);
  assert.equal(lines[3], "Turn number\t1\t2\t3\t4");
  assert.ok(lines.includes("7\t17\t33\t50\t67"), lines.join("\n"));

  await table(page, "d6").locator("tbody").selectText();
  assert.match(await page.evaluate(() => String(getSelection())), /7\t17\t33\t50\t67/);

  const { file, text } = await downloaded(page, "d6");
  assert.equal(file, "the-d6.csv");
  assert.ok(text.startsWith("\ufeffThe d6\r\n") && text.includes("\r\n7,17,33,50,67\r\n"), text);
});

inReport("a copy also has the figures to more places", async (page) => {
  // One, two, three and four chances in six.
  assert.ok((await copied(page, "d6")).includes("7\t16.6667\t33.3333\t50\t66.6667"));
  assert.match((await downloaded(page, "d6")).text, /\r\n7,16.6667,33.3333,50,66.6667\r\n/);
  await menu(page, "Show the difference").selectOption("d6~d20");
  assert.ok((await copied(page, "d6 to d20")).some((line) => line.startsWith("7\t+8.333\t")));
});

inReport("a name is kept from a spreadsheet's harm just as the program keeps it", async (page) => {
  const names = ["=1+1", "@ghoul", "-ghoul", "9-13", "1/6", "4-in-6", '"Ghoul, ""big"""'];
  writeFileSync(join(SCRATCH, "list.csv"), `name,hd\n${names.join(",1\n")},1\n`);
  const grid = "d6 --level 1,2 --bestiary list.csv";
  const line = `table ${grid} --cells percent --format csv`;
  const theirs = execFileSync(PROGRAM, line.split(" "), { cwd: SCRATCH, encoding: "utf8" });
  await page.goto(addressOf(writeReport("named", grid)));
  const ours = (await downloaded(page, "d6")).text;

  const firstCells = (csv: string): string[] => csv.match(/^("([^"]|"")*"|[^,\r\n]*)/gm) ?? [];
  const wanted = firstCells(theirs).slice(1, 1 + names.length);
  assert.equal(wanted[0], "'=1+1");
  assert.deepEqual(
    firstCells(ours)
      .filter(Boolean)
      .slice(3, 3 + names.length),
    wanted,
  );
});

inReport(
  "print keeps tables and charts whole, and can give one table alone",
  async (page) => {
    await page.emulateMedia({ media: "print" });
    const mayBreak = await page.locator("table, figure").evaluateAll(
      (parts) =>
        parts.filter((part) => {
          const { breakInside } = getComputedStyle(part.closest("figure, .takeaway") ?? part);
          return breakInside !== "avoid" || part.getBoundingClientRect().right > innerWidth;
        }).length,
    );
    assert.equal(mayBreak, 0);

    // The dialogue would block, and its closing would end the choice.
    await page.emulateMedia({ media: "screen" });
    await page.evaluate("window.print = () => {}; null");
    await button(page, "d6", "Print").click();
    await page.emulateMedia({ media: "print" });
    const printed = () =>
      page
        .locator("h1, h2, caption, figure")
        .evaluateAll((parts) =>
          parts.filter((it) => it.checkVisibility()).map((it) => it.firstChild?.textContent),
        );
    assert.deepEqual(await printed(), ["The d6"]);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.ok((await printed()).length > 10);
  },
  { width: 700, height: 1000 },
);
