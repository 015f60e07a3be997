// Every change to a file can be undone, whichever view or tab made it.

import { batch, signal } from "@preact/signals";

import { alike, isRule, type WorkFile } from "./file";
import { creatureLists } from "./lists";
import { files, shelve } from "./shelf";
import { show } from "./view";

/** A file as it was before a change. */
interface Step {
  name: string;
  file: WorkFile | undefined;
}

const MOST_STEPS = 200;
/** Typing in one place is one step, until it pauses for this long. */
const PAUSE_MS = 1200;

export const undoable = signal<readonly Step[]>([]);
export const redoable = signal<readonly Step[]>([]);

let lastTyping = { place: "", time: 0 };

/** Changes, adds or removes a file. `typedIn` names the box, if a keystroke caused this. */
export function change(name: string, file: WorkFile | undefined, typedIn = ""): void {
  const before = files.value.get(name);
  if (alike(before, file)) return;
  batch(() => {
    note(name, before, typedIn);
    shelve(name, file);
  });
}

export function note(name: string, before: WorkFile | undefined, typedIn: string): void {
  const typing = { place: typedIn && `${name} ${typedIn}`, time: performance.now() };
  const goesOn = typing.place === lastTyping.place && typing.time - lastTyping.time < PAUSE_MS;
  if (!typedIn || !goesOn) {
    undoable.value = [...undoable.value, { name, file: before }].slice(-MOST_STEPS);
  }
  lastTyping = typing;
  redoable.value = [];
}

export const undo = (): void => step(undoable, redoable);
export const redo = (): void => step(redoable, undoable);

function step(from: typeof undoable, to: typeof undoable): void {
  const last = from.value.at(-1);
  if (!last) return;
  lastTyping = { place: "", time: 0 };
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { name: last.name, file: files.value.get(last.name) }];
    const wasDeleted = !files.value.has(last.name);
    shelve(last.name, last.file);
    if (last.file && isRule(last.name)) show({ rule: last.name });
    else if (wasDeleted && creatureLists.value.some(([name]) => name === last.name))
      show({ foes: last.name });
  });
}
