// What a trial costs in one worker, beside the program on one thread; and what more workers gain.
//
// The rivals take turns, so that both meet the same machine. Each job's first round is not timed,
// since a browser compiles the core well only once it has run. Every answer is checked.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";

import type { Page } from "playwright-core";

import { blankTab, launch, open, withCores } from "../../tests/browser";
import { assertAgree, PROGRAM } from "../../tests/program";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** Enough that binding the rule and writing the answer hardly count. */
const TRIALS = Number(process.env.TRIALS ?? 1_000_000);

const SWEEP = { command: "sweep", rules: ["d6"], engine: { engine: "simulate", trials: TRIALS } };
const REPORT = { command: "report", rules: ["d6", "d20", "percentile"] };

interface Run {
  ms: number;
  /** A character for each byte. */
  answer: string;
}

function inPage(page: Page, question: object, format: string): Promise<Run> {
  return page.evaluate(
    async (request) => {
      const { turnodds } = globalThis as unknown as {
        turnodds: { callForBytes(call: unknown): Promise<{ bytes: Uint8Array }> };
      };
      const start = performance.now();
      const { bytes } = await turnodds.callForBytes(request);
      return { ms: performance.now() - start, answer: new TextDecoder("latin1").decode(bytes) };
    },
    { call: "write", question, format, setup: {} },
  );
}

function inProgram(seed: number): Run {
  const line = `sweep d6 --engine simulate --trials ${TRIALS} --seed ${seed} --threads 1`;
  const start = performance.now();
  const bytes = execFileSync(PROGRAM, line.split(" "), { stdio: "pipe", maxBuffer: 1 << 28 });
  return { ms: performance.now() - start, answer: new TextDecoder("latin1").decode(bytes) };
}

/** Gives the median of each rival's times. Each round has its own seed, so that none is remembered. */
async function race(round: (seed: number) => Promise<Run[]>): Promise<number[]> {
  const rivals = await round(ROUNDS);
  const rounds: Run[][] = [];
  while (rounds.length < ROUNDS) rounds.push(await round(rounds.length));
  return rivals.map((_, rival) => {
    const times = rounds.map((runs) => runs[rival]?.ms ?? NaN);
    return times.toSorted((one, other) => one - other)[Math.floor(ROUNDS / 2)] ?? NaN;
  });
}

const browser = await launch();
const lone = await open(await withCores(await blankTab(browser), 1));
const everyCore = await open(await blankTab(browser));

async function aloneAndShared(question: object, format: string): Promise<[Run, Run]> {
  const alone = await inPage(lone, question, format);
  const shared = await inPage(everyCore, question, format);
  assert.ok(alone.answer === shared.answer, "a shared answer is not one worker's");
  return [alone, shared];
}

let cells = 0;
const [sweepAlone = NaN, sweepShared = NaN, native = NaN] = await race(async (seed) => {
  const [alone, shared] = await aloneAndShared(
    { ...SWEEP, engine: { ...SWEEP.engine, seed } },
    "csv",
  );
  const program = inProgram(seed);
  assertAgree(alone.answer, program.answer, "the page against the program");
  cells = program.answer.match(/,success,/g)?.length ?? NaN;
  return [alone, shared, program];
});
const [reportAlone = NaN, reportShared = NaN] = await race((seed) =>
  aloneAndShared({ ...REPORT, engine: { seed } }, "text"),
);
await browser.close();

const perTrial = (ms: number) => ((ms * 1e6) / (cells * TRIALS)).toFixed(2);
const gain = (alone: number, shared: number) =>
  `${Math.round(alone)} | ${Math.round(shared)} | ${(alone / shared).toFixed(2)}×`;

console.log(`
| Simulating d6: ${cells} cells of ${TRIALS} trials | One worker | The program, one thread | Slower by |
|---|--:|--:|--:|
| Nanoseconds a trial | ${perTrial(sweepAlone)} | ${perTrial(native)} | ${(sweepAlone / native).toFixed(2)}× |

| Job | One worker, ms | ${availableParallelism()} cores, ms | Gain |
|---|--:|--:|--:|
| That simulation | ${gain(sweepAlone, sweepShared)} |
| The default report | ${gain(reportAlone, reportShared)} |`);
