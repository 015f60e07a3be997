// The Rust crates that are compiled into the core, with their notices and licences.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { FEATURES, TARGET } from "./build-core";
import { inProject } from "./paths";

export interface Crate {
  name: string;
  version: string;
  licence: string;
  /** Its lines of copyright, or else its authors. */
  holders: string[];
  /** The texts that come with it, less those lines and the Apache licence, which is ours too. */
  texts: string[];
}

interface Package {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  /** Null for turnodds itself. */
  source: string | null;
  manifest_path: string;
}

const NOTICE_FILE = /^((un)?licen[cs]e|copying|copyright|notice)/i;
const APACHE =
  /Apache License\s+Version 2\.0, January 2004[^]*?additional\s+liability\.(\s+END OF TERMS AND CONDITIONS)?(\s+APPENDIX[^]*?limitations under the License\.)?/;
const COPYRIGHT = /^(copyright\b(?! notice| and| license| owner|.*[[{]yyyy)|©|\(c\) \d)/i;
const HEADING = /^(#* ?(the )?\S+( \S+)? licen[cs]e( \(\w+\))?|=+|all rights reserved\.)?$/i;

export function crates(): Crate[] {
  const linked = cargo(
    "tree",
    "--target",
    TARGET,
    "-e",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const names = new Set(linked.match(/^\S+ v\S+/gm));
  const metadata = cargo("metadata", "--format-version", "1", "--filter-platform", TARGET);
  const { packages } = JSON.parse(metadata) as { packages: Package[] };
  return packages
    .filter(({ name, version, source }) => source && names.has(`${name} v${version}`))
    .map(crateOf);
}

/** Each text once, with the crates that have it. Spacing and punctuation make no difference. */
export function distinctTexts(all: Crate[]): { text: string; names: Set<string> }[] {
  const distinct = new Map<string, { text: string; names: Set<string> }>();
  for (const { name, texts } of all) {
    for (const text of texts) {
      const words = text.toLowerCase().replace(/\W/g, "");
      const known = distinct.get(words) ?? { text, names: new Set() };
      known.names.add(name);
      distinct.set(words, known);
    }
  }
  return [...distinct.values()].sort((one, other) => other.names.size - one.names.size);
}

function cargo(...words: string[]): string {
  return execFileSync("cargo", [...words, "--locked", ...FEATURES], {
    cwd: inProject(""),
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
}

function crateOf({ name, version, license, authors, manifest_path }: Package): Crate {
  if (!license) throw new Error(`${name} names no licence`);
  const folder = dirname(manifest_path);
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => split(readFileSync(join(folder, entry.name), "utf8")));
  const notices = [...new Set(files.flatMap((file) => file.notices))];
  // A file that was a link holds only a path.
  const texts = files.map((file) => file.text).filter((text) => /\s/.test(text));
  if (texts.length === 0 && !/^(MIT|Apache-2\.0|MIT OR Apache-2\.0)$/.test(license)) {
    throw new Error(`${name} comes without the text of its licence`);
  }
  const writers = authors.map((author) => author.replace(/\s*<.*>/, ""));
  return { name, version, licence: license, holders: notices.length ? notices : writers, texts };
}

/** Takes off the lines that say whose a licence is, so that the rest is like others of its sort. */
function split(file: string): { notices: string[]; text: string } {
  const linesOf = (text: string) => text.split("\n").map((line) => line.trim());
  const lines = linesOf(file.replace(APACHE, ""));
  const start = lines.findIndex((line) => !COPYRIGHT.test(line) && !HEADING.test(line));
  const body = start < 0 ? [] : lines.splice(start);
  const head = [...lines, ...linesOf(APACHE.exec(file)?.[0] ?? "")];
  return { notices: head.filter((line) => COPYRIGHT.test(line)), text: body.join("\n").trim() };
}
