// The levels, creatures and fight that an answer is about. The view has one, and each comparison
// keeps its own, so that its standings are the same when it is opened again.

import * as v from "valibot";

import { text } from "./schema";

export const scopeSchema = v.object({
  levels: text("1..14"),
  /** `classic`, `hd`, `turn`, `rows` or the file of a list of creatures. */
  foes: text("classic"),
  hd: text("1..12"),
  turn: text("3..16"),
  count: text("10"),
  fight: text(""),
  /** The one creature to which standings are narrowed, or "" for all. */
  only: text(""),
  /** What standings go by, or "" for whatever suits the fight. */
  rankedBy: text(""),
});

export type Scope = v.InferOutput<typeof scopeSchema>;
