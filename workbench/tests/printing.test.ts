// Sheets and booklets, as a publisher takes them away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import {
  box,
  choose,
  goTo,
  linkOf,
  open,
  openFile,
  press,
  retype,
  saved,
  settled,
} from "./browser";
import { friendsTab, inTab } from "./harness";

const FONT = readFileSync(inProject("fonts/AlegreyaSans-Bold.ttf"));

async function toSheet(page: Page): Promise<void> {
  await retype(page, "Levels", "1..4");
  await goTo(page, "Print & save");
}

/** The words of the preview. */
async function previewed(page: Page): Promise<string> {
  await settled(page);
  const svg = await page.evaluate(async () => {
    const image = document.querySelector<HTMLImageElement>("img.page");
    return (window as unknown as { blobs: Map<string, Blob> }).blobs.get(image?.src ?? "")?.text();
  });
  return Array.from(svg?.matchAll(/>([^<]+)<\/text>/g) ?? [], ([, words]) => words).join(" ");
}

/** The page may not fetch, even its own pictures, so they are noted as they are made. */
async function opened(page: Page): Promise<Page> {
  await page.addInitScript(`
    window.blobs = new Map();
    const address = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      const made = address(blob);
      blobs.set(made, blob);
      return made;
    };`);
  return open(page);
}

async function inDocx(page: Page, part: string): Promise<string> {
  return strFromU8(unzipSync(await saved(page, "Word"))[`word/${part}.xml`] ?? new Uint8Array());
}

async function chooseFont(page: Page, name: string, buffer: Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, /^Your own font/);
  await (await chooser).setFiles({ name, mimeType: "", buffer });
}

async function copied(page: Page, button: string, type: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, button);
  let text = "";
  while (!text) {
    text = await page.evaluate(async (wanted) => {
      const [item] = await navigator.clipboard.read();
      return item?.types.includes(wanted) ? (await item.getType(wanted)).text() : "";
    }, type);
  }
  return text;
}

inTab(
  "a sheet goes to Word, The Homebrewery and any editor of rich text",
  async (page) => {
    await toSheet(await open(page));
    await retype(page, "Your own title", "{{Grey}} & <Co>");
    const document = await inDocx(page, "document");
    assert.match(document, /<w:tbl>.*TableFigure/s);
    assert.ok(document.includes("{{Grey}} &amp; &lt;Co&gt;"));
    const brew = await copied(page, "Copy for The Homebrewery", "text/plain");
    assert.match(brew, /^## &#123;&#123;Grey/);
    assert.match(await copied(page, "Copy as rich text", "text/html"), /<table.*<td/s);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

inTab("a list of Turn numbers is grouped by a column, which is kept", async (page) => {
  await opened(page);
  await openFile(page, "crypt.csv", "name,hd,Lair\nRat,1,Sewer\nLich,12**,Tower\nOoze,2*,Sewer");
  await page.getByLabel("List of creatures").getByText("crypt").waitFor({ state: "attached" });
  await toSheet(page);
  await choose(page, "Show", "A list of Turn numbers");
  await retype(page, "Group by", "lair");
  const csv = (await saved(page, "CSV")).toString().trim().split("\n").slice(1);
  assert.deepEqual(csv, ["Sewer,Rat,1,9", "Sewer,Ooze,2*,10", "Tower,Lich,12**,20"]);
  assert.match(await previewed(page), /Sewer.*Ooze.*Tower.*Lich/);
  await page.reload();
  assert.equal(await box(page, "Group by").inputValue(), "lair");
});

inTab("the example is of the level and dice that are typed", async (page) => {
  await toSheet(await opened(page));
  await page.getByRole("checkbox", { name: "A worked example" }).check();
  await retype(page, "Example’s level", "2");
  await retype(page, "Example’s creature", "Zombie");
  await retype(page, "Example’s dice", "9, 8");
  assert.match(await previewed(page), /level 2 .*Zombie.*rolls 9/);
});

inTab("a booklet has the ticked rules, and settings of its own", async (page) => {
  await opened(page);
  await openFile(page, "dawn.toml", "extends = 'd6'\ntitle = 'Dawn'\ninputs.bonus = 1");
  await page.getByText("Dawn").first().waitFor({ state: "attached" });
  await toSheet(page);
  await goTo(page, "Booklet");
  await retype(page, "The screen’s title", "All the orders");
  assert.match(await previewed(page), /All the orders.*Dawn.*bonus of \+1/i);
  assert.match((await saved(page, "PDF")).toString("latin1"), /\/Title\(Dawn\)\/Dest/);
  await page.getByRole("checkbox", { name: "Dawn" }).uncheck();
  assert.doesNotMatch(await previewed(page), /Dawn/);
  await goTo(page, "Sheet");
  assert.equal(await box(page, "Your own title").inputValue(), "");
});

inTab("a font of one's own is kept in this browser, and is not shared", async (page) => {
  await toSheet(await open(page));
  await chooseFont(page, "notes.ttf", Buffer.from("Not a font"));
  await page.getByText(/notes\.ttf: cannot read the font/i).waitFor();
  await chooseFont(page, "mine.ttf", FONT);
  await page.getByRole("button", { name: "Your own font: mine.ttf" }).waitFor();
  await page.reload();
  await settled(page);
  assert.match(await inDocx(page, "styles"), /w:ascii="Alegreya Sans"/);
  assert.doesNotMatch((await saved(page, "PDF")).toString("latin1"), /Alegreya-/);

  const friend = await friendsTab();
  await friend.goto(await linkOf(page));
  await friend.getByText("This browser does not have “mine.ttf”").waitFor();
  await friend.context().close();
});

inTab("the preview refuses a character that the PDF could not print", async (page) => {
  await toSheet(await open(page));
  await retype(page, "Your own title", "骸骨");
  await page.locator(".print .trouble", { hasText: /U\+9AB8.*“Your own font”/s }).waitFor();
});
