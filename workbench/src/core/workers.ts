// Shares a long question among a worker for each core. When, and which cells each takes, is decided
// in src/web/workers/.

import type { Bytes } from "../bytes";
import type { Request } from "./calls";
import { Crash, type Delivery, Pool, type Watch } from "./pool";

/** Each may take a GiB, and only some browsers say how many the machine has. */
const USUAL_GIBIBYTES = 8;
const MOST_HELPERS = 16;
/** A worker never gives memory back, so helpers are ended when they have been idle this long. */
const LINGER_MS = 5000;

const { hardwareConcurrency: cores, deviceMemory: gibibytes = USUAL_GIBIBYTES } =
  navigator as Navigator & { deviceMemory?: number };
const size = Math.max(Math.floor(Math.min(cores, gibibytes, MOST_HELPERS)), 1);

export class Workers {
  /** These take whole questions, so that a quick one does not wait behind a long one. */
  private readonly leaders: Pool;
  private readonly helpers: Pool;
  private dismissal: number | undefined;

  constructor(module: Promise<WebAssembly.Module>) {
    this.leaders = new Pool(module, Math.min(Math.max(cores, 2), 4));
    this.helpers = new Pool(module, size);
  }

  async run(call: string, topic: string, { signal, onProgress }: Watch = {}): Promise<Delivery> {
    let furthest = 0;
    // The leader goes over old ground each time that it starts again.
    const tell = (done: number, total: number) => {
      furthest = Math.max(furthest, Math.min(done, total));
      onProgress?.(furthest, total);
    };
    const watch = { signal, onProgress: tell };
    const found: Bytes[] = [];
    for (;;) {
      const delivery = await this.leaders.run(
        { call, sharing: { helpers: size, found } },
        watch,
        topic,
      );
      const done = doneIfUnfinished(delivery);
      if (done === undefined) return delivery;
      found.push(delivery.attachment);
      // While the helpers work on another question, no core is spare.
      if (!this.helpers.isBusy) found.push(...(await this.help(call, found, done, watch)));
    }
  }

  /** Each helper counts its progress on from where the leader stopped. */
  private async help(call: string, found: Bytes[], start: number, watch: Watch): Promise<Bytes[]> {
    const gains = new Array<number>(size).fill(0);
    const share = async (helper: number): Promise<Bytes[]> => {
      const onProgress = (done: number, total: number) => {
        gains[helper] = Math.max(done - start, 0);
        const allDone = gains.reduce((sum, gain) => sum + gain, start);
        watch.onProgress?.(allDone, total);
      };
      try {
        const order = { call, sharing: { helpers: size, helper, found } };
        const delivery = await this.helpers.run(order, { ...watch, onProgress });
        return doneIfUnfinished(delivery) === undefined ? [] : [delivery.attachment];
      } catch (error) {
        // The leader works out whatever is missing.
        if (error instanceof Crash) return [];
        throw error;
      }
    };
    clearTimeout(this.dismissal);
    try {
      return (await Promise.all(gains.map((_, helper) => share(helper)))).flat();
    } finally {
      this.dismissal = window.setTimeout(() => this.helpers.endIdle(), LINGER_MS);
    }
  }
}

/** Calls with one topic are likely to need the same sweeps. */
export function topicOf(call: Request): string {
  return "question" in call ? call.question.command : call.call;
}

function doneIfUnfinished({ reply }: Delivery): number | undefined {
  if (!reply.startsWith('{"Unfinished"')) return undefined;
  return (JSON.parse(reply) as { Unfinished: number }).Unfinished;
}
