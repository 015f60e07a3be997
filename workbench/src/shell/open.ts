// Opens files that are dropped on the page, or chosen from the disk.

import { toBase64 } from "../bytes";
import { chooseFromDisk } from "../controls/chooser";
import { call } from "../core/core";
import { freeName, isRule, mentions, type WorkFile } from "../work/file";
import { creatureLists, rules } from "../work/lists";
import { complain, tell } from "../work/notices";
import { claimsToBeWork, fromJson, MOST_PARCEL_BYTES } from "../work/parcel";
import { receive, receiveParcel } from "../work/receive";
import { files, isTaken } from "../work/shelf";
import { add, amend } from "../work/undo";
import { show } from "../work/view";

/** A browser's storage holds about 5 MB in all. */
const MOST_BYTES = 2 << 20;

export function chooseFiles(): void {
  chooseFromDisk({ multiple: true }, (chosen) => void openFiles(chosen));
}

export function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  };
  // Before an editor can take the file for text.
  addEventListener("drop", drop, { capture: true });
}

async function openFiles(chosen: readonly File[]): Promise<void> {
  const opened: WorkFile[] = [];
  for (const file of chosen) {
    try {
      if (claimsToBeWork(await file.slice(0, MOST_PARCEL_BYTES).text())) await openWork(file);
      else opened.push(await read(file));
    } catch (error) {
      complain(error);
    }
  }
  const mended = opened.filter(isMendedList);
  const added = receive(opened.filter((file) => !mended.includes(file)));
  mended.forEach(replaceList);
  const names = [...added.values(), ...mended.map(({ name }) => name)];
  const unnamed = names.filter((name) => !rules.value.some((rule) => mentions(rule, name)));
  const rule = unnamed.find(isRule) ?? names.find(isRule);
  const list = unnamed.find((name) => !isRule(name));
  if (rule) show({ rule });
  if (list) show({ foes: list, pane: "creatures" });
}

/** A list that has the name of one on the shelf is a later copy of it. */
function isMendedList({ name, text }: WorkFile): boolean {
  const isList = creatureLists.value.some(([list]) => list === name);
  return isList && files.value.get(name)?.text !== text;
}

/** The designer's columns and filter stay. */
function replaceList({ name, text, base64 }: WorkFile): void {
  const old = files.value.get(name);
  amend(name, { text, base64 });
  const keepBoth = () => {
    if (old) add({ ...old, name: freeName(name, isTaken) });
  };
  tell({
    text: `“${name}” has replaced your earlier list of that name.`,
    action: { label: "Keep both", run: keepBoth },
  });
}

async function openWork(file: File): Promise<void> {
  mustFit(file, MOST_PARCEL_BYTES);
  const isNew = receiveParcel(fromJson(await file.text(), `“${file.name}”`));
  tell({
    text: isNew ? `Added the work in “${file.name}” to yours.` : "You already have all of this.",
  });
}

async function read(file: File): Promise<WorkFile> {
  mustFit(file, MOST_BYTES);
  // Notepad adds this ending, and Windows hides it.
  const name = file.name.replace(/\.toml\.txt$/i, ".toml");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = await call({ call: "decode", name, bytes: Array.from(bytes) });
  return text === null ? { name, text: toBase64(bytes), base64: true } : { name, text };
}

function mustFit(file: File, most: number): void {
  if (file.size > most) {
    throw new Error(
      `“${file.name}” passes the workbench’s limit of ${most >> 20} MiB, so it was not opened.`,
    );
  }
}
