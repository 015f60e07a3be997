// The browser's storage. Each file has a key of its own, so that tabs which change different files
// never overwrite each other. The keys and records are a released format.

import { readFile, type WorkFile } from "./file";
import { fromJsonText, isRecord } from "./schema";

const VERSION = 2;
const FILE_PREFIX = "turnodds/file/";

export type Trouble = "full" | "forbidden";

export function decodeRecord(record: string | null): WorkFile | undefined {
  const value = fromJsonText(record);
  const isKnown = isRecord(value) && (value.version === 1 || value.version === VERSION);
  return isKnown ? readFile(value.file) : undefined;
}

/** The name of the file that a key holds, if it holds one. */
export function nameOfKey(key: string | null): string | undefined {
  return key?.startsWith(FILE_PREFIX) ? key.slice(FILE_PREFIX.length) : undefined;
}

/** Includes files that this version cannot read, which must not be overwritten. */
export function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => nameOfKey(key) ?? []);
  } catch {
    return [];
  }
}

export function storedFile(name: string): WorkFile | undefined {
  const file = decodeRecord(recall(`file/${name}`));
  return file && { ...file, name };
}

/** Stores a file or, given none, removes it. */
export function storeFile(name: string, file: WorkFile | undefined): Trouble | undefined {
  return remember(`file/${name}`, file ? JSON.stringify({ version: VERSION, file }) : null);
}

/** Tells this storage from any other, and from itself once it has been cleared. */
export function storageName(): string | undefined {
  if (!recall("name")) remember("name", crypto.getRandomValues(new Uint32Array(2)).join("-"));
  return recall("name") ?? undefined;
}

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`turnodds/${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string | null): Trouble | undefined {
  try {
    if (value === null) localStorage.removeItem(`turnodds/${key}`);
    else localStorage.setItem(`turnodds/${key}`, value);
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "full" : "forbidden";
  }
}
