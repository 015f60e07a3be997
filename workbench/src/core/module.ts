import { fromBase64, through } from "../bytes";

/** The Rust core, which the build puts at the end of the page. */
export async function compileCore(): Promise<WebAssembly.Module> {
  const packed = fromBase64(document.getElementById("core")?.textContent ?? "");
  return WebAssembly.compile(await through(packed, new DecompressionStream("gzip")));
}
