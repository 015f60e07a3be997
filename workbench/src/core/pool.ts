// Workers that take calls in turn. A busy worker hears nothing, so a call is stopped by ending its
// worker. One that is ended, or crashes, is replaced when the next call needs it.

import type { Bytes } from "../bytes";
import type { FromWorker, Order, ToWorker } from "./messages";
import CoreWorker from "./worker?worker&inline";

/** Most calls end sooner than a new worker starts, so an unwanted one gets this long to finish. */
const GRACE_MS = 250;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface Delivery {
  reply: string;
  attachment: Bytes;
}

interface Job extends Watch {
  order: Order;
  topic: string | undefined;
  resolve: (delivery: Delivery) => void;
  reject: (reason: Error) => void;
}

export class Crash extends Error {}
export class Stopped extends Error {}

export class Pool {
  private idle: Worker[] = [];
  private waiting: Job[] = [];
  private busy = 0;
  /** By topic, the worker that last answered, and so remembers the sweeps. */
  private readonly latest = new Map<string, Worker>();

  constructor(
    private readonly module: Promise<WebAssembly.Module>,
    private readonly size: number,
  ) {}

  get isBusy(): boolean {
    return this.busy > 0;
  }

  endIdle(): void {
    for (const worker of this.idle.splice(0)) worker.terminate();
  }

  async run(order: Order, watch: Watch = {}, topic?: string): Promise<Delivery> {
    const module = await this.module;
    return new Promise((resolve, reject) => {
      this.waiting.push({ order, topic, resolve, reject, ...watch });
      watch.signal?.addEventListener("abort", () => reject(new Stopped()));
      this.advance(module);
    });
  }

  private advance(module: WebAssembly.Module): void {
    while (this.busy < this.size) {
      const job = this.waiting.shift();
      if (!job) return;
      if (job.signal?.aborted) {
        job.reject(new Stopped());
        continue;
      }
      this.busy++;
      const worker = this.takeIdle(job.topic) ?? start(module);
      void perform(job, worker).then((isSound) => {
        if (isSound) this.idle.push(worker);
        else worker.terminate();
        if (isSound && job.topic !== undefined) this.latest.set(job.topic, worker);
        this.busy--;
        this.advance(module);
      });
    }
  }

  private takeIdle(topic: string | undefined): Worker | undefined {
    const latest = topic === undefined ? undefined : this.latest.get(topic);
    const at = latest ? this.idle.indexOf(latest) : -1;
    return at < 0 ? this.idle.pop() : this.idle.splice(at, 1)[0];
  }
}

function start(module: WebAssembly.Module): Worker {
  const worker = new CoreWorker();
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

/** Says whether the worker can take another call. */
function perform(job: Job, worker: Worker): Promise<boolean> {
  return new Promise((finish) => {
    const crash = (cause: string) => {
      job.reject(new Crash(cause));
      finish(false);
    };
    worker.onerror = (event) => crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("crash" in data) {
        crash(data.crash);
      } else if ("reply" in data) {
        job.resolve(data);
        finish(true);
      } else if (data.total > 0) {
        job.onProgress?.(data.done, data.total);
      }
    };
    job.signal?.addEventListener("abort", () => setTimeout(() => finish(false), GRACE_MS));
    worker.postMessage(job.order satisfies ToWorker);
  });
}
