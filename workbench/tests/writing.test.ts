// Writing a rule, and seeing its effect.

import assert from "node:assert/strict";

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

const myRule = async (page: Page) => (await stored(page))["my-rule.toml"] ?? "";

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press("ControlOrMeta+v");
}

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

inTab("it starts with a rule, its table, and how that compares with the book", async (page) => {
  await open(page);
  assert.equal(await box(page, "Dice rolled").innerText(), "2d6");
  await firstFigureIs(page, "8+");
  assert.match(await page.locator(".verdict").innerText(), /B\/X/);
});

inTab("typing in the form changes one formula, and keeps the comments", async (page) => {
  await open(page);
  const before = await myRule(page);
  await box(page, "Added to the roll").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" + max(1, 2) - 1");
  await firstFigureIs(page, "7+");
  assert.equal(
    await myRule(page),
    before.replace("level + bonus", "(level + bonus + max(1, 2) - 1)"),
  );
  await page.keyboard.press("Tab");
  assert.equal(await box(page, "Number to reach").innerText(), "8 + hd");
});

inTab(
  "half a formula leaves the last answer, marked, and is underlined in the text",
  async (page) => {
    await open(page);
    await retype(page, "Title", "Écraser ☠");
    await retype(page, "Added to the roll", "2 * levle");
    await page.getByText("Out of date").waitFor();
    await firstFigureIs(page, "8+");
    await goTo(page, "Text");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "levle");
    await page.locator(".cm-lintRange-error").dblclick();
    await page.keyboard.type("lev");
    await page.getByRole("option", { name: /^level/ }).click();
    await firstFigureIs(page, "7+");
    await goTo(page, "Rule");
    await box(page, "Added to the roll").getByText("2 * level").waitFor();
  },
);

inTab(
  "on a laptop, the mark of an old answer is in sight, and neither hides nor moves its title",
  async (page) => {
    await open(page);
    const title = page.locator(".sheet-title");
    const before = await title.boundingBox();
    await retype(page, "Added to the roll", "2 * levle");
    const banner = await page.locator(".banner:visible", { hasText: "Out of date" }).boundingBox();
    assert.ok(before && banner);
    assert.deepEqual(await title.boundingBox(), before);
    assert.ok(banner.y > before.y + before.height && banner.y + banner.height <= 768);
  },
  { viewport: { width: 1366, height: 768 } },
);

inTab("an input is a control, and undo takes each change back", async (page) => {
  await open(page);
  await press(page, "Raise Bonus");
  await firstFigureIs(page, "7+");
  await retype(page, "Dice rolled", "2d6 + 2");
  await choose(page, "After fail", "may try again");
  await retype(page, "Most attempts", "3");
  await page.waitForFunction(() => Object.values(localStorage).join().includes("attempts = 3"));
  for (let step = 0; step < 4; step++) await page.keyboard.press("ControlOrMeta+z");
  await firstFigureIs(page, "8+");
  assert.doesNotMatch(await myRule(page), /attempts|2d6 \+ 2|default = 1/);
  await press(page, "Redo");
  await firstFigureIs(page, "7+");
});

inTab(
  "a book's table is pasted into the grid, and typed over",
  async (page) => {
    await open(page);
    await press(page, "New rule");
    await press(page, /^A table from a book/);
    await box(page, "Row 1, column 1").click();
    await paste(page, "Undead\t1\t2-3\t4+\r\nBone rat\t5\tT\tD\r\nBog wight\t–\t11\t9\r\n");
    await firstFigureIs(page, "5+");
    await page.locator(".matrix").getByText("Bog wight").waitFor();
    await box(page, "Bone rat, under 1").click();
    await page.keyboard.type("10");
    await firstFigureIs(page, "10+");
  },
  CLIPBOARD,
);

inTab("every rule in the gallery opens with a form and a table", async (page) => {
  await open(page);
  await press(page, "New rule");
  await page.locator(".gallery button").first().waitFor();
  const count = await page.locator(".gallery button").count();
  assert.ok(count > 20);
  for (let at = 0; at < count; at++) {
    await page.locator(".gallery summary").click();
    await page.locator(".gallery button").nth(at).click();
    await page.locator(".rule-form[aria-busy=false] .part").first().waitFor();
    await page.locator(".matrix, .banner.trouble").first().waitFor();
    assert.deepEqual(await page.locator(".banner.trouble").allInnerTexts(), []);
    await press(page, "New rule");
  }
});

inTab("a held figure shows its exact value, follows edits, and survives a reload", async (page) => {
  await open(page);
  await page.locator(".matrix button").first().click();
  await page.locator(".held").getByText("5/12").first().waitFor();
  await press(page, "Raise Bonus");
  await page.locator(".held").getByText("7/12").first().waitFor();
  await page.reload();
  await page.locator(".held").getByText("7/12").first().waitFor();
});

inTab("a list of monsters is read, corrected and used", async (page) => {
  await open(page);
  await openFile(
    page,
    "crypt.csv",
    "Foe;Dice;Kind\nBog wight;3;undead\nOgre;4;giant\nGhost;many;undead\n",
  );
  await page.getByLabel("Column for Name").selectOption("Foe");
  await page.getByLabel("Column for Hit Dice").selectOption("Dice");
  await page.locator(".creatures").getByText("4, Ghost").waitFor();
  await page.locator(".matrix").getByText("Ogre").waitFor();
  await page.getByRole("combobox", { name: "Only rows where" }).selectOption("Kind");
  await box(page, "is").fill("giant");
  await firstFigureIs(page, "11+");
});

inTab(
  "a search finds the bonus that matches another rule, and one click applies it",
  async (page) => {
    await open(page);
    await openFile(
      page,
      "kinder.toml",
      (await myRule(page)).replace("default = 0", "default = 1").replace("My turning", "Kinder"),
    );
    await firstFigureIs(page, "7+");
    await page.getByLabel("Your rules").selectOption("my-rule.toml");
    await goTo(page, "Improve", "Tune");
    await page.getByLabel("The other rule").selectOption("kinder.toml");
    await press(page, "Find the closest");
    await page.locator(".best button").first().click();
    await goTo(page, "Table", "Rolls");
    await firstFigureIs(page, "7+");
  },
);

inTab(
  "the result is taken away as files and copies",
  async (page) => {
    await open(page);
    await retype(page, "Levels", "1..3");
    await goTo(page, "Print & save");
    assert.ok(
      await page
        .locator("img.page")
        .evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth > 100)),
    );
    const start = async (button: string) =>
      (await saved(page, button)).subarray(0, 200).toString("latin1");
    assert.match(await start("PDF"), /^%PDF/);
    assert.match(await start("SVG"), /<svg/);
    assert.match(await start("PNG"), /^.PNG[^]*pHYs/);
    assert.match(await start("Excel"), /^PK/);
    assert.match((await saved(page, "CSV")).toString(), /Skeleton,1\*,8\+,7\+/);
    assert.ok((await saved(page, "The whole report")).includes("index.html"));
    await press(page, "Copy for a spreadsheet");
    await page.getByText("Copied.").waitFor();
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /Skeleton\t1\*\t8\+\t7\+/,
    );
    await press(page, "Dismiss");
    await press(page, "Copy for a forum");
    await page.getByText("Copied.").waitFor();
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /\| Skeleton .*\| +8\+ +\|/,
    );
  },
  CLIPBOARD,
);

inTab("any dice can be tried", async (page) => {
  await open(page);
  await goTo(page, "Table", "Any dice");
  await retype(page, "Dice", "4d6kh3");
  await page.locator(".answers").getByText(/12\.2/).first().waitFor();
});

inTab("long work shows its progress and can be stopped, while the page goes on", async (page) => {
  await open(page);
  await goTo(page, "Table", "Chances");
  await page.getByLabel("Measure").selectOption("cleared");
  await retype(page, "Levels", "1..100");
  await retype(page, "Number", "9991..10000");
  await page.getByRole("progressbar").waitFor();
  await retype(page, "Title", "Still here");
  await page.waitForFunction(() => document.title.startsWith("Still here"));
  await press(page, "Stop");
  await page.getByText("Stopped").waitFor();
  await retype(page, "Number", "1");
  await settled(page);
  await firstFigureIs(page, "42");
});

inTab("a goal is typed into the table, or given as a formula", async (page) => {
  await open(page);
  await goTo(page, "Improve", "Tune");
  await page.getByLabel("Goal").selectOption("typed");
  await box(page, "Skeleton, under 1").fill("58");
  await box(page, "Wight, under 2").fill("42");
  await press(page, "Find the closest");
  assert.equal(await page.locator(".best button").first().innerText(), "Use bonus 1");
  await page.getByLabel("Goal").selectOption("aim");
  await box(page, "Wanted, in percent").fill("max(base, 100)");
  await press(page, "Find the closest");
  await page.locator(".best li:first-child").getByText("Use bonus 3").waitFor();
});

inTab("a review finds a slip, and marks its cells", async (page) => {
  await open(page);
  await retype(page, "Added to the roll", "if(level == 5, 2, level)");
  await goTo(page, "Improve", "Review");
  await page.locator(".findings [aria-pressed=true]").getByText("reversal").waitFor();
  const columns = await page
    .locator(".matrix .marked")
    .evaluateAll((cells: HTMLTableCellElement[]) =>
      cells.map((cell) => cell.closest("table")?.rows[1]?.cells[cell.cellIndex]?.textContent),
    );
  assert.ok(columns.includes("5") && !columns.includes("9"), columns.join());
});

inTab("a fight has rolled numbers and a length, a spread and a replay", async (page) => {
  await open(page);
  await press(page, "More: Add to turn");
  await press(page, "It lasts some rounds");
  await retype(page, "Rounds for turn", "2");
  await goTo(page, "Fight");
  await retype(page, "Number", "3d4");
  await retype(page, "Fight lasts", "6");
  await page
    .locator(".replay")
    .getByText(/of their \d+ rounds/)
    .waitFor();
  await page.locator("img.chart").waitFor();
  await settled(page);
  assert.deepEqual(await page.locator(".banner").allInnerTexts(), []);
  assert.match(await myRule(page), /for_rounds = 2/);
});

const outcomeNames = (page: Page) => page.locator(".outcome .name").allInnerTexts();

async function rename(page: Page, name: string, to: string): Promise<void> {
  await press(page, `Rename ${name}`);
  await page.keyboard.insertText(to);
  await page.keyboard.press("Enter");
}

inTab("an outcome is renamed and moved, and keeps the keyboard's focus", async (page) => {
  await open(page);
  await rename(page, "destroy", "turn");
  await page.getByRole("alert").getByText("already has").waitFor();
  await retype(page, "Name", "smite");
  await page.keyboard.press("Enter");
  await page.locator("[aria-label='Rename smite']:focus").waitFor();
  assert.match(await myRule(page), /name = "smite"/);

  await press(page, "Move smite down");
  await page.locator("[aria-label='Move smite down'][aria-disabled=true]:focus").waitFor();
  assert.deepEqual(await outcomeNames(page), ["Turn", "Smite", "Fail"]);
  await press(page, "Undo");
  await page.locator("[aria-label='Move smite up'][aria-disabled=true]").waitFor();
  assert.deepEqual(await outcomeNames(page), ["Smite", "Turn", "Fail"]);
});

inTab("a new outcome is tried before the one that takes all that is left", async (page) => {
  await open(page);
  await press(page, "Add an outcome");
  await press(page, "They are stunned, or the like");
  await page.getByRole("button", { name: "Rename stun" }).waitFor();
  assert.deepEqual(await outcomeNames(page), ["Destroy", "Turn", "Stun", "Fail"]);
});

inTab("renaming an outcome does not break a variant that names it", async (page) => {
  await open(page);
  const heir = 'extends = "my-rule.toml"\noutcome = [{ name = "turn", when = "margin >= 1" }]';
  await openFile(page, "heir.toml", heir);
  await firstFigureIs(page, "9+");
  await page.getByRole("combobox", { name: "Your rules" }).selectOption("my-rule.toml");
  await firstFigureIs(page, "8+");
  await rename(page, "turn", "rout");
  await page.getByRole("button", { name: "Rename rout" }).waitFor();
  await page.getByRole("combobox", { name: "Your rules" }).selectOption("heir.toml");
  await firstFigureIs(page, "9+");
  assert.deepEqual(await outcomeNames(page), ["Destroy", "Rout", "Fail"]);
});

inTab("the help has the Rust libraries' notices, and each licence once", async (page) => {
  await open(page);
  await press(page, "Help");
  await press(page, "Licences");
  const text = (await page.locator(".help article").textContent()) ?? "";
  assert.match(text, /csv \d[\d.]+: Unlicense\/MIT\s+Copyright \(c\) 2015 Andrew Gallant/);
  assert.equal(text.match(/Boost Software License - Version 1\.0/g)?.length, 1);
  assert.doesNotMatch(text, /clap \d|\.cargo|index\.crates\.io/);
});
