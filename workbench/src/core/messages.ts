// What passes between the page and a worker.

export type ToWorker = { module: WebAssembly.Module } | { call: string };

export type FromWorker =
  | { done: number; total: number }
  | { reply: string; attachment: Uint8Array<ArrayBuffer> }
  | { crash: string };
