// A designer's own table and own list, as they paste and open them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import {
  box,
  choose,
  firstFigureIs,
  goTo,
  open,
  openFile,
  press,
  settled,
  stored,
} from "./browser";
import { inTab } from "./harness";

async function startTable(page: Page): Promise<void> {
  await open(page);
  await press(page, "New rule");
  await press(page, /^A table from a book/);
  await page.locator(".book-table").getByText("Read as 5 kinds").waitFor();
}

async function pasteTable(page: Page, text: string): Promise<void> {
  await box(page, "Row 1, column 1").evaluate((entry, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    entry.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, text);
}

/** Waits until the table on show has a row of this name, whose first figure is this. */
async function rowBegins(page: Page, name: string, figure: string): Promise<void> {
  await page.waitForFunction(
    ([wanted, first]) =>
      [...document.querySelectorAll(".matrix tbody tr")].some(
        (row) =>
          row.firstElementChild?.textContent === wanted &&
          row.querySelector("td:not(.label)")?.textContent === first,
      ),
    [name, figure],
  );
}

async function hasNoTrouble(page: Page): Promise<void> {
  await settled(page);
  assert.deepEqual(await page.locator(".banner.trouble").allInnerTexts(), []);
}

const reading = (page: Page) => page.locator(".book-table .reading");

inTab("each size reads its row, by the starter's names or under HD", async (page) => {
  await startTable(page);
  await choose(page, "Creatures", "By Hit Dice");
  await rowBegins(page, "3", "12+");
  await pasteTable(page, "HD\t1\t2+\n1\t5\tT\n2\t7\t5\n3+\t11\t9");
  await rowBegins(page, "1", "5+");
  await rowBegins(page, "2", "7+");
  await rowBegins(page, "5", "11+");
});

inTab("a table of numbers on both sides can be turned, and its rows made sizes", async (page) => {
  await startTable(page);
  await pasteTable(page, "Level\t1\t2\t3+\n1\t7\t9\t-\n2+\tT\t7\t11");
  await reading(page).getByText("a higher level does worse").waitFor();
  await press(page, "Swap rows and columns");
  await reading(page).getByText("Read as 3 kinds").waitFor();
  await press(page, "The creatures’ numbers are Hit Dice");
  await reading(page).getByText("or else by Hit Dice").waitFor();
  await choose(page, "Creatures", "By Hit Dice");
  await rowBegins(page, "2", "9+");
});

inTab("a table's own creatures are those of every view", async (page) => {
  await startTable(page);
  await pasteTable(page, "Undead\t1\t2+\nBone rat\t5\tT\nBog wight\t11\t9");
  await rowBegins(page, "Bog wight", "11+");
  await page.locator(".verdict").getByText("Not compared").waitFor();
  await hasNoTrouble(page);
  await press(page, "Add a column of Hit Dice");
  for (const [name, size] of Object.entries({ "Bone rat": "1", "Bog wight": "3" })) {
    await box(page, `${name}, under HD`).fill(size);
  }
  await reading(page).getByText("or else by Hit Dice.").waitFor();
  await page.locator(".verdict").getByRole("button", { name: "See where" }).waitFor();
  for (const tabs of [["Table", "Curves"], ["Compare", "Map"], ["Fight"], ["Improve", "Tune"]]) {
    await goTo(page, ...tabs);
    await hasNoTrouble(page);
  }
});

inTab("a paste from a PDF keeps its names, and a d20 table asks for its die", async (page) => {
  await startTable(page);
  const table = "Undead 1 2 3+\nBone rat 10 7 4\nBarrow wight 19 16 13";
  await pasteTable(page, `Table 9: Turning\nCleric Level\n${table}\nT = turned`);
  assert.equal(await box(page, "Barrow wight, under 3+").inputValue(), "13");
  await reading(page).getByText("Left out of the paste: “Table 9: Turning”").waitFor();
  await reading(page).getByText("rolls at most 12").waitFor();
  assert.equal(await page.locator(".book-table input.warning").count(), 3);
  await press(page, "Roll 1d20");
  await rowBegins(page, "Barrow wight", "19+");
});

inTab("a letter in place of a digit is marked in the grid", async (page) => {
  await startTable(page);
  const entry = box(page, "Wight, under 2");
  await entry.fill("1O");
  await reading(page).getByText("Wight, under 2").waitFor();
  assert.equal(await page.locator(".book-table [aria-invalid]").count(), 1);
  assert.equal(await entry.getAttribute("aria-invalid"), "true");
  assert.match(await entry.evaluate((input) => getComputedStyle(input).fontFamily), /mono/i);
  await reading(page).getByRole("button", { name: "Use 10" }).click();
  await page.locator(".book-table [aria-invalid]").waitFor({ state: "detached" });
  assert.equal(await entry.inputValue(), "10");
});

inTab("a tier that is added to the grid has a row of odds", async (page) => {
  await open(page);
  await openFile(page, "mine.toml", "extends = 'percentile'");
  await choose(page, "Creatures", "The rule’s own rows");
  const grid = page.getByRole("table", { name: "The table tiers" });
  await reading(page).getByText("This table is inherited").first().waitFor();
  const entries = grid.locator("tr").nth(9).locator("input");
  for (const [at, text] of ["drowned", "60", "0", "0"].entries()) await entries.nth(at).fill(text);
  await page.locator(".matrix").getByText("Drowned", { exact: true }).waitFor();
});

for (const [parent, list] of [
  ["srd5", "name,cr,save\nHusk,1/4,0\nShade,2,1\nLich,21,9"],
  ["percentile", "name,tier\nHusk,lesser\nShade,wild\nLich,special"],
] as const) {
  inTab(`a list with no Hit Dice is whole under ${parent}`, async (page) => {
    await open(page);
    await openFile(page, "mine.toml", `extends = '${parent}'`);
    await openFile(page, "list.csv", list);
    await page.locator(".creatures").getByRole("heading", { name: "Read 3" }).waitFor();
    await page.locator(".matrix").getByText("Lich").waitFor();
    await page.locator(".verdict").getByText("Not compared").waitFor();
    await hasNoTrouble(page);
    assert.doesNotMatch(await page.locator("body").innerText(), /no HD is given|Not read \d/);
  });
}

inTab(
  "a figure can be held with a list's own numbers, and in one of two equal rows",
  async (page) => {
    await open(page);
    await openFile(page, "list.csv", "name,hd,number\nGhoul,2,1d4\nHusk,1,2\nGhoul,2,1");
    await choose(page, "Column for Number appearing", "number");
    for (const row of [0, 2]) {
      await page.locator(".matrix tbody tr").nth(row).locator("button").first().click();
      await page
        .locator(".held")
        .getByText(row ? /1 × Ghoul/ : /1d4/)
        .first()
        .waitFor();
      await hasNoTrouble(page);
    }
  },
);

inTab("lists open in every format, and a PDF is not taken for one", async (page) => {
  await open(page);
  for (const name of ["list.yaml", "pack.db", "keyed.json", "two-sheets.xlsx"]) {
    await openFile(page, name, readFileSync(inProject(`tests/faults/lists/${name}`)));
  }
  await page.locator(".matrix").getByText("Blob").waitFor();
  await page.locator(".matrix").getByText("Shade").waitFor();
  assert.equal(await page.locator(".rolls").getByText("is not a number").count(), 1);
  await openFile(page, "more.yml", "Gaunt:\n  hd: 2");
  await rowBegins(page, "Gaunt", "9+");
  await openFile(page, "more.jsonl", '{"name": "Mite", "hd": 1}\n{"name": "Rat", "hd": 1}');
  await firstFigureIs(page, "8+");
  await openFile(page, "book.pdf", "%PDF-1.7\n");
  await page.getByText(/book.pdf is PDF/i).waitFor();
  assert.ok(!("book.pdf" in (await stored(page))));
  for (const name of ["list.yaml", "pack.db", "keyed.json"]) {
    await choose(page, "Creatures", name);
    await rowBegins(page, "Husk", "8+");
  }
});

inTab("a mended copy of a list takes its place, and keeps its columns", async (page) => {
  await open(page);
  await openFile(page, "list.csv", "name,size\nHusk,l");
  await choose(page, "Column for Hit Dice", "size");
  await openFile(page, "list.csv", "name,size\nHusk,2");
  await rowBegins(page, "Husk", "9+");
  const lists = async () => Object.keys(await stored(page)).filter((name) => name.endsWith(".csv"));
  assert.deepEqual(await lists(), ["list.csv"]);
  await press(page, "Keep both");
  await choose(page, "Creatures", "list-2.csv");
  assert.equal((await stored(page))["list-2.csv"], "name,size\nHusk,l");
});
