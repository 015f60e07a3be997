const STEPS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves the focus from a control in a table to the one of its kind in the next cell. */
export function moveByArrow(event: KeyboardEvent, from: Element, key = event.key): void {
  const step = STEPS[key];
  const row = from.closest("tr")?.rowIndex;
  const column = from.closest("td")?.cellIndex;
  if (!step || row === undefined || column === undefined || event.altKey) return;
  event.preventDefault();
  const next = from.closest("table")?.rows[row + step[0]]?.cells[column + step[1]];
  next?.querySelector<HTMLElement>(from.tagName)?.focus();
}
