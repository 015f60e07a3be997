import { fromBase85 } from "./base85";

/** The Rust core, which the build puts at the end of the page. It is compiled as it is unpacked. */
export async function compileCore(): Promise<WebAssembly.Module> {
  const unpacking = new DecompressionStream("gzip");
  const writer = unpacking.writable.getWriter();
  const headers = { "Content-Type": "application/wasm" };
  const [module] = await Promise.all([
    WebAssembly.compileStreaming(new Response(unpacking.readable, { headers })),
    writer.write(fromBase85(document.getElementById("core")?.textContent ?? "")),
    writer.close(),
  ]);
  return module;
}
