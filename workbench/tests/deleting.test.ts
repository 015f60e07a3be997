// What is deleted or undone is what was meant, and no more.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { box, firstFigureIs, goTo, open, openFile, press, retype, saved, stored } from "./browser";
import { inTab } from "./harness";

async function addRule(page: Page, name: string, text = "extends = 'd20'"): Promise<void> {
  await openFile(page, `${name}.toml`, text);
  await page.waitForFunction((start) => document.title.startsWith(start), name);
}

const onNotice = (page: Page, name: string) =>
  page.locator(".notice").getByRole("button", { name }).click();

const names = async (page: Page) => Object.keys(await stored(page)).sort();

inTab("Undo on a notice brings that rule back, and keeps a later edit", async (page) => {
  await open(page);
  await addRule(page, "other");
  await press(page, "Delete this rule");
  await retype(page, "Number to reach", "9 + hd");
  await firstFigureIs(page, "9+");
  await onNotice(page, "Undo");
  const files = await stored(page);
  assert.equal(files["other.toml"], "extends = 'd20'");
  assert.match(files["my-rule.toml"] ?? "", /9 \+ hd|\(9/);
});

inTab("Undo on a search's result takes back that alone", async (page) => {
  await open(page);
  await goTo(page, "Improve", "Tune");
  await retype(page, "Try", "2");
  await press(page, "Find the closest");
  await press(page, "Use bonus 2");
  await page.getByText("Applied to your rule").waitFor();
  await retype(page, "Title", "Later");
  await page.waitForFunction(() => document.title.startsWith("Later"));
  await onNotice(page, "Undo");
  await page.waitForFunction(
    () => document.querySelector<HTMLInputElement>("input[aria-label=Bonus]")?.value === "0",
  );
  assert.equal(await box(page, "Title").inputValue(), "Later");
});

inTab("a double click deletes one rule, or one outcome", async (page) => {
  await open(page);
  await addRule(page, "second");
  await addRule(page, "third");
  await page.getByRole("button", { name: "Delete this rule" }).dblclick({ delay: 80 });
  assert.deepEqual(await names(page), ["my-rule.toml", "second.toml"]);
  await page.getByRole("button", { name: "Remove destroy", exact: true }).dblclick({ delay: 150 });
  await page
    .getByRole("button", { name: "Remove destroy", exact: true })
    .waitFor({ state: "detached" });
  await retype(page, "Title", "Done");
  await page.waitForFunction(() => document.title.startsWith("Done"));
  assert.equal(await page.locator(".outcome").count(), 2);
});

inTab("a rule that another extends goes only with it, and after a warning", async (page) => {
  await open(page);
  await addRule(page, "parent");
  await addRule(page, "heir", 'extends = "parent.toml"');
  await page.getByLabel("Your rules").selectOption("parent.toml");
  await press(page, "Delete this rule");
  await page.getByRole("dialog").getByText("“heir” cannot work without it").waitFor();
  await press(page, "Cancel");
  assert.equal((await names(page)).length, 3);
  await press(page, "Delete this rule");
  await press(page, "Delete it and its variant");
  assert.deepEqual(await names(page), ["my-rule.toml"]);
  await onNotice(page, "Undo");
  assert.equal((await names(page)).length, 3);
});

inTab("a bookmark opens the latest rule, and offers the one that it holds", async (page) => {
  await open(page);
  await page.waitForURL(/#work=/);
  const bookmark = page.url();
  await retype(page, "Number to reach", "9 + hd");
  await firstFigureIs(page, "9+");
  const later = await page.context().newPage();
  await later.goto(bookmark);
  await firstFigureIs(later, "9+");
  assert.deepEqual(await names(page), ["my-rule.toml"]);
  await onNotice(later, "Add that too");
  await firstFigureIs(later, "8+");
});

inTab("Back brings a deleted rule back only if asked", async (page) => {
  await open(page);
  await page.waitForURL(/#work=/);
  const first = page.url();
  await addRule(page, "other");
  await page.waitForURL((address) => address.href !== first);
  await press(page, "Delete this rule");
  await firstFigureIs(page, "8+");
  await page.goBack();
  await page.getByText("which has been deleted").waitFor();
  assert.deepEqual(await names(page), ["my-rule.toml"]);
  await onNotice(page, "Bring it back");
  assert.deepEqual(await names(page), ["my-rule.toml", "other.toml"]);
});

inTab("lasting storage is asked for, and the page shows when work has no backup", async (page) => {
  await page.addInitScript(`navigator.storage.persist = async () => (window.wasAsked = true)`);
  await open(page);
  const reminder = page.getByRole("button", { name: "No backup" });
  assert.equal(await reminder.count(), 0);
  await retype(page, "Title", "Precious");
  await reminder.waitFor();
  assert.equal(await page.evaluate("window.wasAsked"), true);
  await page.reload();
  assert.match((await saved(page, /^No backup/)).toString(), /Precious/);
  await reminder.waitFor({ state: "detached" });
});
