import { call } from "../core/core";
import type { VariantEdit } from "../core/types";
import { files } from "../work/shelf";
import { amend } from "../work/undo";

let edits: Promise<unknown> = Promise.resolve();

/** Each edit waits for the one before. `typedIn` names the box, if a keystroke caused it. */
export function editVariant(name: string, edit: VariantEdit, typedIn?: string): Promise<void> {
  const done = edits.then(async () => {
    const before = files.value.get(name)?.text;
    if (before === undefined) return;
    amend(name, { text: await call({ call: "edit_variant", text: before, edit }) }, typedIn);
  });
  edits = done.catch(() => undefined);
  return done;
}
