// The page and the program give the same answers. TURNODDS names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import type { Page } from "playwright-core";

import { inProject } from "../scripts/paths";
import { firstFigureIs, goTo, open, retype, saved } from "./browser";
import { writeCallOf, fromPage, wordsOf } from "./command-line";
import { inTab } from "./harness";
import { assertAgree, PROGRAM } from "./program";

const FROZEN = inProject("tests/frozen");
/** These write files, or are about the terminal, and give no figures to compare. */
const NOT_QUESTIONS = /^(rules|completions|licences|report)\b|--out /;

const SEEDED = [
  "sweep d6 percentile srd5 --level 2,9 --hd 1/2,4** --engine simulate --trials 5000 --seed 11",
  "sweep bx --level 3 --against '6 skeleton, 2 wraith' --engine simulate --trials 5000",
  "sweep holy-damage.toml opposed.toml --level 5 --hd 2 --engine simulate --trials 5000",
  "dice 100d10000 --engine simulate --trials 200 --format csv",
];

const folder = mkdtempSync(join(tmpdir(), "turnodds-"));
cpSync(FROZEN, folder, { recursive: true });
after(() => rmSync(folder, { recursive: true }));

function fromProgram(words: string[]): string {
  const env = { ...process.env, COLUMNS: "1000" };
  return execFileSync(PROGRAM, words, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

async function compare(page: Page, line: string): Promise<void> {
  const words = wordsOf(line);
  const theirs = fromProgram(words);
  const call = writeCallOf([...words], FROZEN);
  // The program's sheet ends with the command that made it, which a page has no need of.
  if (words[0] === "table")
    call.question.made_with = /turnodds table [^<\n]*/.exec(theirs)?.[0].replaceAll("\\", "");
  assertAgree(await fromPage(page, call), theirs, line);
}

inTab("the frozen commands have the program's answers", async (page) => {
  await open(page);
  const lines = readdirSync(FROZEN)
    .filter((name) => name.startsWith("commands"))
    .flatMap(
      (name) => readFileSync(join(FROZEN, name), "utf8").match(/(?<=^\$ turnodds ).*/gm) ?? [],
    )
    .filter((line) => !NOT_QUESTIONS.test(line));
  assert.ok(lines.length > 45);
  for (const line of lines) await compare(page, line);
});

inTab("seeded tallies are the program's", async (page) => {
  await open(page);
  for (const line of SEEDED) await compare(page, line);
});

inTab(
  "the program reads a rule that the form wrote, and finds the page's figures",
  async (page) => {
    await open(page);
    await retype(page, "Dice rolled", "1d12");
    await retype(page, "Number to reach", "9 + hd");
    await firstFigureIs(page, "9+");
    await goTo(page, "Print & save");
    writeFileSync(join(folder, "my-rule.toml"), await saved(page, "The rule file"));
    const figures = (await saved(page, "Every figure")).toString();
    assertAgree(figures, fromProgram(wordsOf("sweep my-rule.toml --bestiary classic")), "a sweep");
  },
);
