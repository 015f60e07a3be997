/** Where the keyboard's focus is put when the button that had it goes away. */
const REGIONS = ".part, .answer, .tab-panel, .answers, .rule-pane";

/** Call it before a button removes itself, which would drop the focus to the top of the page. */
export function keepFocusNear(button: EventTarget | null): void {
  if (!(button instanceof HTMLElement)) return;
  const region = button.closest<HTMLElement>(REGIONS) ?? document.getElementById("answers");
  const watcher = new MutationObserver(() => {
    if (document.activeElement === button) return;
    watcher.disconnect();
    if (document.activeElement !== document.body || !region) return;
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}

export function keepingFocus(action: () => void): (event: Event) => void {
  return (event) => {
    keepFocusNear(event.currentTarget);
    action();
  };
}
