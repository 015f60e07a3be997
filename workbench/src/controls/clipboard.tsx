import { signal } from "@preact/signals";

import { tell } from "../work/notices";
import { Dialog } from "./dialog";

/** What the browser would not put on the clipboard, for the designer to copy by hand. */
const uncopied = signal<string | undefined>(undefined);

/** A browser allows a copy only during the click, so it is handed promises. Says whether it took them. */
export async function copy(text: Promise<string>, html?: Promise<string>): Promise<boolean> {
  const blob = (type: string, content: Promise<string>) => ({
    [type]: content.then((made) => new Blob([made], { type })),
  });
  const write = async () => {
    const parts = { ...blob("text/plain", text), ...(html && blob("text/html", html)) };
    await navigator.clipboard.write([new ClipboardItem(parts)]);
  };
  // A page on plain http has no clipboard, and nor has Firefox before 127.
  const isCopied = write().then(
    () => true,
    () => false,
  );
  const made = await text;
  if (await isCopied) tell({ text: "Copied." });
  else uncopied.value = made;
  return isCopied;
}

export function CopyByHand() {
  if (uncopied.value === undefined) return null;
  return (
    <Dialog title="Copy this" onClose={() => (uncopied.value = undefined)}>
      <div class="stack">
        <p>This browser does not let the page copy. Press Ctrl+C, or ⌘C on a Mac.</p>
        <textarea
          aria-label="The text to copy"
          rows={10}
          readOnly
          autofocus
          value={uncopied.value}
          onFocus={(event) => event.currentTarget.select()}
        />
      </div>
    </Dialog>
  );
}
