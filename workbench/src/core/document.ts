// An answer, as the core lays it out. See src/render/document. Every string is plain text.

export type Rich = { text: string; bold: boolean; italic: boolean; link?: string }[];

export interface List {
  start: number | null;
  items: { text: Rich; under: List[] }[];
}

export interface Entry {
  text: string;
  tone: "plain" | "turns" | "destroys" | "cannot" | "marked";
  /** How strongly to colour it: from 0 to 1, or from -1 for a difference. */
  share?: number;
  /** Which cell of the grid it stands for. */
  cell?: number;
}

export interface Tabular {
  caption: string;
  spanner: string;
  header: string[];
  /** How many columns at the left hold labels. */
  labels: number;
  rows: Entry[][];
}

export interface Sheet {
  title: string;
  subtitle: string;
  text: Block[];
  groups: Tabular[][];
  legend: [string, string][];
  side_tables: Tabular[];
  example: Block[];
  footer: string[];
}

export type Block =
  | { block: "heading" | "subheading" | "verbatim"; content: string }
  | { block: "paragraph"; content: Rich }
  | { block: "list"; content: List }
  | { block: "table"; content: Tabular }
  | { block: "picture"; content: { title: string; svg: string } }
  | { block: "sheet"; content: Sheet };
