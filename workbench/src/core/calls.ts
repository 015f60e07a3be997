// The calls that the core takes, and its replies. See src/web/mod.rs.

import type { Block } from "./document";
import type { Edit, Form } from "./form";
import type { Problem } from "./problem";

/** The text of each file, by its name. */
export type Texts = Record<string, string>;

/** Names, each with a value. */
export type Pairs = [string, string][];

/** Which cells to work out. Each field is named as the command line's option is. */
export interface Grid {
  level?: string;
  hd?: string;
  turn?: string;
  specials?: string;
  count?: string;
  fight?: string;
  set?: Pairs;
  bestiary?: string;
  creature?: string[];
  column?: Pairs;
  where?: Pairs;
  against?: string;
}

/** A question for the door. See src/door, which has each command's own fields. */
export interface Question extends Grid {
  command: string;
  files: Record<string, string | number[]>;
  [option: string]: unknown;
}

/** How a sheet is printed. */
export type Setup = Record<string, string | boolean>;

export interface Shown {
  title: string;
  blocks: Block[];
  messages: Problem[];
  /** For a table: its grid's axes with their values. The last axis varies fastest. */
  axes: [string, string[]][];
  /** For a search: the settings that came closest, the best first. */
  best: Pairs[];
  /** An answer that is data, and no document. */
  data: unknown;
}

export interface Findings {
  verdict: Block | null;
  review: { findings: { kind: string; text: string }[]; notes: string[] };
  /** For each finding, the cells that it is about. */
  places: Pairs[][];
}

export interface Measure {
  name: string;
  title: string;
  is_chance: boolean;
}

export interface Template {
  name: string;
  title: string;
  about: string;
  file: string;
  text: string;
}

export interface Word {
  name: string;
  meaning: string;
  example: string | null;
}

export interface Catalogue {
  starters: Template[];
  built_in: Template[];
  examples: Template[];
  keys: [string, Word[]][];
  words: Word[];
}

interface Calls {
  catalogue: [{ starters: Texts; examples: Texts }, Catalogue];
  form: [{ rule: string; files: Texts }, Form];
  edit: [{ rule: string; files: Texts; edit: Edit }, string];
  measures: [{ rule: string; files: Texts }, Measure[]];
  split: [{ text: string }, string[][]];
  decode: [{ name: string; bytes: number[] }, string];
  show: [{ question: Question }, Shown];
  findings: [{ question: Question }, Findings];
  tabs: [{ question: Question }, string];
  preview: [{ question: Question; setup: Setup }, string];
  write: [{ question: Question; format: string; setup?: Setup }, Problem[]];
}

export type Call = { [Name in keyof Calls]: { call: Name } & Calls[Name][0] }[keyof Calls];
export type ReplyTo<C extends Call> = Calls[C["call"]][1];
