import { through } from "../bytes";
import { fromBase85 } from "./base85";

/** The Rust core, which the build puts at the end of the page. */
export async function compileCore(): Promise<WebAssembly.Module> {
  const packed = fromBase85(document.getElementById("core")?.textContent ?? "");
  return WebAssembly.compile(await through(packed, new DecompressionStream("gzip")));
}
