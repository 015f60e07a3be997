// Opens the workbench in Chromium. WORKBENCH names the file; it is turnodds.html unless given.
// PATIENCE_MS says how long a step may take.

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";

import { inProject } from "../scripts/paths";

export const FILE = resolve(process.env.WORKBENCH ?? inProject("workbench/turnodds.html"));
export const ADDRESS = pathToFileURL(FILE).href;

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath });
}

/** A tab in a browser profile of its own, with nothing loaded. */
export async function blankTab(
  browser: Browser,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  return context.newPage();
}

/** Has the page believe that the machine has so many cores. It must not have been opened yet. */
export async function withCores(page: Page, cores: number): Promise<Page> {
  await page.addInitScript(
    `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
  );
  return page;
}

export async function open(page: Page, fragment = ""): Promise<Page> {
  await page.goto(ADDRESS + fragment);
  await settled(page);
  return page;
}

/** Waits until every answer on show has come, or failed. */
export async function settled(page: Page): Promise<void> {
  await page.locator(".answer").first().waitFor({ state: "attached" });
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}

export function box(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

/** Opens a tab, and then any view under it. */
export async function goTo(page: Page, ...tabs: string[]): Promise<void> {
  for (const name of tabs) await page.getByRole("tab", { name, exact: true }).click();
  await settled(page);
}

/** Opens each tab within `side` in turn, and each view under it. */
export async function* everyView(page: Page, side = "body"): AsyncGenerator<string> {
  const views = page.getByRole("tablist", { name: "Views" }).getByRole("tab");
  const tabs = page.locator(side).locator("[role=tablist]:not([aria-label=Views])");
  for (const tab of await tabs.getByRole("tab").allInnerTexts()) {
    await goTo(page, tab);
    const names = await page.locator(side).locator(views).allInnerTexts();
    if (names.length === 0) yield tab;
    for (const name of names) {
      await goTo(page, name);
      yield name;
    }
  }
}

export async function retype(page: Page, name: string, text: string): Promise<void> {
  await box(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Waits until the first figure of the table on show is this. */
export async function firstFigureIs(page: Page, text: string): Promise<void> {
  await page.waitForFunction(
    (wanted) => document.querySelector(".matrix tbody td:not(.label)")?.textContent === wanted,
    text,
  );
}

export async function openFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open");
  await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

export async function saved(page: Page, button: string | RegExp): Promise<Buffer> {
  const download = page.waitForEvent("download", { timeout: 300_000 });
  await press(page, button);
  return readFileSync(await (await download).path());
}

/** The text of each file in the browser's storage. */
export function stored(page: Page): Promise<Record<string, string>> {
  return page.evaluate(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("turnodds/file/"));
    const records = keys.map(
      (key) =>
        JSON.parse(localStorage.getItem(key) ?? "") as { file: { name: string; text: string } },
    );
    return Object.fromEntries(records.map(({ file }) => [file.name, file.text]));
  });
}

export async function linkOf(page: Page): Promise<string> {
  await press(page, "Share");
  await page.waitForFunction(() => document.querySelector<HTMLInputElement>("dialog input")?.value);
  const link = await box(page, "The link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

export async function choose(page: Page, menu: string, label: string): Promise<void> {
  await page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
  await settled(page);
}
