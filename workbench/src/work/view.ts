// What is on show. Links and saved work hold these names, so none may change its meaning.

import { signal } from "@preact/signals";

import { isRecord } from "./file";

const FIRST_VIEW = {
  /** The file of the rule being written. */
  rule: "",
  /** The rule that it is compared with: a built-in name or a file. */
  other: "bx",
  pane: "form",
  tab: "table",

  levels: "1..14",
  /** `classic`, `hd`, `turn`, `rows` or the file of a list of creatures. */
  foes: "classic",
  hd: "1..12",
  turn: "3..16",
  count: "10",
  fight: "",

  metric: "success",
  cells: "target",
  chances: "percent",
  curves: "rows",
  /** The figure that is held, as JSON. */
  held: "",

  level: "3",
  /** The creature of one encounter, or "" for the mixed group that `against` gives. */
  creature: "Zombie",
  against: "",
  of: "removed",
  seed: "1",
  rolled: "",

  dice: "2d6",
  rival: "",

  /** `rule`, `aim` or `typed`. */
  goal: "rule",
  aim: "base + 10",
  /** Chances typed as a goal, as JSON. */
  typed: "",
  /** What a search tries, as JSON. */
  vary: "",

  site: "markdown",
  paper: "a5",
  orientation: "",
  ink: "colour",
  title: "",
  credit: "",
  /** Headings of the list of creatures to print, with commas between. */
  stats: "",
  /** The parts of the sheet, with spaces between. */
  parts: "title legend notes merge",
};

export type View = typeof FIRST_VIEW;

export const view = signal<View>(FIRST_VIEW);

export function show(change: Partial<View>): void {
  view.value = { ...view.value, ...change };
}

/** Takes what it knows from a value that cannot be trusted. */
export function readView(value: unknown): View {
  const read = { ...FIRST_VIEW };
  for (const key of Object.keys(read) as (keyof View)[]) {
    const given = isRecord(value) ? value[key] : undefined;
    if (typeof given === "string") read[key] = given;
  }
  return read;
}

/** Reads one of the view's lists of texts, such as a list of pairs. */
export function readRows(json: string): string[][] {
  try {
    const rows: unknown = JSON.parse(json);
    const isRow = (row: unknown): row is string[] =>
      Array.isArray(row) && row.every((entry) => typeof entry === "string");
    return Array.isArray(rows) ? rows.filter(isRow) : [];
  } catch {
    return [];
  }
}
