// A sheet's settings and a goal belong to their rule, and outlast whatever is done to the view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import {
  ADDRESS,
  box,
  choose,
  goTo,
  linkOf,
  open,
  openFile,
  press,
  retype,
  settled,
  stored,
} from "./browser";
import { friendsTab, inTab } from "./harness";

const TITLE = "Your own title";
const FOOTER = "A line for the footer";

async function typeTitle(page: Page, title: string): Promise<void> {
  await goTo(page, "Print & save");
  await retype(page, TITLE, title);
}

async function titleOnSheet(page: Page): Promise<string> {
  await goTo(page, "Print & save");
  return box(page, TITLE).inputValue();
}

async function startTyping(page: Page): Promise<void> {
  await goTo(page, "Improve", "Tune");
  await choose(page, "Goal", "Give the chances that I type");
}

inTab("a title, a footer and a goal outlast a second tab", async (page) => {
  await open(page);
  const second = await open(await page.context().newPage());
  await typeTitle(page, "The Grey Book");
  await retype(page, FOOTER, "© Mine");
  await startTyping(page);
  await retype(page, "Zombie, under 2", "65");
  await goTo(second, "Table", "Curves");
  await second.waitForURL(/#work=/);
  await Promise.all([page.close(), second.close()]);

  const again = await open(await page.context().newPage());
  assert.equal(await titleOnSheet(again), "The Grey Book");
  assert.equal(await box(again, FOOTER).inputValue(), "© Mine");
  await goTo(again, "Improve", "Tune");
  assert.equal(await box(again, "Zombie, under 2").inputValue(), "65");
});

inTab("a friend's title travels with their rule, and stays off mine", async (page) => {
  const friend = await open(await friendsTab());
  await typeTitle(friend, "Theirs");
  const link = await linkOf(friend);
  await friend.context().close();

  await open(page);
  await typeTitle(page, "Mine");
  await page.goto(link);
  await page.getByText("has been added to yours").waitFor();
  assert.equal(await titleOnSheet(page), "Theirs");
  await page.getByLabel("Your rules").selectOption("my-rule.toml");
  assert.equal(await titleOnSheet(page), "Mine");
});

inTab("a sheet's settings outlast Back, stay with their rule, and are undone", async (page) => {
  await open(page);
  await typeTitle(page, "Mine");
  await choose(page, "Paper", "6 × 9 in");
  await page.goBack();
  await page.getByRole("tab", { name: "Table", selected: true }).waitFor();
  assert.equal(await titleOnSheet(page), "Mine");
  assert.equal(await page.getByLabel("Paper").inputValue(), "6x9in");
  await press(page, "Undo");
  await page.getByLabel("Paper").getByRole("option", { name: "A5", selected: true }).waitFor({
    state: "attached",
  });
  await openFile(page, "other.toml", "extends = 'd20'");
  await page.waitForFunction(() => document.title.startsWith("other"));
  assert.equal(await titleOnSheet(page), "");
});

inTab("a typed chance keeps its place when other levels or creatures are shown", async (page) => {
  await open(page);
  await startTyping(page);
  await openFile(page, "other.toml", "extends = 'd6'");
  await page.waitForFunction(() => document.title.startsWith("other"));
  await startTyping(page);
  await choose(page, "Creatures", "By Hit Dice");
  await retype(page, "3, under 1", "40");
  await retype(page, "Levels", "5..6");
  await retype(page, "3, under 5", "90");
  await choose(page, "Creatures", "By Turn number");
  assert.equal(await box(page, "3, under 5").inputValue(), "");
  await retype(page, "4, under 6", "10");
  await choose(page, "Creatures", "By Hit Dice");
  await retype(page, "Levels", "1..6");
  const typed = ["3, under 1", "3, under 5", "4, under 6"].map((at) => box(page, at).inputValue());
  assert.deepEqual(await Promise.all(typed), ["40", "90", ""]);
});

/** As 1.1.0 wrote it, with all that a designer could type into the view. */
const OLD_WORK = readFileSync(inProject("workbench/tests/typed-in-version-1.json"), "utf8");

const OPENERS: Record<string, (page: Page) => Promise<unknown>> = {
  "saved work": async (page) => openFile(await open(page), "old.turnodds.json", OLD_WORK),
  "a link": (page) => open(page, `#work=${deflateSync(OLD_WORK).toString("base64url")}`),
  async storage(page) {
    const { files, view } = JSON.parse(OLD_WORK) as { files: { name: string }[]; view: unknown };
    const records = files.map((file) => [`file/${file.name}`, { version: 1, file }] as const);
    await open(page);
    await page.goto(`${ADDRESS}?away`);
    await page.evaluate(
      (entries) => {
        localStorage.clear();
        for (const [key, value] of entries) {
          localStorage.setItem(`turnodds/${key}`, JSON.stringify(value));
        }
        location.replace("about:blank");
      },
      [...records, ["view", view] as const],
    );
    await page.waitForURL("about:blank");
    await open(page);
  },
};

for (const [source, opener] of Object.entries(OPENERS)) {
  inTab(`the title, footer and goal in ${source} of version 1 go to its rule`, async (page) => {
    await opener(page);
    await page.waitForFunction(() => document.title.startsWith("Old"));
    await page.reload();
    await settled(page);
    assert.equal(await titleOnSheet(page), "The Old Book");
    assert.equal(await box(page, FOOTER).inputValue(), "© Then");
    assert.equal(await page.getByLabel("Paper").inputValue(), "6x9in");
    assert.ok(await page.getByLabel("A worked example").isChecked());
    await goTo(page, "Improve", "Tune");
    assert.equal(await box(page, "3, under 2").inputValue(), "55");
    assert.equal(await box(page, "Try").inputValue(), "-1..1");
    await choose(page, "Goal", "Be kinder or harsher than it");
    assert.equal(await box(page, "Wanted, in percent").inputValue(), "base - 5");
    assert.equal(await page.getByLabel("The other rule").inputValue(), "acks");
    assert.ok(!("old-2.toml" in (await stored(page))));
  });
}
