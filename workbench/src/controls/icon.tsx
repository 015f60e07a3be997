const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  help: "M12 22a10 10 0 1 0 0-20 10 10 0 0 0 0 20M9.2 9.3a2.9 2.9 0 1 1 4 2.7c-.8.4-1.2 1-1.2 2M12 17.4v.1",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  branch: "M6 4v16M6 10c0 4 12 0 12 6v4",
  bars: "M5 20v-6M12 20V4M19 20V10",
  target: "M12 19a7 7 0 1 0 0-14 7 7 0 0 0 0 14M12 2v6M12 16v6M2 12h6M16 12h6",
  copy: "M9 9h11v12H9zM5 16V4h11",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
