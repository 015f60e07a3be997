// The shelf's files, as menus offer them.

import { computed } from "@preact/signals";

import { isRule, mentions, stem, type WorkFile } from "./file";
import { fromJsonText } from "./schema";
import { files } from "./shelf";

const collator = new Intl.Collator("en", { numeric: true });

/** Without its ending, so that `a.toml` comes before `a-2.toml`, and that before `a-10.toml`. */
const byName = (one: WorkFile, other: WorkFile) =>
  collator.compare(one.name.replace(/\.[^.]*$/, ""), other.name.replace(/\.[^.]*$/, ""));

const sorted = computed(() => [...files.value.values()].sort(byName));

export const rules = computed(() => sorted.value.filter((file) => isRule(file.name)));

export const comparisons = computed(() => sorted.value.filter((file) => file.comparison));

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

export function titleOf(rule: WorkFile): string {
  return topKey(rule, "title") ?? stem(rule.name);
}

/** A glance at the text, which also serves for a rule that the core cannot read. */
export function topKey(rule: WorkFile, key: "title" | "extends"): string | undefined {
  const top = rule.text.split(/^\s*\[/m, 1)[0] ?? "";
  const [, quote, value] =
    new RegExp(`^\\s*${key}\\s*=\\s*(["'])(.+?)\\1\\s*(#.*)?$`, "m").exec(top) ?? [];
  const unescaped = quote === '"' ? fromJsonText(`"${value ?? ""}"`) : undefined;
  return typeof unescaped === "string" ? unescaped : value;
}
