// Keeps the address in step with the view, so that it can always be sent, reloaded or gone back to.
// An entry of the history that this page wrote has a state. One without is somebody's link.

import { effect } from "@preact/signals";

import { isRecord, withNeeds } from "./file";
import { complain, tell } from "./notices";
import { fromFragment, holdsWork, type Parcel, toFragment } from "./parcel";
import { receiveParcel } from "./receive";
import { files, shelve } from "./shelf";
import { recall, remember } from "./storage";
import { readView, type View, view } from "./view";

/** Browsers limit how often the address may change. */
const SETTLE_MS = 300;

/** The view of the history's current entry. */
let recorded: View | undefined;

/** What is on show, with the files that it needs and no others. */
export function parcelOnShow(): Parcel {
  const { rule, other, foes } = view.value;
  return { files: withNeeds([rule, other, foes], files.value), view: view.value };
}

export async function linkToView(): Promise<string | undefined> {
  const fragment = await toFragment(parcelOnShow());
  return fragment && pageAddress() + fragment;
}

export async function openAddress(): Promise<void> {
  const state: unknown = history.state;
  const fragment = location.hash;
  recorded = undefined;
  try {
    if (isRecord(state)) await goBackTo(readView(state.view), fragment);
    else if (holdsWork(fragment)) await openLink(fragment);
    else view.value = readView(JSON.parse(recall("view") ?? "null"));
  } catch (error) {
    complain(error);
  }
}

export function keepAddress(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOpening = false;
  addEventListener("popstate", () => {
    clearTimeout(timer);
    isOpening = true;
    void openAddress().then(() => {
      isOpening = false;
      record(parcelOnShow());
    });
  });
  const record = (parcel: Parcel) => {
    if (isOpening) return;
    const now = parcel.view;
    const isNewPlace = (["rule", "tab", "pane"] as const).some(
      (key) => recorded && recorded[key] !== now[key],
    );
    if (now !== recorded) writeHistory(isNewPlace ? "pushState" : "replaceState", now);
    recorded = now;
    clearTimeout(timer);
    const pending = (timer = setTimeout(() => {
      remember("view", JSON.stringify(now));
      void toFragment(parcel).then((fragment) => {
        if (pending !== timer || isOpening) return;
        writeHistory("replaceState", now, pageAddress() + (fragment ?? ""));
      });
    }, SETTLE_MS));
  };
  effect(() => record(parcelOnShow()));
}

function writeHistory(how: "pushState" | "replaceState", shown: View, address?: string): void {
  try {
    history[how]({ view: shown }, "", address);
  } catch {
    // A browser refuses when this comes too often, and the next pause writes it again.
  }
}

function pageAddress(): string {
  return location.href.replace(/#.*/, "");
}

/** The shelf has the newest files. The address brings back any that storage did not keep. */
async function goBackTo(earlier: View, fragment: string): Promise<void> {
  if (!files.value.has(earlier.rule) && holdsWork(fragment)) {
    const parcel = await fromFragment(fragment);
    for (const file of parcel.files) {
      if (!files.value.has(file.name)) shelve(file.name, file);
    }
  }
  view.value = earlier;
}

async function openLink(fragment: string): Promise<void> {
  const hadWork = files.value.size > 0;
  if (receiveParcel(await fromFragment(fragment)) && hadWork) {
    tell({ text: "The link's rule has been added to yours, which are unchanged." });
  }
}
