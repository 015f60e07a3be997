// Runs the Rust core, one call at a time. The other half of this is src/web/abi.rs.

import type { FromWorker, Order, ToWorker } from "./messages";

interface Core {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(jsonLength: number, helpers: number, helper: number): void;
}

const PROGRESS_EVERY_MS = 100;
const LEADER = -1;

let loading: Promise<Core> | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

async function load(module: WebAssembly.Module): Promise<Core> {
  let lastReport = 0;
  // WebAssembly hands addresses over as signed numbers.
  const bytes = (at: number, length: number) =>
    new Uint8Array(core.memory.buffer, at >>> 0, length >>> 0).slice();
  const text = (at: number, length: number) => new TextDecoder().decode(bytes(at, length));
  const page = {
    now: () => performance.now(),
    progress(done: number, total: number) {
      if (performance.now() - lastReport < PROGRESS_EVERY_MS) return;
      lastReport = performance.now();
      send({ done, total });
    },
    reply(at: number, length: number, attachedAt: number, attachedLength: number) {
      send({ reply: text(at, length), attachment: bytes(attachedAt, attachedLength) });
    },
    crash(at: number, length: number) {
      send({ crash: text(at, length) });
    },
  };
  const instance = await WebAssembly.instantiate(module, { ...neverCalled(module), page });
  const core = instance.exports as unknown as Core;
  return core;
}

/** The charting library links to the DOM for measuring text, which the core does by itself. */
function neverCalled(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    (imports[wanted.module] ??= {})[wanted.name] = () => {
      throw new Error(`the core called ${wanted.name}`);
    };
  }
  return imports;
}

async function answer({ call, sharing }: Order): Promise<void> {
  try {
    const core = await loading;
    if (!core) throw new Error("a call came before the core");
    const json = new TextEncoder().encode(call);
    const parts = [json, ...(sharing?.found ?? [])];
    let at = core.reserve(parts.reduce((sum, part) => sum + part.length, 0)) >>> 0;
    for (const part of parts) {
      new Uint8Array(core.memory.buffer).set(part, at);
      at += part.length;
    }
    core.call(json.length, sharing?.helpers ?? 1, sharing?.helper ?? LEADER);
  } catch (error) {
    send({ crash: String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) loading = load(data.module);
  else void answer(data);
});
