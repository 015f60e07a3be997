// What is on show. Losing it loses no work. Links and saved work hold these names, so none may
// change its meaning.

import { signal } from "@preact/signals";
import * as v from "valibot";

import { isRecord, oneOf, pairs, text } from "./schema";
import { scopeSchema } from "./scope";

const viewSchema = v.object({
  /** The file of the rule being written. */
  rule: text(""),
  /** The rule that it is compared with: a built-in name or a file. */
  other: text("bx"),
  /** Whether the first screen says in a line how the two compare. */
  verdict: v.fallback(v.boolean(), true),
  /** The rule that the map sets against `other`, if not the one being written. */
  subject: text(""),
  /** The file of the comparison whose standings are on show. */
  comparison: text(""),
  /** An input, and the values of it to rank. Without one, a step of each input is ranked. */
  trying: pairs(),
  pane: oneOf("form", "text", "creatures"),
  tab: oneOf(
    "table",
    "chances",
    "curves",
    "dice",
    "standings",
    "family",
    "compare",
    "encounter",
    "worth",
    "review",
    "tune",
    "print",
    "booklet",
  ),

  ...scopeSchema.entries,

  metric: text("success"),
  chances: oneOf("percent", "decimals", "fraction"),
  curves: oneOf("rows", "rules"),
  /** The figure that is held, by its value along each axis. */
  held: pairs(),

  level: text("3"),
  /** The creature of one encounter, or "" for the mixed group that `against` gives. */
  creature: text("Zombie"),
  against: text(""),
  of: text("removed"),
  /** Whose spread is drawn beside the rule's. */
  beside: oneOf("other", "comparison", "none"),
  seed: v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 1),
  rolled: text(""),

  dice: text("2d6"),
  rival: text(""),

  site: oneOf(
    "markdown",
    "bbcode",
    "discord",
    "discourse",
    "phpbb",
    "reddit",
    "smf",
    "xenforo",
    "text",
  ),
});

export type View = v.InferOutput<typeof viewSchema>;

export const view = signal<View>(readView({}));

export function show(change: Partial<View>): void {
  view.value = { ...view.value, ...change };
}

/** Ties a control to one setting of the view. */
export function ofView<Key extends keyof View>(key: Key) {
  return { value: view.value[key], onChange: (value: View[Key]) => show({ [key]: value }) };
}

export function readView(value: unknown): View {
  return v.parse(viewSchema, isRecord(value) ? value : {});
}
