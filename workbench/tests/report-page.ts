// A small report's web page, and the ways in which a reader finds things on it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import type { Locator, Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import { inTab } from "./harness";
import { PROGRAM } from "./program";

// A confined Chromium cannot read the system's temporary folder.
mkdirSync(inProject("target/tmp"), { recursive: true });
export const SCRATCH = mkdtempSync(inProject("target/tmp/report-"));
after(() => rmSync(SCRATCH, { recursive: true }));

/** Gives the report's folder. */
export function writeReport(name: string, options: string): string {
  const line = `report ${options} --trials 500 --out ${name}`;
  execFileSync(PROGRAM, line.split(" "), { cwd: SCRATCH, stdio: "pipe" });
  return join(SCRATCH, name);
}

export const REPORT = writeReport("usual", "--level 1..4 --hd 1..3 --turn 2..10");

export function addressOf(report: string): string {
  return pathToFileURL(join(report, "index.html")).href;
}

/** A test with the report open. It also fails if anything on the page does not load. */
export function inReport(
  name: string,
  run: (page: Page) => Promise<void>,
  viewport = { width: 1280, height: 800 },
): void {
  const open = async (page: Page) => {
    const errors: string[] = [];
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(message.text());
    });
    await page.goto(addressOf(REPORT));
    await run(page);
    assert.deepEqual(errors, []);
  };
  inTab(name, open, { viewport, permissions: ["clipboard-read", "clipboard-write"] });
}

export type Row = Record<string, string>;

/** The rows of one of the report's CSV files, none of which has a comma in a cell. */
export function rowsOf(name: string): Row[] {
  const lines = readFileSync(join(REPORT, name), "utf8").trim().split(/\r?\n/);
  const [headings = [], ...rows] = lines.map((line) => line.split(","));
  return rows.map((row) =>
    Object.fromEntries(headings.map((heading, at) => [heading, row[at] ?? ""])),
  );
}

export function menu(page: Page, name: string): Locator {
  return page.getByRole("combobox", { name, exact: true });
}

export function tick(page: Page, name: string): Locator {
  return page.getByRole("checkbox", { name, exact: true });
}

/** One of the tables to explore. */
export function table(page: Page, name: string): Locator {
  return page.getByRole("grid", { name, exact: true });
}

/** A table with its notes and buttons. */
export function around(page: Page, name: string): Locator {
  return page.locator(".heat", { has: table(page, name) });
}

/** Finds a cell by its labels, as a reader does. */
export async function cell(page: Page, name: string, turn = "", level = ""): Promise<Locator> {
  const levels = await table(page, name).locator("thead tr:last-child th").allTextContents();
  const heading = page.getByRole("rowheader", { name: turn, exact: true });
  const row = table(page, name).locator("tbody tr", { has: heading });
  return row.locator("th, td").nth(levels.indexOf(level));
}

/** Empty if the readout has no such part. */
export async function readout(page: Page, part: string): Promise<string> {
  return (await page.locator(`#readout #${part}`).allTextContents()).join("");
}

/** Whether all of an element is on the screen, with nothing over its middle. */
export function isSeen(element: Locator): Promise<boolean> {
  return element.evaluate((found) => {
    const box = found.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isWithin =
      box.top >= 0 && box.bottom <= innerHeight + 1 && box.left >= 0 && box.right <= innerWidth;
    return box.width > 0 && isWithin && found.contains(top);
  });
}

/** Lets the page answer a change of size or of address. */
export async function nextFrames(page: Page): Promise<void> {
  await page.evaluate(
    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
  );
}
