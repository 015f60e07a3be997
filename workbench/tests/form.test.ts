// Building a rule in the form, with no use of Text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import { box, firstFigureIs, open, openFile, press, retype, stored } from "./browser";
import { fromPage } from "./command-line";
import { inTab } from "./harness";

const read = (path: string) => readFileSync(inProject(path), "utf8");
const myRule = async (page: Page) => (await stored(page))["my-rule.toml"] ?? "";
const form = (page: Page) => page.locator(".rule-form");

/** Types in the blank of this label, picks from its menu, or presses its button. */
async function take(page: Page, label: string, text: string): Promise<void> {
  // A button that opens a menu is named by its own words first.
  const opener = form(page).locator(`button[aria-label$=": ${label}"]`);
  const control = form(page).getByLabel(label, { exact: true }).or(opener).first();
  const tag = await control.evaluate((element) => element.tagName);
  if (tag === "SELECT") {
    await control.selectOption(text);
  } else if (tag === "BUTTON") {
    await control.click();
    if (text) await form(page).getByRole("button", { name: text, exact: true }).click();
  } else {
    await retype(page, label, text);
    if (!text) await page.keyboard.press("Backspace");
    await control.blur();
  }
  await page.locator(".rule-form[aria-busy=false]").waitFor();
}

async function exactOdds(page: Page, text: string, level: string): Promise<number[]> {
  const question = {
    command: "sweep",
    rules: ["rule.toml"],
    files: { "rule.toml": [...Buffer.from(text)] },
    grid: { level, hd: "1,2", count: "2", fight: "3" },
    engine: { engine: "exact" },
    metric: ["success", "destroy", "removed", "attempts", "denied"],
  };
  const csv = await fromPage(page, { question, format: "csv", setup: {} });
  const [headings = [], ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Number(row[headings.indexOf("exact")]));
}

for (const recipe of read("workbench/tests/recipes.txt").split("\n== ").slice(1)) {
  const [heading = "", ...steps] = recipe.trim().split("\n");
  const [file = "", levels = ""] = heading.split(" at ");
  inTab(`${file} is built from a blank rule`, async (page) => {
    await open(page);
    await press(page, "New rule");
    await press(page, /^A blank rule/);
    await page.getByRole("button", { name: "Rename destroy" }).waitFor({ state: "detached" });
    for (const step of steps) {
      const [label = "", text = ""] = step.split("←").map((part) => part.trim());
      await take(page, label, text);
    }
    const built = await exactOdds(page, (await stored(page))["blank.toml"] ?? "", levels);
    const expected = await exactOdds(page, read(file), levels);
    assert.ok(expected.length >= 10 && expected.some((figure) => figure > 0));
    expected.forEach((figure, at) => assert.ok(Math.abs(figure - Number(built[at])) < 1e-12, file));
  });
}

inTab("an open bracket stays in its blank, and the rule and the form stay whole", async (page) => {
  await open(page);
  const [text, lines] = [await myRule(page), await form(page).locator(".sentence").count()];
  await box(page, "Added to the roll").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" + max(0, 1");
  await page.keyboard.press("Tab");
  await form(page).getByRole("alert").getByText("never closed").waitFor();
  assert.equal(await box(page, "Added to the roll").innerText(), "level + bonus + max(0, 1");
  assert.equal(await form(page).locator(".sentence").count(), lines);
  assert.equal(await myRule(page), text);
  await box(page, "Added to the roll").click();
  await page.keyboard.press("End");
  await page.keyboard.type(")");
  await firstFigureIs(page, "7+");
  await form(page).getByRole("alert").waitFor({ state: "detached" });
});

inTab("a slip that is typed in a blank is marked there, and mended in a click", async (page) => {
  await open(page);
  await take(page, "Dice rolled", "2-12");
  await form(page).locator("[aria-label='Dice rolled'][aria-invalid=true]").waitFor();
  await press(page, "Use 2d6");
  await box(page, "Dice rolled").getByText("2d6").waitFor();
});

inTab("an input cannot take the name of the level", async (page) => {
  await open(page);
  await press(page, "Add an input");
  await retype(page, "Name", "level");
  await press(page, "Add");
  await page.getByRole("alert").getByText("choose another name").waitFor();
});

inTab("a list's column becomes an input, and gives a bonus against one type", async (page) => {
  await open(page);
  await openFile(page, "foes.csv", "Name,HD,Creature type\nImp,1,demon\nHusk,1,undead\n");
  await page.locator(".matrix").getByText("Imp").waitFor();
  await page.getByRole("tab", { name: "Rule", exact: true }).click();
  await press(page, "Add an input");
  await press(page, "Creature type");
  await take(page, "Add a modifier", "When Creature type is…");
  await take(page, "Condition of modifier 1: word", "demon");
  await take(page, "Size of modifier 1", "1");
  await firstFigureIs(page, "7+");
  const husk = page.locator(".matrix tbody tr").nth(1).locator("td:not(.label)");
  assert.equal(await husk.first().innerText(), "8+");
});

inTab("the gallery opens with a dozen cards, each with words of its own", async (page) => {
  await open(page);
  await press(page, "New rule");
  await page.locator(".gallery button").first().waitFor();
  assert.equal(await page.locator(".gallery button:visible").count(), 12);
  const abouts = await page.locator(".gallery button small").allTextContents();
  assert.equal(new Set(abouts).size, abouts.length);
  assert.doesNotMatch(abouts.join(), /--\w|`/);
});

inTab("a mistake is told in the form's words, and in the file's under Text", async (page) => {
  await open(page);
  await take(page, "Added to the roll", "piety");
  const problems = page.getByRole("status", { name: "Problems" });
  await problems.getByText("Add it as an input or a formula").waitFor();
  await page.getByRole("tab", { name: "Text", exact: true }).click();
  await problems.getByText("under [inputs] or [values]").waitFor();
});
