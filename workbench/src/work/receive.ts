// Adds files from elsewhere to the shelf. Nothing that is already there is changed.

import { batch } from "@preact/signals";

import { covers, following, freeName, mentions, type WorkFile } from "./file";
import type { Parcel } from "./parcel";
import { files, isTaken } from "./shelf";
import { changeAll } from "./undo";
import { view } from "./view";

/** Gives the name that each file has on the shelf. */
export function receive(incoming: readonly WorkFile[]): Map<string, string> {
  // A file that follows another to a new name may no longer be one that the shelf has already.
  let names = new Map<string, string>();
  const moved = (file: WorkFile) => following(file, (name) => names.get(name) ?? name);
  for (let tries = 0; tries <= incoming.length; tries++) {
    const before = [...names].join();
    names = placesFor(incoming.map(moved));
    if ([...names].join() === before) break;
  }
  const placed = incoming.map((file) => ({ ...moved(file), name: names.get(file.name) ?? "" }));
  changeAll(placed.filter(({ name }) => !files.value.has(name)).map((file) => [file.name, file]));
  return names;
}

/** Says whether it brought anything new. */
export function receiveParcel(parcel: Parcel): boolean {
  const before = files.value.size;
  batch(() => {
    const names = receive(parcel.files);
    const renamed = (name: string) => names.get(name) ?? name;
    const { rule, other, subject, comparison, foes } = parcel.view;
    view.value = {
      ...parcel.view,
      rule: renamed(rule),
      other: renamed(other),
      subject: renamed(subject),
      comparison: renamed(comparison),
      foes: renamed(foes),
    };
  });
  return files.value.size > before;
}

function placesFor(incoming: readonly WorkFile[]): Map<string, string> {
  const isLinked = (file: WorkFile) =>
    incoming.some((other) => mentions(file, other.name) || mentions(other, file.name));
  const linked = incoming.filter(isLinked);
  const folder = folderFor(linked);
  const names = new Map(linked.map(({ name }) => [name, folder + name]));
  for (const file of incoming.filter((one) => !linked.includes(one))) {
    const isGiven = (name: string) => [...names.values()].includes(name);
    names.set(
      file.name,
      freeName(file.name, (name) => isGiven(name) || clashes(name, file)),
    );
  }
  return names;
}

function clashes(name: string, file: WorkFile): boolean {
  return isTaken(name) && !covers(files.value.get(name), file);
}

/** Files that name each other cannot be renamed, so on a clash they get a folder of their own. */
function folderFor(linked: readonly WorkFile[]): string {
  let folder = "";
  for (let number = 2; linked.some((file) => clashes(folder + file.name, file)); number++) {
    folder = `${number}/`;
  }
  return folder;
}
