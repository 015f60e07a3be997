// What is kept with the rule being written: its sheet's settings and its goal.

import { computed } from "@preact/signals";

import { type Goal, USUAL_GOAL } from "../work/goal";
import { type SheetSettings, USUAL_SHEET } from "../work/sheet";
import { amend } from "../work/undo";
import { view } from "../work/view";
import { rule } from "./current";

export const sheet = computed(() => rule.value?.sheet ?? USUAL_SHEET);
export const goal = computed(() => rule.value?.goal ?? USUAL_GOAL);

/** Ties a control to one setting of the sheet. */
export function ofSheet<Key extends keyof SheetSettings>(key: Key) {
  const onChange = (value: SheetSettings[Key]) =>
    amend(view.value.rule, { sheet: { ...sheet.value, [key]: value } }, `sheet ${key}`);
  return { value: sheet.value[key], onChange };
}

/** Ties a control to one part of the goal. */
export function ofGoal<Key extends keyof Goal>(key: Key) {
  const onChange = (value: Goal[Key]) =>
    amend(view.value.rule, { goal: { ...goal.value, [key]: value } }, `goal ${key}`);
  return { value: goal.value[key], onChange };
}
