import { signal } from "@preact/signals";

/** Something that has happened, which stays on show until it is dismissed or fades. */
export interface Notice {
  text: string;
  isTrouble?: boolean;
  action?: { label: string; run: () => void };
}

const FADE_MS = 7000;
const MOST_NOTICES = 3;

export const notices = signal<readonly Notice[]>([]);

export function tell(notice: Notice): void {
  const others = notices.value.filter((other) => other.text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_NOTICES);
  if (!notice.isTrouble) setTimeout(() => dismiss(notice), FADE_MS);
}

export function complain(error: unknown): void {
  tell({ text: error instanceof Error ? error.message : String(error), isTrouble: true });
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}
