// The report's tables to explore, their controls and their readout.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import {
  around,
  cell,
  inReport,
  isSeen,
  menu,
  nextFrames,
  readout,
  type Row,
  rowsOf,
  table,
  tick,
} from "./report-page";

/** The least and greatest values for which some text is a fair rounding. */
function meaning(shown: string): [number, number] {
  const digits = /\d+(?:\.(\d+))?/.exec(shown);
  assert.ok(digits, shown);
  const value = Number(digits[0]);
  if (/^(<|under )/.test(shown)) return [0, value];
  if (/^(>|over )/.test(shown)) return [value, 100];
  assert.match(shown, /^[\d.]+%?$/);
  if (digits[0] === "0") return [0, 0];
  const half = 0.500_001 / 10 ** (digits[1]?.length ?? 0);
  return [value - half, value + half];
}

async function checkReadout(page: Page, row: Row): Promise<void> {
  const about = JSON.stringify(row);
  const place = await readout(page, "place");
  for (const part of [`Turn number: ${row.turn}`, `Level: ${row.level}`, `Hit Dice: ${row.hd}`]) {
    assert.ok(place.includes(`${part} `), `${place}: ${about}`);
  }
  const isChance = ["success", "destroy", "cleared"].includes(row.metric ?? "");
  const truth = (column: string) => parseFloat(row[column] ?? "") * (isChance ? 100 : 1);
  const check = (shown: string, column: string) => {
    const [least, most] = meaning(shown);
    assert.ok(least <= truth(column) && truth(column) <= most, `${shown} for ${column}: ${about}`);
  };
  check(await (await cell(page, "d6", row.turn, row.level)).innerText(), "exact");
  check(await readout(page, "exact"), "exact");
  if (row.exact === "0" || (isChance && row.exact === "1")) {
    assert.equal(await readout(page, "estimate"), "");
    return;
  }
  check(await readout(page, "estimate"), "estimate");
  const interval = await readout(page, "interval");
  const [low = NaN, high = NaN] = interval.split(" to ").map(parseFloat);
  for (const widened of [truth("low") - low, high - truth("high")]) {
    assert.ok(widened >= -0.01 && widened <= truth("high") - truth("low"), `${interval}: ${about}`);
  }
}

async function slice(page: Page, metric: string, hd: string): Promise<Row[]> {
  await menu(page, "Show").selectOption(metric);
  await menu(page, "Hit Dice").selectOption(hd);
  const rows = rowsOf("d6.csv").filter((row) => row.metric === metric && row.hd === hd);
  assert.equal(rows.length, 4 * 9);
  return rows;
}

function tablesOnShow(page: Page): Promise<(string | null)[]> {
  return page.locator("#tables table").evaluateAll((all) => all.map((one) => one.ariaLabel));
}

inReport("the pointer and the keys read the figures of the report", async (page) => {
  for (const [metric, hd] of Object.entries({ success: "1", cleared: "3", removed: "2" })) {
    for (const row of (await slice(page, metric, hd)).filter((_, at) => at % 3 === 0)) {
      await (await cell(page, "d6", row.turn, row.level)).hover();
      await checkReadout(page, row);
    }
  }

  const rows = await slice(page, "affected", "2");
  await (await cell(page, "d6", "5", "1")).click();
  for (const [key, turn, level] of [
    ["ArrowLeft", "5", "1"],
    ["ArrowRight", "5", "2"],
    ["ArrowDown", "6", "2"],
    ["End", "6", "4"],
    ["ArrowUp", "5", "4"],
  ] as const) {
    await page.keyboard.press(key);
    const row = rows.find((row) => row.turn === turn && row.level === level);
    assert.ok(row);
    await checkReadout(page, row);
  }
  // A table is one stop for Tab.
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Copy");
});

inReport("a clicked figure is held, and the address keeps the view", async (page) => {
  await slice(page, "cleared", "2");
  await tick(page, "d20").click();
  await (await cell(page, "d6", "6", "3")).click();
  await (await cell(page, "d6", "8", "3")).hover();
  assert.equal(await readout(page, "exact"), "25.209%");

  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  assert.deepEqual(await tablesOnShow(page), ["d6", "Percentile rule"]);
  assert.equal(await menu(page, "Show").inputValue(), "cleared");
  assert.equal(await readout(page, "exact"), "25.209%");

  await (await cell(page, "d6", "6", "3")).click();
  await (await cell(page, "d6", "10", "1")).hover();
  assert.equal(await readout(page, "exact"), "0%");
});

inReport("Back and Forward take the tables with the address", async (page) => {
  const atFirst = await page.locator("#explore").innerText();
  await page.getByRole("link", { name: "Explore every figure" }).click();
  await slice(page, "cleared", "2");
  await tick(page, "d20").click();
  await (await cell(page, "d6", "6", "3")).click();
  const chosen = await page.locator("#explore").innerText();

  await page.goBack();
  await nextFrames(page);
  assert.equal(new URL(page.url()).search, "");
  assert.equal(await menu(page, "Show").inputValue(), "success");
  assert.equal(await page.locator("#explore").innerText(), atFirst);
  await page.goForward();
  await nextFrames(page);
  assert.equal(await page.locator("#explore").innerText(), chosen);
});

inReport(
  "a link scrolls to its figure",
  async (page) => {
    await (await cell(page, "Percentile rule", "9", "4")).click();
    const address = page.url();
    await page.goto("about:blank");
    await page.goto(address);
    await nextFrames(page);
    assert.ok(await isSeen(await cell(page, "Percentile rule", "9", "4")));
  },
  { width: 380, height: 844 },
);

inReport("any pair can be subtracted, in sight and with its assumptions", async (page) => {
  const pairs = menu(page, "Show the difference");
  assert.deepEqual(await pairs.locator("option").allTextContents(), [
    "No",
    "d6 to d20",
    "d6 to Percentile rule",
    "d20 to Percentile rule",
  ]);
  await page.locator("#explore").evaluate((section) => section.scrollIntoView());
  await pairs.selectOption("d6~d20");
  const note = around(page, "d6 to d20").locator(".note").first();
  assert.ok((await isSeen(table(page, "d6 to d20"))) && (await isSeen(note)));
  assert.match(await note.innerText(), /by 9 or more destroys/);

  // One chance in four, less one in six.
  const gap = await cell(page, "d6 to d20", "7", "1");
  await gap.hover();
  assert.equal(await gap.innerText(), "+8.3");
  assert.equal(await readout(page, "exact"), "+8.333 points");
  assert.equal(await readout(page, "under-1"), "25%");
});
