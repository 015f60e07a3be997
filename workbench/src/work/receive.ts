// Adds files from elsewhere to the shelf. Nothing that is already there is changed.

import { batch } from "@preact/signals";

import { alike, freeName, mentions, type WorkFile } from "./file";
import type { Parcel } from "./parcel";
import { files, isTaken } from "./shelf";
import { change } from "./undo";
import { view } from "./view";

/** Gives the name that each file has on the shelf. */
export function receive(incoming: readonly WorkFile[]): Map<string, string> {
  const isLinked = (file: WorkFile) =>
    incoming.some((other) => mentions(file, other.name) || mentions(other, file.name));
  const linked = incoming.filter(isLinked);
  const folder = folderFor(linked);
  const names = new Map<string, string>();
  batch(() => {
    // Linked files go first, so that no other is renamed into their places.
    for (const file of new Set([...linked, ...incoming])) {
      const name = linked.includes(file)
        ? folder + file.name
        : freeName(file.name, (candidate) => clashes(candidate, file));
      change(name, { ...file, name });
      names.set(file.name, name);
    }
  });
  return names;
}

/** Says whether it brought anything new. */
export function receiveParcel(parcel: Parcel): boolean {
  const before = files.value.size;
  batch(() => {
    const names = receive(parcel.files);
    const renamed = (name: string) => names.get(name) ?? name;
    const { rule, other, foes } = parcel.view;
    view.value = {
      ...parcel.view,
      rule: renamed(rule),
      other: renamed(other),
      foes: renamed(foes),
    };
  });
  return files.value.size > before;
}

function clashes(name: string, file: WorkFile): boolean {
  return isTaken(name) && !alike(files.value.get(name), file);
}

/** Files that name each other cannot be renamed, so on a clash they get a folder of their own. */
function folderFor(linked: readonly WorkFile[]): string {
  let folder = "";
  for (let number = 2; linked.some((file) => clashes(folder + file.name, file)); number++) {
    folder = `${number}/`;
  }
  return folder;
}
