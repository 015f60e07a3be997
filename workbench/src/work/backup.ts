// A browser may clear its storage unasked, as Safari does after a week. So the page asks it not to,
// and shows when the work is nowhere else.

import { signal } from "@preact/signals";

import { recall, remember } from "./storage";

const KEY = "backed-up";

/** Whether all the work has been saved as a file since it last changed. */
export const hasBackup = signal(recall(KEY) !== null);

let hasAsked = false;

addEventListener("storage", () => (hasBackup.value = recall(KEY) !== null));

export function noteBackup(): void {
  remember(KEY, "true");
  hasBackup.value = true;
}

export function outdateBackup(): void {
  remember(KEY, null);
  hasBackup.value = false;
  // Only a secure page may ask.
  if (!hasAsked && isSecureContext) navigator.storage.persist().catch(() => undefined);
  hasAsked = true;
}
