// What rules are called in menus and sentences.

import { computed } from "@preact/signals";

import type { Choices } from "../controls/fields";
import { ruleChoices } from "../work/lists";
import { catalogue } from "./current";

export const builtInChoices = computed((): Choices =>
  (catalogue.value?.built_in ?? []).map(({ name, title }) => [name, title]),
);

/** The designer's own first. */
export const allRules = computed((): Choices => [...ruleChoices.value, ...builtInChoices.value]);

export function called(rule: string): string {
  return allRules.value.find(([name]) => name === rule)?.[1] ?? rule;
}
