// How a rule's sheet, or a comparison's booklet, is printed. It is kept with that file.

import * as v from "valibot";

import { oneOf, text } from "./schema";

const part = v.picklist(["title", "legend", "notes", "rule", "example", "tables", "merge"]);

export const sheetSchema = v.object({
  cells: oneOf("target", "bands", "percent", "fraction", "turn"),
  paper: text("a5"),
  orientation: oneOf("", "portrait", "landscape"),
  ink: oneOf("colour", "grey", "one-colour"),
  /** The name of the designer's own font file. */
  font: text(""),
  title: text(""),
  credit: text(""),
  /** Headings of the list of creatures to print, with commas between. */
  stats: text(""),
  /** The heading of the list by which its Turn numbers are grouped. */
  groupBy: text(""),
  hasOwnText: v.fallback(v.boolean(), true),
  exampleLevel: text(""),
  exampleCreature: text(""),
  exampleDice: text(""),
  parts: v.fallback(v.array(part), ["title", "legend", "notes", "merge"]),
});

export type SheetSettings = v.InferOutput<typeof sheetSchema>;
export type SheetPart = v.InferOutput<typeof part>;

export const USUAL_SHEET = v.parse(sheetSchema, {});
export const USUAL_BOOKLET: SheetSettings = { ...USUAL_SHEET, paper: "a4" };

/** Ties a control to one of the settings. */
export type SheetControls = <Key extends keyof SheetSettings>(
  key: Key,
) => { value: SheetSettings[Key]; onChange: (value: SheetSettings[Key]) => void };
