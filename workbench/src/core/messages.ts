// What passes between the page and a worker.

import type { Bytes } from "../bytes";

export interface Order {
  call: string;
  /** Without this, the worker does it all. */
  sharing?: {
    helpers: number;
    /** Which helper the worker is, unless it is the leader. */
    helper?: number;
    /** All that the workers have handed over so far. */
    found: Bytes[];
  };
}

export type ToWorker = { module: WebAssembly.Module } | Order;

export type FromWorker =
  { done: number; total: number } | { reply: string; attachment: Bytes } | { crash: string };
