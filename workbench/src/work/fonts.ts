// The designer's own fonts. They stay in this browser: one is too large for a link, and its
// licence may forbid passing it on. A sheet has only its font's name.

import { signal } from "@preact/signals";

import { toBase64 } from "../bytes";

const MOST_BYTES = 24 << 20;
const STORE = "fonts";

export interface OwnFont {
  base64: string;
  /** Tells it from any other, even one of the same name. */
  stamp: number;
}

/** Those that have been looked for, by their files' names. `null` if this browser has none such. */
export const fonts = signal<ReadonlyMap<string, OwnFont | null>>(new Map());

export async function readFont(file: File): Promise<OwnFont> {
  if (file.size > MOST_BYTES) {
    throw new Error(`“${file.name}” passes the limit of ${MOST_BYTES >> 20} MiB for a font.`);
  }
  return { base64: toBase64(new Uint8Array(await file.arrayBuffer())), stamp: Date.now() };
}

/** Where the browser refuses to store it, it lasts until the page is closed. */
export async function keepFont(name: string, font: OwnFont): Promise<void> {
  hold(name, font);
  await inStore("readwrite", (store) => store.put(font, name)).catch(() => undefined);
}

export async function findFont(name: string): Promise<void> {
  const found = inStore("readonly", (store) => store.get(name) as IDBRequest<OwnFont | undefined>);
  const font = await found.catch(() => undefined);
  if (!fonts.value.has(name)) hold(name, font ?? null);
}

function hold(name: string, font: OwnFont | null): void {
  fonts.value = new Map(fonts.value).set(name, font);
}

async function inStore<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const opening = indexedDB.open("turnodds");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  try {
    return await resultOf(ask(database.transaction(STORE, mode).objectStore(STORE)));
  } finally {
    database.close();
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The storage is out of reach."));
  });
}
