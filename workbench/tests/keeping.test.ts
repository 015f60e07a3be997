// Nothing is lost. The files in frozen/ are only ever added to.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import {
  ADDRESS,
  firstFigureIs,
  goTo,
  linkOf,
  open,
  openFile,
  press,
  retype,
  saved,
  stored,
} from "./browser";
import { friendsTab, inTab } from "./harness";

async function rollD12(page: Page): Promise<void> {
  await retype(page, "Dice rolled", "1d12");
  await retype(page, "Number to reach", "9 + hd");
  await firstFigureIs(page, "9+");
}

const chosenTab = (page: Page, name: string) =>
  page.getByRole("tab", { name, selected: true }).waitFor();

inTab("a reload and Back keep the work and the view", async (page) => {
  await open(page);
  await rollD12(page);
  await goTo(page, "Table", "Chances");
  await retype(page, "Levels", "2..5");
  await page.reload();
  await firstFigureIs(page, "42");
  await page.goBack();
  await chosenTab(page, "Table");
  await firstFigureIs(page, "9+");
  await page.goForward();
  await chosenTab(page, "Chances");
  assert.deepEqual(Object.keys(await stored(page)), ["my-rule.toml"]);
});

inTab("two tabs follow each other, and keep each other's rules", async (page) => {
  await open(page);
  const second = await open(await page.context().newPage());
  await rollD12(second);
  await firstFigureIs(page, "9+");
  await openFile(second, "theirs.toml", "extends = 'd6'");
  await openFile(page, "ours.toml", "extends = 'd20'");
  await second.getByLabel("Your rules").getByText("ours").waitFor({ state: "attached" });
  assert.deepEqual(Object.keys(await stored(page)).sort(), [
    "my-rule.toml",
    "ours.toml",
    "theirs.toml",
  ]);
});

inTab("a change that this tab never heard of is kept beside its own", async (page) => {
  await open(page);
  // A tab is told nothing of its own writes, so this one stands for a tab that it missed.
  await page.evaluate(() => {
    const key = "turnodds/file/my-rule.toml";
    localStorage.setItem(key, localStorage.getItem(key)?.replace("They flee", "They melt") ?? "");
  });
  await rollD12(page);
  const files = await stored(page);
  assert.match(files["my-rule.toml"] ?? "", /1d12/);
  assert.match(files["my-rule-2.toml"] ?? "", /They melt/);
});

inTab("a friend's link opens beside a rule of the same name, once", async (page) => {
  const friend = await open(await friendsTab());
  await rollD12(friend);
  await openFile(friend, "crypt.csv", "name,hd\nBog wight,3\n");
  await firstFigureIs(friend, "11+");
  const link = await linkOf(friend);
  await friend.context().close();

  await open(page);
  const mine = (await stored(page))["my-rule.toml"];
  await page.goto(link);
  await firstFigureIs(page, "11+");
  const again = await page.context().newPage();
  await again.goto(link);
  await firstFigureIs(again, "11+");
  const files = await stored(page);
  assert.deepEqual(Object.keys(files).sort(), ["crypt.csv", "my-rule-2.toml", "my-rule.toml"]);
  assert.equal(files["my-rule.toml"], mine);
});

inTab("a saved rule brings its parent, even where another file has that name", async (page) => {
  const friend = await open(await friendsTab());
  await rollD12(friend);
  await openFile(friend, "heir.toml", 'extends = "my-rule.toml"\ninputs.bonus = -1');
  await firstFigureIs(friend, "10+");
  await press(friend, "Share");
  const work = await saved(friend, "This rule and view");
  await friend.context().close();

  await open(page);
  await openFile(page, "heir.turnodds.json", work);
  await firstFigureIs(page, "10+");
  assert.doesNotMatch((await stored(page))["my-rule.toml"] ?? "1d12", /1d12/);
});

inTab("a deleted rule comes back with undo", async (page) => {
  await open(page);
  await openFile(page, "other.toml", "extends = 'd20'");
  await page.waitForFunction(() => document.title.startsWith("other"));
  await press(page, "Delete this rule");
  await firstFigureIs(page, "8+");
  await press(page, "Undo");
  assert.equal((await stored(page))["other.toml"], "extends = 'd20'");
});

inTab("a worker that crashes is restarted", async (page) => {
  await open(page);
  await goTo(page, "Text");
  for (const worker of page.workers()) {
    await worker.evaluate("TextEncoder.prototype.encode = () => { throw new Error('a test') }; 0");
  }
  await goTo(page, "Table", "Chances");
  await page.getByText("has been restarted").first().waitFor();
  while (await page.getByRole("button", { name: "Try again" }).isVisible()) {
    await press(page, "Try again");
    await goTo(page, "Table", "Chances");
  }
  await firstFigureIs(page, "42");
  await goTo(page, "Rule");
  await press(page, "Raise Bonus");
  await firstFigureIs(page, "58");
});

inTab("full storage is announced, and the work is offered as a file", async (page) => {
  await open(page);
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0;) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await retype(page, "Title", "A title so long that there is no room for it");
  await page.getByRole("alert").getByText("storage is full").waitFor();
  assert.match((await saved(page, "Save my work as a file")).toString(), /no room for it/);
});

inTab("without storage it says so, and the address still survives a reload", async (page) => {
  await page.addInitScript(
    `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`,
  );
  page.on("dialog", (dialog) => void dialog.accept());
  await open(page);
  await page.getByRole("alert").getByText("does not allow storage").waitFor();
  await rollD12(page);
  await page.waitForURL(await linkOf(page));
  await page.reload();
  await firstFigureIs(page, "9+");
});

inTab("storage from a newer version is left alone", async (page) => {
  const record = JSON.stringify({ version: 3, file: { name: "my-rule.toml", text: "?" } });
  await open(page);
  await page.evaluate((newer) => localStorage.setItem("turnodds/file/my-rule.toml", newer), record);
  await page.goto("about:blank");
  await open(page);
  await page.getByText("cannot read “my-rule.toml”").waitFor();
  await rollD12(page);
  assert.equal((await stored(page))["my-rule.toml"], "?");
});

const FROZEN = inProject("workbench/tests/frozen");

/** Each fixture holds a variant of a rule with a table, a corrected list, and a view of chances. */
const OPENERS: Record<string, (page: Page, text: string) => Promise<unknown>> = {
  link: (page, text) => page.goto(ADDRESS + text.trim()),
  work: async (page, text) => openFile(await open(page), "work.turnodds.json", text),
  async storage(page, text) {
    await page.addInitScript(`Object.assign(localStorage, ${text})`);
    await page.goto(ADDRESS);
  },
};

/** A value without the keys that a later version may have added to it. */
function onlyLike(released: unknown, now: unknown): unknown {
  if (typeof released !== "object" || !released || Array.isArray(released)) return now;
  const held = (now ?? {}) as Record<string, unknown>;
  const entries = Object.entries(released).map(([key, part]) => [key, onlyLike(part, held[key])]);
  return Object.fromEntries(entries);
}

for (const name of readdirSync(FROZEN)) {
  inTab(`the frozen ${name} opens whole`, async (page) => {
    const opener = OPENERS[name.replace(/-.*/, "")];
    assert.ok(opener);
    await opener(page, readFileSync(`${FROZEN}/${name}`, "utf8"));
    // Level 2 needs 9 on 1d12 against the wight, and the variant adds 1.
    await firstFigureIs(page, "41.67");
    assert.deepEqual(await page.locator(".matrix tbody th:first-child").allInnerTexts(), [
      "Bog wight",
      "Lich",
    ]);
    assert.match(await page.title(), /^Épée ☠/);
    // All the fixtures of a version hold the same work.
    const work = readFileSync(`${FROZEN}/work-${name.replace(/\D/g, "")}.json`, "utf8");
    for (const file of (JSON.parse(work) as { files: { name: string }[] }).files) {
      const kept = await page.evaluate(
        (key) => localStorage.getItem(key),
        `turnodds/file/${file.name}`,
      );
      assert.deepEqual(onlyLike(file, (JSON.parse(kept ?? "") as { file: unknown }).file), file);
    }
  });
}
