// The files in this tab, kept in step with storage and with other tabs.

import { batch, signal } from "@preact/signals";

import { alike, type Files, freeName, type WorkFile } from "./file";
import { tell } from "./notices";
import {
  decodeRecord,
  nameOfKey,
  storedFile,
  storedNames,
  storeFile,
  type Trouble,
} from "./storage";

export const files = signal<Files>(new Map());

/** The files that storage would not take, and why. */
export const unsaved = signal<ReadonlyMap<string, Trouble>>(new Map());

/** What storage held when this tab last looked. */
const lastSeen = new Map<string, WorkFile | undefined>();

export type OnOtherTab = (name: string, before: WorkFile | undefined) => void;

export function openShelf(onOtherTab: OnOtherTab): void {
  for (const name of storedNames()) {
    const file = storedFile(name);
    lastSeen.set(name, file);
    if (file) {
      hold(name, file);
    } else {
      const text = `This version of turnodds cannot read “${name}”, and has left it in storage.`;
      tell({ text, isTrouble: true });
    }
  }
  addEventListener("storage", (event) => {
    const name = nameOfKey(event.key);
    if (name !== undefined) follow(name, decodeRecord(event.oldValue), onOtherTab);
  });
}

export function isTaken(name: string): boolean {
  return files.value.has(name) || storedNames().includes(name);
}

/** Puts a file on the shelf or, given none, takes it off. */
export function shelve(name: string, file: WorkFile | undefined): void {
  batch(() => {
    const stored = storedFile(name);
    if (stored && !alike(stored, lastSeen.get(name)) && !alike(stored, file)) keepCopy(stored);
    hold(name, file);
    store(name);
    // This change may have made room for the others.
    for (const other of unsaved.value.keys()) {
      if (other !== name) store(other);
    }
  });
}

/** Takes over another tab's change, which that tab made to `base`. */
function follow(name: string, base: WorkFile | undefined, onOtherTab: OnOtherTab): void {
  const mine = files.value.get(name);
  const theirs = storedFile(name);
  if (alike(mine, theirs)) return;
  const wasSeenByThem = alike(mine, base) && !unsaved.value.has(name);
  batch(() => {
    lastSeen.set(name, theirs);
    hold(name, theirs);
    setTrouble(name, undefined);
    if (mine && !wasSeenByThem) keepCopy(mine);
    onOtherTab(name, mine);
  });
}

function keepCopy(file: WorkFile): void {
  const name = freeName(file.name, isTaken);
  hold(name, { ...file, name });
  store(name);
  const text = `Two tabs changed “${file.name}” at once. The other version is kept as “${name}”.`;
  tell({ text, isTrouble: true });
}

function hold(name: string, file: WorkFile | undefined): void {
  const next = new Map(files.value);
  if (file) next.set(name, file);
  else next.delete(name);
  files.value = next;
}

function store(name: string): void {
  const file = files.value.get(name);
  const trouble = storeFile(name, file);
  if (!trouble) lastSeen.set(name, file);
  setTrouble(name, file && trouble);
}

function setTrouble(name: string, trouble: Trouble | undefined): void {
  if (unsaved.value.get(name) === trouble) return;
  const next = new Map(unsaved.value);
  if (trouble) next.set(name, trouble);
  else next.delete(name);
  unsaved.value = next;
}
