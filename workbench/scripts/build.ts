// Builds the workbench as one file.
//
//   npm run build [-- --out FILE] [--core FILE.wasm]

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { build } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

import { toBase85 } from "../src/core/base85";
import { buildCore, withoutCustomSections } from "./build-core";
import { manual } from "./manual";
import { inProject } from "./paths";

const { values: options } = parseArgs({
  options: {
    out: { type: "string", default: inProject("workbench/turnodds.html") },
    /** A core that is already built, for when only the page has changed. */
    core: { type: "string" },
  },
});

const core = gzipSync(withoutCustomSections(readFileSync(options.core ?? buildCore())), {
  level: 9,
});

await build({
  configFile: false,
  root: inProject("workbench"),
  logLevel: "warn",
  plugins: [manual(), viteSingleFile()],
  build: {
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    emptyOutDir: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});

const page = readFileSync(inProject("workbench/dist/index.html"), "utf8");
const whole = page
  .replace('content="POLICY"', `content="${policyFor(page)}"`)
  .replace('id="core"></script>', () => `id="core">${toBase85(core)}</script>`);
mkdirSync(dirname(options.out), { recursive: true });
writeFileSync(options.out, whole);
console.log(`${options.out}: ${(Buffer.byteLength(whole) / 1e6).toFixed(2)} MB`);

/** Allows the page's own script and what it makes in memory, and no request of any kind. */
function policyFor(html: string): string {
  const script = /<script type="module"[^>]*>([^]*?)<\/script>/.exec(html)?.[1];
  if (script === undefined) throw new Error("the page has no script");
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
