// A command line as the question that it asks. This knows only that a question's fields are named
// as the options are, so it borrows nothing from the program that it is checked against.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "playwright-core";

const SWITCHES = ["fractions", "strict", "check", "merge", "bare"];
const NUMBERS = ["trials", "seed", "precision", "tolerance", "decimals"];
const LISTS = ["metric", "stats", "with", "without"];
const PAIRS = ["set", "column", "where", "vary"];
/** The options that a question keeps together, by the path to them. */
const GROUPS = {
  grid: ["level", "turn", "hd", "specials", "count", "rounds", "fight", "set"],
  "grid.creatures": ["bestiary", "creature", "where", "column", "stats", "strict", "against"],
  engine: ["engine", "trials", "precision", "seed"],
};
/** These say where the answer goes, and do not change it. */
const DELIVERY = { out: 1, write: 1, threads: 1, force: 0 };

export interface WriteCall {
  question: Record<string, unknown>;
  format: string;
  setup: Record<string, unknown>;
}

export function wordsOf(line: string): string[] {
  const words = line.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g);
  return Array.from(words, (word) => word[1] ?? word[2] ?? word[0]);
}

export function writeCallOf([command = "", ...rest]: string[], folder: string): WriteCall {
  const call: WriteCall = {
    question: { command, files: filesIn(folder) },
    format: command === "sweep" ? "csv" : "text",
    setup: {},
  };
  const { question } = call;
  const operands: string[] = [];
  const add = (name: string, value: unknown) => ((question[name] ??= []) as unknown[]).push(value);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const name = word.slice(2);
    const value = () => rest.shift() ?? "";
    if (!word.startsWith("--")) operands.push(word);
    else if (name in DELIVERY) rest.splice(0, DELIVERY[name as keyof typeof DELIVERY]);
    else if (name === "format") call.format = value();
    else if (name === "paper") call.setup.paper = value();
    else if (name === "landscape" || name === "portrait")
      call.setup.landscape = name === "landscape";
    else if (SWITCHES.includes(name)) question[name] = true;
    else if (NUMBERS.includes(name)) question[name] = Number(value());
    else if (PAIRS.includes(name)) add(name, value().split(/=(.*)/, 2));
    else if (name === "creature") add(name, value());
    else if (LISTS.includes(name)) question[name] = value().split(",");
    else question[name] = value();
  }
  if (command === "dice")
    Object.assign(question, { formula: operands[0], others: operands.slice(1) });
  else if (["fit", "roll", "review"].includes(command)) question.rule = operands[0];
  else question.rules = operands;
  return { ...call, question: grouped(question) };
}

export function fromPage(page: Page, call: WriteCall): Promise<string> {
  return page.evaluate(async (request) => {
    const { turnodds } = globalThis as unknown as {
      turnodds: { callForBytes(request: unknown): Promise<{ bytes: Uint8Array }> };
    };
    const { bytes } = await turnodds.callForBytes({ call: "write", ...request });
    return new TextDecoder().decode(bytes);
  }, call);
}

function grouped(flat: Record<string, unknown>): Record<string, unknown> {
  const question: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(flat)) {
    const isOwn = name === "seed" && flat.command === "roll";
    const group = Object.entries(GROUPS).find(([, names]) => !isOwn && names.includes(name));
    let holder = question;
    for (const key of group?.[0].split(".") ?? []) holder = (holder[key] ??= {}) as typeof holder;
    holder[name] = value;
  }
  return question;
}

function filesIn(folder: string): Record<string, number[]> {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
  const inputs = names.filter((name) => !name.startsWith("commands"));
  return Object.fromEntries(inputs.map((name) => [name, [...readFileSync(join(folder, name))]]));
}
