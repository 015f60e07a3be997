// Compiles the Rust core to WebAssembly.

import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

import { inProject } from "./paths";

export const TARGET = "wasm32-unknown-unknown";
export const FEATURES = ["--no-default-features", "--features", "web"];
/** Room for a formula that is nested as deeply as the limits allow. */
const STACK_BYTES = 8 << 20;
/** Past this the worker crashes and is restarted, before the browser ends the whole tab. */
const MOST_MEMORY_BYTES = 1 << 30;

/** Gives the module's path. */
export function buildCore(): string {
  const folder = process.env.CARGO_TARGET_DIR ?? inProject("target");
  const cargo = [
    ...["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "web"],
    ...["--target", TARGET, ...FEATURES, "--"],
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
    `-Clink-arg=--max-memory=${MOST_MEMORY_BYTES}`,
  ];
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  // A panic names its source file, and the page should not say where it was built.
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=crates`].join("\x1f");
  try {
    execFileSync("cargo", cargo, {
      cwd: inProject(""),
      env: { ...process.env, CARGO_TARGET_DIR: folder, CARGO_ENCODED_RUSTFLAGS: flags },
      stdio: "inherit",
    });
  } catch {
    throw new Error(
      `The core was not built. If the target is missing: rustup target add ${TARGET}`,
    );
  }
  return join(folder, TARGET, "web", "turnodds.wasm");
}

/** A dependency leaves notes for wasm-bindgen, which is not used. They are a tenth of the page. */
export function withoutCustomSections(module: Buffer): Buffer {
  const CUSTOM = 0;
  const HEADER_BYTES = 8;
  const kept = [module.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES; start < module.length;) {
    // A section is its kind, its length in groups of seven bits, and its content.
    let at = start + 1;
    let length = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      const byte = module.readUInt8(at++);
      length += (byte & 0x7f) << shift;
      more = byte >= 0x80;
    }
    if (module[start] !== CUSTOM) kept.push(module.subarray(start, at + length));
    start = at + length;
  }
  return Buffer.concat(kept);
}
