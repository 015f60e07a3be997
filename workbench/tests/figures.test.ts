// A figure or a sentence is about what the designer has on show.

import assert from "node:assert/strict";

import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";

import {
  box,
  choose,
  firstFigureIs,
  goTo,
  open,
  openFile,
  press,
  retype,
  saved,
  settled,
  stored,
} from "./browser";
import { inTab } from "./harness";

async function verdict(page: Page): Promise<string> {
  await page.locator(".verdict p").waitFor();
  await settled(page);
  return page.locator(".verdict").innerText();
}

const offered = (page: Page, menu: string) =>
  page.getByRole("combobox", { name: menu, exact: true }).locator("option").allInnerTexts();

inTab("Turn numbers are offered only to a rule that reads one", async (page) => {
  await open(page);
  assert.ok(!(await offered(page, "Creatures")).includes("By Turn number"));
  await openFile(page, "small.toml", "extends = 'd6'");
  await page.getByRole("option", { name: "By Turn number" }).waitFor({ state: "attached" });
  await choose(page, "Creatures", "By Turn number");
  await page.getByLabel("Your rules").selectOption("my-rule.toml");
  await firstFigureIs(page, "8+");
  assert.equal(await box(page, "Turn numbers").count(), 0);
});

inTab("the line under a table is about that table", async (page) => {
  await open(page);
  await openFile(
    page,
    "crowds.toml",
    "extends = 'bx'\ninputs.bonus.formula = 'if(count > 1, 2, 0)'",
  );
  await page
    .locator(".verdict")
    .getByText(/kinder/i)
    .waitFor();
  await goTo(page, "Compare", "Map");
  await retype(page, "Number", "1");
  await goTo(page, "Table", "Rolls");
  assert.doesNotMatch(await verdict(page), /kinder|harsher/i);
});

inTab("a difference in destroying alone is not called the same", async (page) => {
  await open(page);
  await openFile(page, "four.toml", "extends = 'd6'\ninputs.destroy_margin = 4");
  await page.getByLabel("Compared with").selectOption("d6");
  await page
    .locator(".verdict")
    .getByText(/destro/i)
    .waitFor();
  await press(page, "See where");
  assert.equal(await page.getByLabel("Measure").inputValue(), "destroy");
});

inTab("an aim of +10 is ten points kinder", async (page) => {
  await open(page);
  await openFile(page, "tens.toml", "extends = 'd20'");
  await page.getByLabel("Your rules").selectOption("tens.toml");
  await goTo(page, "Improve", "Tune");
  await choose(page, "Goal", "Be kinder or harsher than it");
  await page.getByLabel("The other rule").selectOption("d20");
  await retype(page, "Wanted, in percent", "+10");
  await page.getByRole("combobox", { name: "Vary", exact: true }).selectOption("bonus");
  await press(page, "Find the closest");
  assert.equal(await page.locator(".best button").first().innerText(), "Use bonus 2");
});

inTab("every figure is of the number on show", async (page) => {
  await open(page);
  await retype(page, "Levels", "1");
  await goTo(page, "Print & save");
  await retype(page, "Number", "3");
  const [header = [], ...rows] = (await saved(page, "Every figure"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  assert.deepEqual(new Set(rows.map((row) => row[header.indexOf("count")])), new Set(["3"]));
});

inTab("the report has every chart that it shows", async (page) => {
  await open(page);
  await retype(page, "Levels", "1..3");
  await goTo(page, "Print & save");
  const files = unzipSync(await saved(page, "The whole report"));
  const readme = strFromU8(files["README.md"] ?? new Uint8Array());
  const charts = Array.from(readme.matchAll(/!\[.*?\]\((.+?)\)/g), ([, name]) => name ?? "");
  assert.ok(charts.length > 1, readme);
  for (const name of charts) assert.match(strFromU8(files[name] ?? new Uint8Array()), /<svg/, name);
  assert.doesNotMatch(readme + strFromU8(files["index.html"] ?? new Uint8Array()), /built without/);
});

const SLIP =
  "extends = 'd6'\ntitle = 'Slipped'\n\n[values]\n# As the book has it.\nroll = '2-12'\n";

for (const [meaning, spelling] of [
  [0, "2d6"],
  [1, "-10"],
] as const) {
  inTab(`a slip gives no figure, and one click writes ${spelling}`, async (page) => {
    await open(page);
    await openFile(page, "slipped.toml", SLIP);
    const mends = page.locator(".answers .mends").first().getByRole("button");
    await mends.first().waitFor();
    assert.equal(await page.locator(".matrix").count(), 0);
    assert.equal((await stored(page))["slipped.toml"], SLIP);
    await mends.nth(meaning).click();
    await page.locator(".matrix").waitFor();
    assert.equal((await stored(page))["slipped.toml"], SLIP.replace("2-12", spelling));
  });
}
