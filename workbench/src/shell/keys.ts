import { redo, undo } from "../work/undo";

/** In a box that holds work, the keys undo the work. Any other keeps the browser's own undo. */
export function acceptUndoKeys(): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    const target = event.target instanceof Element ? event.target : null;
    const isOfView = target?.closest(".answers :is(input[type=text], .formula)");
    if (target?.closest("dialog") ?? (isOfView && !target?.closest("table"))) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
