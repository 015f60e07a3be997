// Making variants of a rule, ranking them, and posting the result.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import {
  box,
  choose,
  firstFigureIs,
  goTo,
  linkOf,
  open,
  openFile,
  press,
  retype,
  saved,
  settled,
  stored,
} from "./browser";
import { writeCallOf, fromPage, wordsOf } from "./command-line";
import { friendsTab, inTab } from "./harness";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const rowOf = (page: Page, title: string | RegExp) =>
  page.locator(".standings tbody tr").filter({ hasText: title });

const conclusion = (page: Page) => page.locator(".conclusion");

/** Gives the first rule two variants: Keen, with +1, and Dull, with −1. */
async function withFamily(page: Page): Promise<void> {
  await open(page);
  await retype(page, "Levels", "1..4");
  await goTo(page, "Compare", "Family");
  for (const [title, bonus] of [
    ["Keen", "1"],
    ["Dull", "-1"],
  ] as const) {
    await press(page, "Add a variant");
    await box(page, "Name of Variant 1").fill(title);
    await box(page, `Bonus of ${title}`).fill(bonus);
    await rowOf(page, title)
      .getByText(/^[+−]1$/)
      .waitFor();
  }
  await settled(page);
}

inTab("a new variant's name can be typed at once, and names what is saved", async (page) => {
  await open(page);
  await goTo(page, "Compare", "Family");
  await press(page, "Add a variant");
  await box(page, "Name of Variant 1").and(page.locator(":focus")).waitFor();
  await page.keyboard.type("The Ghoul Hunters");
  await press(page, "Open The Ghoul Hunters");
  assert.equal(await page.getByRole("textbox", { name: /^Name of / }).count(), 1);
  await goTo(page, "Print & save");
  const download = page.waitForEvent("download");
  await press(page, "SVG");
  assert.equal((await download).suggestedFilename(), "the-ghoul-hunters-sheet.svg");
});

inTab("a variant follows its parent, shows its change, and puts it back", async (page) => {
  await open(page);
  await press(page, "Make a variant");
  await page.getByText("It changes nothing yet.").waitFor();
  await press(page, "Raise Bonus");
  await firstFigureIs(page, "7+");
  await page.locator(".changes").getByRole("button", { name: "My turning rule" }).click();
  await firstFigureIs(page, "8+");
  await retype(page, "Number to reach", "10 + hd");
  await firstFigureIs(page, "10+");
  await page.getByLabel("Your rules").selectOption({ label: "Variant 1" });
  await firstFigureIs(page, "9+");
  await press(page, /^Put back bonus/i);
  await firstFigureIs(page, "10+");
  await page.getByText("It changes nothing yet.").waitFor();
});

inTab("a family is typed into a grid, and ranked", async (page) => {
  await withFamily(page);
  assert.match(await conclusion(page).innerText(), /“Keen” is the strongest.*a level/);
  const rows = await page.locator(".standings tbody tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => /Keen|Dull|My turning/.exec(row)?.[0]),
    ["Keen", "My turning", "Dull"],
  );
  assert.match(
    Object.values(await stored(page)).join(),
    /extends = "my-rule.toml"\ntitle = "Keen"\s+\[inputs\]\nbonus = 1/,
  );
});

inTab("a cell holds for one kind of creature only", async (page) => {
  await withFamily(page);
  await press(page, "Bonus of Dull, against one kind only");
  await page.locator("dialog").getByLabel("Against").selectOption("ghoul");
  await box(page, "Added to the bonus").fill("+4");
  await press(page, "Add");
  await page.locator(".exception").waitFor();
  await choose(page, "Against", "Ghoul");
  await conclusion(page)
    .getByText(/“Dull” is the strongest/)
    .waitFor();
  await choose(page, "Against", "Zombie");
  await conclusion(page)
    .getByText(/“Keen” is the strongest/)
    .waitFor();
});

inTab("a rule with a mistake says so in its row, and the rest stand", async (page) => {
  await withFamily(page);
  await box(page, "Bonus of Dull").fill("levle");
  await rowOf(page, "Dull").getByText(/levle/).first().waitFor();
  assert.match(await conclusion(page).innerText(), /Keen/);
});

inTab("a comparison travels in a link, and a row opens its map", async (page) => {
  await withFamily(page);
  await goTo(page, "Standings");
  await page.getByText(/^Built-in rules/).click();
  await page.getByRole("checkbox", { name: "Turning in B/X" }).check();
  await page.getByLabel("Baseline").selectOption("bx");
  await settled(page);
  const friend = await friendsTab();
  await friend.goto(await linkOf(page));
  await rowOf(friend, "Keen").waitFor();
  assert.equal(
    await friend.locator(".standings").innerText(),
    await page.locator(".standings").innerText(),
  );
  await press(friend, "Map of Keen");
  await friend.locator(".matrix").waitFor();
  assert.equal(await friend.getByLabel("Compared with").inputValue(), "bx");
  await friend.goBack();
  await rowOf(friend, "Keen").waitFor();
  await friend.context().close();
});

inTab("a comparison keeps the levels that it was made for", async (page) => {
  await withFamily(page);
  await goTo(page, "Standings");
  await retype(page, "Levels", "2..3");
  await goTo(page, "Table");
  await retype(page, "Levels", "9");
  await page.reload();
  await goTo(page, "Compare", "Standings");
  assert.equal(await box(page, "Levels").inputValue(), "2..3");
  await press(page, "Map of Keen");
  assert.equal(await box(page, "Levels").inputValue(), "2..3");
});

inTab("trying values shows that three targets a round beat all of them", async (page) => {
  await open(page);
  await openFile(page, "mine.toml", "extends = 'percentile'");
  await page.getByRole("option", { name: "By Turn number" }).waitFor({ state: "attached" });
  await choose(page, "Creatures", "By Turn number");
  await retype(page, "Turn numbers", "5..6");
  await retype(page, "Levels", "1..3");
  await press(page, /^Try several values of group/i);
  await retype(page, "Number", "30");
  await retype(page, "Values to try", "3,5,10");
  await page
    .locator(".standings tbody tr:first-child")
    .getByText(/^19(\.\d)?$/)
    .waitFor();
  await page
    .locator(".standings tbody tr:last-child")
    .getByText(/^6(\.\d)?$/)
    .waitFor();
  await page.locator(".standings tbody tr").first().getByRole("button", { name: /^Use/ }).click();
  await page.getByText("Applied to your rule.").waitFor();
  assert.match((await stored(page))["mine.toml"] ?? "", /group = 3/);
});

inTab(
  "the standings are posted, and saved as a chart and a PDF",
  async (page) => {
    await withFamily(page);
    await press(page, "Copy for a forum");
    await page.getByText("Copied.").waitFor();
    const post = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(post, /“Keen”\*\* is the strongest[^]*\| +Dull.*bonus/i);
    await press(page, "Dismiss");
    await press(page, "Copy as rich text");
    await page.getByText("Copied.").waitFor();
    const html = await page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      return (await item?.getType("text/html"))?.text();
    });
    assert.match(html ?? "", /<table[^]*Keen/);
    assert.match((await saved(page, "Chart")).toString("latin1"), /^.PNG/);
    assert.match((await saved(page, "PDF")).toString("latin1"), /^%PDF/);
  },
  CLIPBOARD,
);

inTab("the page has the known standings", async (page) => {
  await open(page);
  const fields = (line: string) =>
    Array.from(
      line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g),
      (field) => field[1] ?? field[2] ?? "",
    );
  const records = (csv: string) => {
    const [header = [], ...rows] = csv.trim().split(/\r?\n/).map(fields);
    return rows.map((row) => new Map(header.map((name, at) => [name, row[at] ?? ""])));
  };
  const known = records(readFileSync(inProject("tests/expected/rank.csv"), "utf8"));
  assert.ok(known.length > 25);
  for (const wanted of known) {
    const line = `rank ${wanted.get("arguments") ?? ""} --format csv`;
    const rows = records(await fromPage(page, writeCallOf(wordsOf(line), inProject("rules"))));
    const got = rows.find((row) => row.get("rule") === wanted.get("rule"));
    for (const column of ["mean", "difference", "least", "most", "levels", "rank"]) {
      const gap = Math.abs(Number(got?.get(column)) - Number(wanted.get(column)));
      assert.ok(gap < 1e-9, `${line}: ${column} of ${wanted.get("rule") ?? ""}`);
    }
  }
});
