// What a designer wants of a rule, and what may change to get there. It is kept with the rule.

import * as v from "valibot";

import { listOf, oneOf, pairs, text } from "./schema";

/** It says all that it was typed for, so that it never comes to stand for anything else. */
const chance = v.object({
  metric: v.string(),
  /** What its row goes by. */
  by: v.picklist(["creature", "hd", "turn"]),
  row: v.string(),
  level: v.string(),
  percent: v.string(),
});

export const goalSchema = v.object({
  kind: oneOf("rule", "aim", "typed"),
  metric: text("success"),
  /** The rule to match, or to be kinder than: a built-in name or a file. */
  to: text("bx"),
  aim: text("base + 10"),
  chances: listOf(chance),
  /** The inputs to try, each with its values. */
  vary: pairs(),
});

export type Goal = v.InferOutput<typeof goalSchema>;
export type WantedChance = v.InferOutput<typeof chance>;

export const USUAL_GOAL = v.parse(goalSchema, {});
