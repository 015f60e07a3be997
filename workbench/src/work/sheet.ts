// How a rule is printed. It is kept with the rule.

import * as v from "valibot";

import { oneOf, text } from "./schema";

const part = v.picklist(["title", "legend", "notes", "rule", "example", "tables", "merge"]);

export const sheetSchema = v.object({
  cells: oneOf("target", "bands", "percent", "fraction"),
  paper: text("a5"),
  orientation: oneOf("", "portrait", "landscape"),
  ink: oneOf("colour", "grey", "one-colour"),
  title: text(""),
  credit: text(""),
  /** Headings of the list of creatures to print, with commas between. */
  stats: text(""),
  parts: v.fallback(v.array(part), ["title", "legend", "notes", "merge"]),
});

export type SheetSettings = v.InferOutput<typeof sheetSchema>;
export type SheetPart = v.InferOutput<typeof part>;

export const USUAL_SHEET = v.parse(sheetSchema, {});
