// Keeps the address in step with the view, so that it can be sent, bookmarked or gone back to.
// An entry of the history that this page wrote has a state. One without is a link or a bookmark.

import { effect } from "@preact/signals";

import { covers, withCompany } from "./file";
import { familyOf } from "./family";
import { lastView, rememberView } from "./last-view";
import { titleOf } from "./lists";
import { complain, tell } from "./notices";
import { fromFragment, holdsWork, type Parcel, toFragment } from "./parcel";
import { receiveParcel } from "./receive";
import { isRecord } from "./schema";
import { files, unsaved } from "./shelf";
import { storageName } from "./storage";
import { readView, type View, view } from "./view";

/** Browsers limit how often the address may change. */
const SETTLE_MS = 300;

/** The view of the history's current entry. */
let recorded: View | undefined;

/** What is on show, with the files that it needs and no others. */
export function parcelOnShow(): Parcel {
  const { rule, other, subject, comparison, foes, tab, beside } = view.value;
  const shown = [rule, other, foes];
  if (tab === "compare") shown.push(subject);
  if (tab === "family") shown.push(...familyOf(rule).map(({ name }) => name));
  if (tab === "standings" || (tab === "encounter" && beside === "comparison")) {
    shown.push(comparison);
  }
  return { files: withCompany(shown, files.value), view: view.value };
}

export async function linkToView(): Promise<string | undefined> {
  const fragment = await toFragment(parcelOnShow());
  return fragment && pageAddress() + fragment;
}

/** `isMoving` is true where the page stays open, as on Back. */
export async function openAddress(isMoving = false): Promise<void> {
  const state: unknown = history.state;
  const earlier = isRecord(state) ? readView(state.view) : undefined;
  recorded = undefined;
  if (!isMoving) view.value = lastView();
  try {
    const parcel = holdsWork(location.hash) ? await fromFragment(location.hash) : undefined;
    const isMine = parcel?.home !== undefined && parcel.home === storageName();
    if (!parcel) view.value = earlier ?? view.value;
    else if (isMine || (isMoving && earlier)) revisit(parcel, earlier);
    else openLink(parcel);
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
    void openAddress(true).then(() => {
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
      rememberView(now);
      // Work that storage would not take is only here, and so is opened like anybody's link.
      const home = unsaved.value.size === 0 ? storageName() : undefined;
      void toFragment({ ...parcel, home }).then((fragment) => {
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

/** Shows today's work as it was once looked at. The files of that time come back only on request. */
function revisit(parcel: Parcel, earlier: View | undefined): void {
  const wanted = earlier ?? parcel.view;
  const old = parcel.files.find(({ name }) => name === wanted.rule);
  const isGone = !files.value.has(wanted.rule);
  view.value = isGone ? { ...wanted, rule: view.value.rule } : wanted;
  const offer = (text: string, label: string) =>
    tell({ text, action: { label, run: () => receiveParcel(parcel) } });
  if (old && isGone) {
    offer(`That view was of “${titleOf(old)}”, which has been deleted.`, "Bring it back");
  } else if (old && !earlier && !covers(files.value.get(old.name), old)) {
    offer("This is your latest rule. The address holds an earlier version.", "Add that too");
  }
}

function openLink(parcel: Parcel): void {
  const hadWork = files.value.size > 0;
  if (receiveParcel(parcel) && hadWork) {
    tell({ text: "The link's rule has been added to yours, which are unchanged." });
  }
}
