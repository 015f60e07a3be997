// Every change to the work can be undone, whichever view or tab made it.

import { batch, signal } from "@preact/signals";

import { outdateBackup } from "./backup";
import { alike, isRule, type WorkFile } from "./file";
import { creatureLists } from "./lists";
import { files, shelve } from "./shelf";
import { show, view } from "./view";

/** Files by name, each as it is to be. Nothing stands for no file. */
export type Step = readonly (readonly [string, WorkFile | undefined])[];

const MOST_STEPS = 200;
/** Typing in one place is one step, until it pauses for this long. */
const PAUSE_MS = 1200;

export const undoable = signal<readonly Step[]>([]);
export const redoable = signal<readonly Step[]>([]);

let lastTyping = { place: "", time: 0 };

export function add(file: WorkFile): void {
  changeAll([[file.name, file]]);
}

/** Changes some parts of a file, if it is still there. `typedIn` names a keystroke's box. */
export function amend(name: string, parts: Partial<WorkFile>, typedIn = ""): void {
  const file = files.value.get(name);
  if (file) changeAll([[name, { ...file, ...parts }]], typedIn);
}

/** Changes, adds or removes some files, as one step. */
export function changeAll(wanted: Step, typedIn = ""): void {
  const step = wanted.filter(([name, file]) => !alike(files.value.get(name), file));
  if (step.length === 0) return;
  batch(() => note(take(step), typedIn));
}

/** Keeps the way back from a change that has been made. */
export function note(back: Step, typedIn: string): void {
  const names = back.map(([name]) => name).join(" ");
  const typing = { place: typedIn && `${names} ${typedIn}`, time: performance.now() };
  const goesOn = typing.place === lastTyping.place && typing.time - lastTyping.time < PAUSE_MS;
  if (!typedIn || !goesOn) undoable.value = [...undoable.value, back].slice(-MOST_STEPS);
  lastTyping = typing;
  redoable.value = [];
}

export const undo = (): void => move(undoable, redoable);
export const redo = (): void => move(redoable, undoable);

/** Puts a file that has come back on show. */
export function reveal(name: string): void {
  if (isRule(name)) show({ rule: name });
  else if (files.value.get(name)?.comparison) show({ comparison: name });
  else if (creatureLists.value.some(([list]) => list === name)) show({ foes: name });
}

function move(from: typeof undoable, to: typeof undoable): void {
  const step = from.value.at(-1);
  if (!step) return;
  lastTyping = { place: "", time: 0 };
  batch(() => {
    const [name, file] = step[0] ?? [""];
    // A family's grid shows the change already, and would move if another rule were put on show.
    const isInSight = view.value.tab === "family" && step.length === 1;
    const isWorthShowing = file && !isInSight && (isRule(name) || !files.value.has(name));
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, take(step)];
    if (isWorthShowing) reveal(name);
  });
}

/** Gives the step that leads back. */
function take(step: Step): Step {
  const back = step.map(([name]) => [name, files.value.get(name)] as const);
  for (const [name, file] of step) shelve(name, file);
  outdateBackup();
  return back;
}
