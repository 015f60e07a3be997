// Runs the Rust core, one call at a time. The other half of this is src/web/abi.rs.

import type { FromWorker, ToWorker } from "./messages";

interface Core {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(): void;
}

const PROGRESS_EVERY_MS = 100;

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

async function answer(call: string): Promise<void> {
  try {
    const core = await loading;
    if (!core) throw new Error("a call came before the core");
    const bytes = new TextEncoder().encode(call);
    const at = core.reserve(bytes.length) >>> 0;
    new Uint8Array(core.memory.buffer, at, bytes.length).set(bytes);
    core.call();
  } catch (error) {
    send({ crash: String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) loading = load(data.module);
  else void answer(data.call);
});
