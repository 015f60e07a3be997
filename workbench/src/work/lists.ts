// The shelf's files, as menus offer them.

import { computed } from "@preact/signals";

import { isRule, mentions, stem, type WorkFile } from "./file";
import { files } from "./shelf";

const sorted = computed(() =>
  [...files.value.values()].sort((one, other) => one.name.localeCompare(other.name)),
);

export const rules = computed(() => sorted.value.filter((file) => isRule(file.name)));

export const ruleChoices = computed(() => {
  const titles = rules.value.map(titleOf);
  return rules.value.map((file) => {
    const title = titleOf(file);
    const isShared = titles.indexOf(title) !== titles.lastIndexOf(title);
    return [file.name, isShared ? `${title} (${file.name})` : title] as const;
  });
});

/** Any file that is not a rule, a comparison or some rule's table. */
export const creatureLists = computed(() =>
  sorted.value
    .filter(({ name, comparison }) => !isRule(name) && !comparison)
    .filter(({ name }) => !rules.value.some((rule) => mentions(rule, name)))
    .map(({ name }) => [name, name] as const),
);

/** A glance at the text, which also serves for a rule that the core cannot read. */
export function titleOf(rule: WorkFile): string {
  const title = /^title\s*=\s*(["'])(.+?)\1\s*(#.*)?$/m.exec(rule.text)?.[2];
  return title ?? stem(rule.name);
}
