// Work packed to be sent, as a file or in a link. Both are released formats.

import { fromBase64, through, toBase64, TooLong } from "../bytes";
import { readFile, type WorkFile } from "./file";
import { fromJsonText, isRecord } from "./schema";
import { upgradeView } from "./version-1";
import { readView, type View } from "./view";

const FORMAT = "turnodds work";
const VERSION = 2;
const LINK_START = "#work=";

const MOST_FILES = 500;
export const MOST_PARCEL_BYTES = 16 << 20;
/** Browsers take longer addresses than this, but little else does. */
export const MOST_IN_A_LINK = 100_000;

export interface Parcel {
  files: WorkFile[];
  view: View;
  /** In the page's own address: the storage that has these files, or later versions of them. */
  home?: string;
}

export function toJson(parcel: Parcel): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...parcel }, null, 1);
}

/** Whether a text sets out to be saved work, even if it is damaged. */
export function claimsToBeWork(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

/** `what` starts the message if it cannot be read, as in "This link". */
export function fromJson(json: string, what: string): Parcel {
  const value = fromJsonText(json);
  if (!isRecord(value) || value.format !== FORMAT) throw damaged(what);
  if (typeof value.version === "number" && value.version > VERSION) {
    throw new Error(`${what} was made by a newer turnodds. Open it in the latest workbench.`);
  }
  if ((value.version !== 1 && value.version !== VERSION) || !Array.isArray(value.files))
    throw damaged(what);
  if (value.files.length > MOST_FILES) {
    throw new Error(`${what} holds more than ${MOST_FILES} files, which is the limit.`);
  }
  const files = value.files.flatMap((file) => readFile(file) ?? []);
  if (new Set(files.map((file) => file.name)).size < value.files.length) throw damaged(what);
  if (value.version === 1) {
    const { view, ofRule } = upgradeView(value.view);
    const shown = files.find(({ name }) => name === view.rule);
    return { files: files.map((file) => (file === shown ? { ...file, ...ofRule } : file)), view };
  }
  const home = typeof value.home === "string" ? value.home : undefined;
  return { files, view: readView(value.view), home };
}

/** The fragment of a link, unless the work is too large for one. */
export async function toFragment(parcel: Parcel): Promise<string | undefined> {
  const json = new TextEncoder().encode(toJson(parcel));
  // This format ends in a checksum, so that a link which was cut short is never half read.
  const packed = await through(json, new CompressionStream("deflate"));
  if (packed.length > MOST_IN_A_LINK) return undefined;
  const text = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = LINK_START + text;
  return fragment.length > MOST_IN_A_LINK ? undefined : fragment;
}

export function holdsWork(fragment: string): boolean {
  return fragment.startsWith(LINK_START);
}

export async function fromFragment(fragment: string): Promise<Parcel> {
  const what = "This link";
  const tooLarge = new Error(`${what} holds more than the workbench opens. Ask for it as a file.`);
  if (fragment.length > MOST_IN_A_LINK) throw tooLarge;
  const text = fragment.slice(LINK_START.length).replaceAll("-", "+").replaceAll("_", "/");
  let json;
  try {
    json = await through(fromBase64(text), new DecompressionStream("deflate"), MOST_PARCEL_BYTES);
  } catch (error) {
    throw error instanceof TooLong ? tooLarge : damaged(what);
  }
  return fromJson(new TextDecoder().decode(json), what);
}

function damaged(what: string): Error {
  return new Error(
    `${what} is damaged or cut short, so it was not opened. Your work is unchanged.`,
  );
}
