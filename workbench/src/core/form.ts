// A rule as the form shows it, and the edits that the form makes. See src/web/form.

export type Section =
  | "top"
  | "encounter"
  | "inputs"
  | "creature"
  | "values"
  | "each_values"
  | "tables"
  | "counters"
  | "each_counters"
  | "results"
  | "outcome"
  | "each_outcome";

export type Piece = "whole" | "adds" | "against" | "margin" | "amount";
export type Unit = "hit_dice_at_least_one" | "hit_dice" | "shared_hit_dice" | "creatures";

export interface Slot {
  section: Section;
  name: string;
  key: string;
}

/** Bytes of a file, in UTF-8. */
export interface Span {
  start: number;
  end: number;
}

export interface Blank {
  slot: Slot;
  piece: Piece;
  text: string;
  about: string | null;
  span: Span | null;
  removable: boolean;
}

export interface Outcome {
  section: Section;
  name: string;
  /** What sheets call it. */
  title: string;
  removable: boolean;
  when: Blank;
  effect: Blank;
  ends: Blank;
  sets: Blank[];
}

export interface Amount {
  uses: Slot[];
  blank: Blank;
  unit: Unit;
  unit_slot: Slot;
}

export interface Control {
  blank: Blank;
  widget:
    | { is: "number"; least: string | null; most: string | null }
    | { is: "switch" }
    | { is: "choice"; choices: string[] };
}

export interface Named {
  name: string;
  section: Section;
  about: string | null;
}

export interface Form {
  title: Blank;
  text: Blank | null;
  parents: { name: string; text: string }[];
  roll: Blank | null;
  adds: Blank | null;
  against: Blank | null;
  turn: Blank | null;
  outcomes: Outcome[];
  amounts: Amount[];
  attempts: Blank;
  targets: Blank;
  faces: Blank;
  controls: Control[];
  tables: { blank: Blank; rows: string[][] }[];
  others: Blank[];
  names: Named[];
}

export type Edit =
  | { do: "write"; slot: Slot; piece: Piece; text: string }
  | { do: "count"; slot: Slot; unit: Unit }
  | { do: "tabulate"; name: string; rows: string[][] }
  | { do: "set"; settings: [string, string][] }
  | { do: "define"; section: Section; name: string; text: string }
  | {
      do: "add_outcome";
      section: Section;
      name: string;
      before: string | null;
      keys: [string, string][];
    }
  | { do: "rename_outcome"; section: Section; name: string; to: string; has_variants: boolean }
  | { do: "move_outcome"; section: Section; name: string; by: 1 | -1 }
  | { do: "remove"; section: Section; name: string };
