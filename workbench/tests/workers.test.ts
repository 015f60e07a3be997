// A long question is shared among a worker for each core.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { firstFigureIs, goTo, open, press, withCores } from "./browser";
import { friendsTab, inTab } from "./harness";

const CORES = 3;
const SWEEP = {
  command: "sweep",
  rules: ["d6", "bx"],
  grid: { level: "1..14", hd: "1..6" },
  engine: { trials: 2000 },
};

declare const turnodds: {
  callForBytes(call: unknown, watch: object): Promise<{ bytes: Uint8Array }>;
};
/** The orders that helpers were given, and the helpers that have not been ended. */
declare const helping: { orders: number; workers: Set<unknown> };

/** Makes every sweep seem long, and has `alter` rewrite each order that goes to a helper. */
async function watchHelpers(page: Page, alter = "(order) => order"): Promise<void> {
  for (const worker of page.workers()) {
    await worker.evaluate("let now = performance.now(); performance.now = () => (now += 100); 0");
  }
  await page.evaluate(`
    window.helping = { orders: 0, workers: new Set() };
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.postMessage = function (order) {
      if (order.sharing?.helper === undefined) return postMessage.call(this, order);
      helping.orders++;
      helping.workers.add(this);
      postMessage.call(this, (${alter})(order));
    };
    Worker.prototype.terminate = function () {
      helping.workers.delete(this);
      terminate.call(this);
    }; 0`);
}

function sweep(page: Page): Promise<{ csv: string; shares: number[]; orders: number }> {
  return page.evaluate(async (question) => {
    const shares: number[] = [];
    const watch = {
      onProgress(done: number, total: number) {
        shares.push(done / total);
      },
    };
    const { bytes } = await turnodds.callForBytes(
      { call: "write", question, format: "csv", setup: {} },
      watch,
    );
    return { csv: new TextDecoder().decode(bytes), shares, orders: helping.orders };
  }, SWEEP);
}

async function fromOneWorker(): Promise<string> {
  const page = await open(await withCores(await friendsTab(), 1));
  await watchHelpers(page);
  const { csv, orders } = await sweep(page);
  await page.context().close();
  assert.equal(orders, 0);
  return csv;
}

inTab(
  "helpers give one worker's bytes, their progress only rises, and they go home",
  async (page) => {
    await watchHelpers(await open(await withCores(page, CORES)));
    const { csv, shares, orders } = await sweep(page);
    assert.equal(orders, CORES * SWEEP.rules.length);
    assert.ok(csv === (await fromOneWorker()));
    assert.deepEqual(
      shares,
      shares.toSorted((one, other) => one - other),
    );
    assert.ok(shares.some((share) => share > 0.5 && share < 1));
    assert.equal(shares.at(-1), 1);
    await page.waitForFunction(() => helping.workers.size === 0);
  },
);

inTab("the answer is the same if some helpers crash", async (page) => {
  const spoil =
    "(order) => (order.sharing.helper === 1 ? order : { ...order, sharing: { found: 0 } })";
  await watchHelpers(await open(await withCores(page, CORES)), spoil);
  const { csv, orders } = await sweep(page);
  assert.ok(orders >= CORES);
  assert.ok(csv === (await fromOneWorker()));
});

inTab("Stop ends every helper, and the page goes on", async (page) => {
  await goTo(await open(await withCores(page, CORES)), "Print & save");
  const endless = `(order) => ({ ...order, call: order.call.replace('"sweep"', '"sweep","engine":{"trials":999999999999}') })`;
  await watchHelpers(page, endless);
  await press(page, "Every figure");
  await page.waitForFunction((cores) => helping.workers.size === cores, CORES);
  await press(page, "Stop");
  await page.waitForFunction(() => helping.workers.size === 0);
  await goTo(page, "Table", "Chances");
  await firstFigureIs(page, "42");
});
