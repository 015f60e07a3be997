// What comes from others stays text, and nothing leaves the page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { FILE, firstFigureIs, everyView, open, openFile, retype, stored } from "./browser";
import { friendsTab, inTab } from "./harness";

const MARKUP = "<img src=x onerror=document.title='run'><b id=planted>";

const work = (fields: object) => JSON.stringify({ format: "turnodds work", version: 1, ...fields });
const fragment = (json: string) => `#work=${deflateSync(json).toString("base64url")}`;

test("the file is under 7 MB", () => {
  assert.ok(statSync(FILE).size < 7_000_000);
});

inTab("markup in a link's rule, names and view stays text", async (page) => {
  const rule = `extends = "d6"\ntitle = "${MARKUP}"\nsource = "${MARKUP}"
    text = "[here](javascript:alert(1)) ${MARKUP}"
    inputs.bonus.about = "${MARKUP}"
    outcome = [{ name = "${MARKUP}", before = "fail", when = "margin == -1", effect = "${MARKUP}" }]`;
  const files = [
    { name: "a.toml", text: rule },
    { name: `${MARKUP}.csv`, text: `name,hd\n${MARKUP},1\nOther,${MARKUP}\n` },
  ];
  const view = {
    rule: "a.toml",
    foes: `${MARKUP}.csv`,
    against: MARKUP,
    dice: MARKUP,
    held: MARKUP,
    vary: "[1]",
    tab: MARKUP,
    credit: MARKUP,
  };
  await open(page, fragment(work({ files, view })));
  await page.locator(".matrix").getByText(MARKUP).first().waitFor();
  for await (const tab of everyView(page)) {
    assert.equal(await page.locator("#planted, img[src=x], a[href^=javascript]").count(), 0, tab);
  }
  assert.notEqual(await page.title(), "run");
});

test("from a static host it works, and its policy lets no request out", async () => {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    response.setHeader("Content-Type", "text/html").end(readFileSync(FILE));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const page = await friendsTab();
  try {
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await page.goto(`${origin}/page`);
    await firstFigureIs(page, "8+");
    const fetched = `fetch("${origin}/fetch").then(() => "sent", () => "refused")`;
    assert.equal(await page.evaluate(fetched), "refused");
    assert.equal(await page.workers()[0]?.evaluate(fetched), "refused");
    const image = `Object.assign(new Image(), { src: "/image" }).decode().catch(() => "refused")`;
    assert.equal(await page.evaluate(image), "refused");
    assert.deepEqual(requests, ["/page"]);
  } finally {
    await page.context().close();
    server.close();
  }
});

const GOOD = fragment(work({ files: [{ name: "a.toml", text: "extends = 'd6'" }] }));

const BAD_LINKS: [string, string, RegExp][] = [
  ["cut short", GOOD.slice(0, -4), /damaged or cut short/],
  ["that is not packed", "#work=%%%", /damaged or cut short/],
  ["with a file that is none", fragment(work({ files: [{ name: 1 }] })), /damaged or cut short/],
  ["from a newer version", fragment(work({ version: 3 })), /newer turnodds/],
  ["that unpacks to too much", fragment(" ".repeat(50 << 20)), /more than the workbench opens/],
  ["that is too long", `#work=${"A".repeat(200_000)}`, /more than the workbench opens/],
];

for (const [how, link, message] of BAD_LINKS) {
  inTab(`a link ${how} gets a message, and the page starts`, async (page) => {
    await open(page, link);
    await page.getByText(message).waitFor();
    await firstFigureIs(page, "8+");
  });
}

inTab("a damaged or oversized file gets a message, and changes nothing", async (page) => {
  await open(page);
  const before = await stored(page);
  await openFile(page, "cut.turnodds.json", work({ files: [] }).slice(0, -3));
  await page.getByText("“cut.turnodds.json” is damaged").waitFor();
  await openFile(page, "huge.csv", Buffer.alloc(3 << 20, "a"));
  await page.getByText("limit of 2 MiB").waitFor();
  await openFile(page, "noise.toml", Buffer.from([0xc3, 0x28, 0xff]));
  await page.locator(".notice").getByText("noise.toml").waitFor();
  assert.deepEqual(await stored(page), before);
});

inTab("the limits hold, and the deepest formula that they allow is worked out", async (page) => {
  await open(page);
  const nested = (depth: number) => `${"abs(".repeat(depth)}9${")".repeat(depth)} + hd`;
  await retype(page, "Number to reach", nested(240));
  await firstFigureIs(page, "9+");
  await retype(page, "Number to reach", nested(2000));
  await page.locator(".refused").getByText(/256/).first().waitFor();
  await retype(page, "Number to reach", "8");
  await retype(page, "Levels", "1..100");
  await page.getByRole("combobox", { name: "Creatures" }).selectOption("hd");
  await retype(page, "Hit Dice", "1..101");
  await page
    .locator(".banner")
    .getByText(/10,000/)
    .first()
    .waitFor();
});
