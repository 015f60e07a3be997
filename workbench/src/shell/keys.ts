import { redo, undo } from "../work/undo";

/** In the rule's pane the keys undo the work. Any other box keeps the browser's own undo. */
export function acceptUndoKeys(): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    const target = event.target instanceof Element ? event.target : null;
    if (target?.closest("dialog, .answers input, .answers .formula")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
